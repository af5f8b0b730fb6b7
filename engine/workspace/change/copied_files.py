"""The untracked files that `[workspace] copy` names, such as `.env`: finds them, and keeps them out of history."""

import glob
import hashlib
import os
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.file_trees import scan_folder
from rostra.engine.system.git import Git, hash_file
from rostra.engine.workspace.change.changes import Change
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import open_git

INCLUDE_FILE = ".worktreeinclude"


class Match(NamedTuple):
    """A file or a folder to copy."""

    files: list[str]
    links: list[str]
    """Those of `files` that are symbolic links."""
    is_whole: bool
    """Whether it holds nothing but `files` and folders."""


def is_outside(pattern: str) -> bool:
    return os.path.isabs(pattern) or ".." in pattern.split("/")


def find_matches(ctx: Context, project: str) -> dict[str, Match]:
    """Return what `copy` and `.worktreeinclude` name in the main checkout. No match lies inside another."""
    main, patterns = checkout.find_main(project), layers.workspace_settings(ctx.store, project)[0].copy
    # A folder is quicker to walk than to match file by file.
    globs = (re.sub(r"/\*\*(/\*)?$", "/", pattern) for pattern in patterns if not is_outside(pattern))
    named = {name for each in globs for name in glob.iglob(each, root_dir=main, recursive=True, include_hidden=True)}
    if os.path.isfile(os.path.join(main, INCLUDE_FILE)):
        named.update(_list_included(open_git(ctx, main)))
    tracked, found, last = set(open_git(ctx, main).names("ls-files", "-z") if named else ()), {}, "/"
    for parts in sorted(os.path.normpath(name).split("/") for name in named):
        if not (name := "/".join(parts)).startswith(last) and ".git" not in parts:
            found[name], last = _read_match(main, name, tracked), "" if name == "." else f"{name}/"
    return found


def _list_included(git: Git) -> list[str]:
    """Return the files that match `.worktreeinclude`, which is written like a `.gitignore`, and that git ignores."""
    matching = git.run("ls-files", "-z", "--others", "--ignored", f"--exclude-from={INCLUDE_FILE}")
    return git.using(GIT_LITERAL_PATHSPECS="0").names("check-ignore", "-z", "--stdin", stdin=matching, ok=(0, 1))


def _read_match(main: str, name: str, tracked: Collection[str]) -> Match:
    path = os.path.join(main, name)
    if (is_link := os.path.islink(path)) or not os.path.isdir(path):
        wanted = [name] if (is_link or os.path.isfile(path)) and name not in tracked else []
        return Match(wanted, wanted * is_link, is_whole=bool(wanted))
    files, links, is_whole = [], [], name != "."
    for each, entry in scan_folder(main, "" if name == "." else name):
        if "/.git/" in f"/{each}/" or each in tracked:
            is_whole = False
        elif entry.is_symlink():
            links.append(each)
        elif entry.is_file():
            files.append(each)
        elif not entry.is_dir():
            is_whole = False
    return Match(files + links, links, is_whole)


def list_sources(ctx: Context, project: str) -> set[str]:
    """Return the files of the main checkout that are to be copied, and that git does not track there."""
    return {name for match in find_matches(ctx, project).values() for name in match.files}


def stamp_sources(ctx: Context, project: str) -> str:
    """Return a digest that changes whenever one of the files to copy does."""
    main, digest = checkout.find_main(project), hashlib.sha256()
    for name in sorted(list_sources(ctx, project)):
        digest.update(os.fsencode(name) + b"\0")
        with suppress(OSError):
            facts = os.stat(f"{main}/{name}")
            digest.update(b"%d %d" % (facts.st_size, facts.st_ctime_ns))
    return digest.hexdigest()


def require_none_committed(ctx: Context, git: Git, change: Change) -> None:
    """Refuse if one of the change's commits holds such a file, or its bytes under another name.

    That holds even if a later commit deletes it, and whether or not it was Rostra that put it in the worktree.
    """
    project, worktree = change.submission.project, change.submission.worktree
    copied = worktree.copied if worktree else frozenset()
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
            remedy = f"In the worktree, run `git reset --soft {commit[:12]}~`{more}, then commit again."
            if change.uncommitted and commit == change.work:
                cause = "The change holds {files}, with the name or the content of a private file of [workspace] copy."
                remedy = "Delete it from the worktree, or drop it in the review."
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
