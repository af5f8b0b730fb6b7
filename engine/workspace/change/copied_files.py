"""The untracked files that `[workspace] copy` names, such as `.env`: finds them, and keeps them out of history."""

import glob
import os
from collections.abc import Collection, Iterator
from contextlib import suppress

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.git import Git, hash_file
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import open_git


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


def require_none_committed(ctx: Context, git: Git, change: Change) -> None:
    """Refuse if one of the change's commits holds such a file, or its bytes under another name.

    That holds even if a later commit deletes it, and whether or not it was Rostra that put it in the worktree.
    """
    project, worktree = change.submission.project, change.submission.worktree
    copied = worktree.copied if worktree else []
    if not (private := {*copied, *list_sources(ctx, project)}):
        return
    if not (private := private.difference(_list_files(git, change.base), _list_files(git, change.tip))):
        return
    # A `.env` is often the same as a tracked `.env.example`.
    known = (change.base, change.tip, *([worktree.base] if worktree else []))
    public = {blob for commit in known for blob in _list_files(git, commit).values()}
    history = git.run("rev-list", "--reverse", "--parents", f"{change.base}..{change.work}").splitlines()
    added = {commit: _list_added(git, commit, parents) for commit, *parents in map(str.split, history)}
    blobs = {blob for files in added.values() for blob in files.values()} - public
    tops = [checkout.find_main(project), *([worktree.path] if worktree else [])]
    secret = _find_same_bytes(git, [os.path.join(top, name) for top in tops for name in private], blobs)
    for commit, files in added.items():
        if found := sorted(path for path, blob in files.items() if path in private or blob in secret):
            # `workspace commit` leaves out only what Rostra copied.
            more = "" if set(found) <= set(copied) else ", delete those files"
            cause = f"Commit {commit[:12]} holds {{files}}, which came from [workspace] copy and must stay here."
            remedy = f"In the worktree, run `git reset --soft {commit[:12]}~`{more}, then `rostra workspace commit`."
            if change.uncommitted and commit == change.work:
                cause, remedy = "The change holds {files}, which [workspace] copy keeps private.", "Delete it there."
            raise refuse_files("copied_file_committed", cause, found, "rewrite_commits", remedy).restate(commit=commit)


def _list_files(git: Git, commit: str) -> dict[str, str]:
    return {path: blob for path, (_, blob) in git.list_entries(commit).items()}


def _list_added(git: Git, commit: str, parents: list[str]) -> dict[str, str]:
    """Return the files that a commit has and none of its parents has, each with its object id."""
    if not parents:
        return _list_files(git, commit)
    sides = (
        {(each.path, each.new_id) for each in git.compare(parent, commit) if int(each.new_mode)} for parent in parents
    )
    return dict(set.intersection(*sides))


def _find_same_bytes(git: Git, paths: Collection[str], blobs: Collection[str]) -> set[str]:
    """Return those of the blobs that equal one of these files, unless it is empty."""
    asked = "".join(f"{blob}\n" for blob in blobs)
    sizes = set(git.run("cat-file", "--batch-check=%(objectsize)", stdin=asked).splitlines()) - {"0"}
    found = set()
    for path in paths:
        with suppress(OSError):
            if os.path.isfile(path) and str(os.path.getsize(path)) in sizes:
                found.add(hash_file(path, len(next(iter(blobs)))))
    return found.intersection(blobs)
