"""The untracked files that `[workspace] copy` names, such as `.env`: finds them, and keeps them out of history."""

import glob
import os
from collections.abc import Collection, Iterator
from contextlib import suppress

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.git import Git, hash_file
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import Worktree, open_git


def is_outside(pattern: str) -> bool:
    return os.path.isabs(pattern) or ".." in pattern.split("/")


def list_sources(ctx: Context, project: str) -> set[str]:
    """Return the files of the main checkout that match `copy`, and that git does not track there."""
    main, patterns = checkout.find_main(project), layers.workspace_settings(ctx.store, project)[0].copy
    names = {
        name
        for pattern in patterns
        if not is_outside(pattern)
        for match in glob.iglob(pattern, root_dir=main, recursive=True, include_hidden=True)
        for name in _walk_files(main, os.path.normpath(match))
    }
    return names and names.difference(open_git(ctx, main).names("ls-files", "-z"))


def _walk_files(top: str, name: str) -> Iterator[str]:
    path = os.path.join(top, name)
    if ".git" in name.split(os.sep):
        return
    if os.path.islink(path) or os.path.isfile(path):
        yield name
    elif os.path.isdir(path):
        for child in os.listdir(path):
            yield from _walk_files(top, os.path.normpath(os.path.join(name, child)))


def require_none_committed(ctx: Context, git: Git, worktree: Worktree, known: str, result: str) -> None:
    """Refuse if a commit in `known..result` holds such a file, or its bytes under another name.

    That holds even if a later commit deletes it, and whether or not it was Rostra that put it in the worktree.
    """
    if not (private := {*worktree.copied, *list_sources(ctx, worktree.project)}):
        return
    if not (private := private.difference(tracked := _list_files(git, known))):
        return
    # A `.env` is often the same as a tracked `.env.example`.
    others = (_list_files(git, each) for each in (worktree.base, f"refs/heads/{worktree.target}"))
    public = {blob for files in (tracked, *others) for blob in files.values()}
    history = git.run("rev-list", "--reverse", "--parents", f"{known}..{result}").splitlines()
    added = {commit: _list_added(git, commit, parents) for commit, *parents in map(str.split, history)}
    blobs = {blob for files in added.values() for blob in files.values()} - public
    secret = _find_same_bytes(git, worktree, private, blobs)
    for commit, files in added.items():
        if found := sorted(path for path, blob in files.items() if path in private or blob in secret):
            # `workspace commit` leaves out only what Rostra copied.
            more = "" if set(found) <= set(worktree.copied) else ", delete those files"
            sentence = (
                f"Commit {commit[:12]} holds {{files}}, which came from [workspace] copy and must stay here. Nothing "
                f"was changed. In the worktree, run `git reset --soft {commit[:12]}~`{more}, then "
                "`rostra workspace commit`."
            )
            error = refuse_files("copied_file_committed", sentence, found, "rewrite_commits")
            error.fields["commit"] = commit
            raise error


def _list_files(git: Git, commit: str) -> dict[str, str]:
    """Return the object id of each file in a commit, by its path."""
    entries = (entry.partition("\t") for entry in git.attempt("ls-tree", "-r", "-z", commit).out.split("\0")[:-1])
    return {path: facts.split()[2] for facts, _, path in entries}


def _list_added(git: Git, commit: str, parents: list[str]) -> dict[str, str]:
    """Return the files that a commit has and none of its parents has, each with its object id."""
    if not parents:
        return _list_files(git, commit)
    sides = (
        {(each.path, each.new_id) for each in git.compare(parent, commit) if int(each.new_mode)} for parent in parents
    )
    return dict(set.intersection(*sides))


def _find_same_bytes(git: Git, worktree: Worktree, names: Collection[str], blobs: Collection[str]) -> set[str]:
    """Return those of the blobs that equal one of these files, here or in the main checkout, unless it is empty."""
    asked = "".join(f"{blob}\n" for blob in blobs)
    sizes = set(git.run("cat-file", "--batch-check=%(objectsize)", stdin=asked).splitlines()) - {"0"}
    found = set()
    for top in filter(None, (worktree.path, checkout.find_main(worktree.project))):
        for path in (os.path.join(top, name) for name in names):
            with suppress(OSError):
                if os.path.isfile(path) and str(os.path.getsize(path)) in sizes:
                    found.add(hash_file(path, len(worktree.base)))
    return found.intersection(blobs)
