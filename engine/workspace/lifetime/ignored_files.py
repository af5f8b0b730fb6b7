"""A worktree's ignored files. Its removal deletes the caches and what `setup` made, and keeps all others."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.hosts.leases import LEASES
from rostra.engine.system import checkout
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.git import Git
from rostra.engine.workspace import overwriting, worktrees
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.worktrees import Worktree

_CACHE = re.compile(
    r"__pycache__|node_modules|\.(pytest|mypy|ruff)_cache|\.(tox|nox|next|nuxt|turbo|parcel-cache|svelte-kit|gradle)"
    r"|.*\.(py[co]|tsbuildinfo)|\.(DS_Store|eslintcache)"
)
_CACHE_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg")
_BUILT = re.compile(r"(.*/)?(dist|build|out|target|coverage|htmlcov|_?site|vendor|\.[^/]+)/")
_SOURCE = re.compile(r".*\.(py|[cm]?[jt]sx?|vue|svelte|go|rs|java|kt|swift|rb|php|cs|c|cc|cpp|h|hpp|exs?|sh|sql|s?css)")
MOST_SEARCHED = 500
"""How many files of an ignored folder are looked at for source files."""


def _list_entries(ctx: Context, worktree: Worktree) -> set[str]:
    """Return the ignored files and folders, less the copied ones. If git cannot tell, none."""
    options = ("--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all")
    try:
        entries = worktrees.open_git(ctx, worktree.path).names("status", *options, "--ignored=matching")
    except RostraError:
        return set()
    return {entry[3:] for entry in entries if entry.startswith("!!")} - worktree.copied


def is_cache(path: str) -> bool:
    marked = any(os.path.isfile(os.path.join(path, mark)) for mark in _CACHE_MARKS)
    return marked or bool(_CACHE.fullmatch(os.path.basename(path)))


def walk(path: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yield a path and all that lies below it. Links are not followed."""
    with suppress(OSError):
        yield path, os.lstat(path)
        if os.path.isdir(path) and not os.path.islink(path):
            for entry in os.scandir(path):
                yield from walk(entry.path)


def list_ignored(ctx: Context, worktree: Worktree) -> list[str]:
    """Return the ignored files and folders that a removal deletes for good, the largest first.

    Those are caches, and what has not changed since the worktree became ready. A repository is never one of them.
    """
    sizes = {}
    for name in () if worktree.is_scratch else _list_entries(ctx, worktree):
        inside = list(walk(path := os.path.join(worktree.path, name.rstrip("/"))))
        untouched = all(facts.st_ctime < (worktree.ready_at or 0) for _, facts in inside)
        repositories = (os.path.dirname(each) for each, _ in inside if each.endswith("/.git"))
        if (untouched or is_cache(path)) and not any(map(checkout.find_git_folder, repositories)):
            sizes[name] = sum(facts.st_size for _, facts in inside)
    return sorted(sizes, key=lambda name: (-sizes[name], name))


def describe_ignored(names: list[str]) -> str:
    """Name the largest few of what a removal deletes. Several in one folder are named as one."""
    folders = Counter(os.path.dirname(name) for name in names if not name.endswith("/"))
    grouped = (f"{folder}/…" if (folder := os.path.dirname(name)) and folders[folder] > 1 else name for name in names)
    names = list(dict.fromkeys(grouped))
    more = f" and {len(names) - 2} more" if len(names) > 3 else ""
    return (
        f"only caches and what `setup` made go for good: {name_files(names[: 2 if more else 3])}{more}" if names else ""
    )


def list_users_own(ctx: Context, worktree: Worktree) -> list[str]:
    """Return the ignored files and folders that a removal keeps, and the edited copies outside any ignored folder."""
    entries = _list_entries(ctx, worktree)
    folders = tuple(name for name in entries if name.endswith("/"))
    edited = [name for name in worktree.copied if not name.startswith(folders) and worktree.edited(name)]
    return [*(name.rstrip("/") for name in entries.difference(list_ignored(ctx, worktree))), *edited]


def _list_sources(worktree: Worktree, entries: Collection[str]) -> list[str]:
    tops = (os.path.join(worktree.path, name.rstrip("/")) for name in entries if not _BUILT.match(name))
    return [
        os.path.relpath(path, worktree.path)
        for top in tops
        if not is_cache(top)
        for path, facts in islice(walk(top), MOST_SEARCHED)
        if _SOURCE.fullmatch(path) and facts.st_ctime >= (worktree.ready_at or worktree.created_at)
    ]


def list_written(ctx: Context, worktree: Worktree) -> list[str]:
    """Return what was written since the worktree became ready and is ignored, but for caches. Sources come first."""
    entries = _list_entries(ctx, worktree)
    written = (
        name
        for name in sorted(entries)
        if not is_cache(top := os.path.join(worktree.path, name.rstrip("/")))
        and any(facts.st_ctime >= (worktree.ready_at or 0) for _, facts in islice(walk(top), MOST_SEARCHED))
    )
    return list(dict.fromkeys([*sorted(_list_sources(worktree, entries)), *written]))


def warn_of_sources(ctx: Context, worktree: Worktree) -> list[str]:
    """Warn of the new source files that no commit takes because git ignores them, and return them."""
    lease = LEASES.first(ctx.store, "member_id = ? AND state = 'running'", worktree.member_id)
    far = filter(_SOURCE.fullmatch, lease.ignored if lease else ())
    if found := sorted({*_list_sources(worktree, _list_entries(ctx, worktree)), *far}):
        ctx.warnings["ignored_sources"] = f"Ignored by git, and so left out: {name_files(found)}."
    return found


def move_back_ignored(ctx: Context, removed: str, worktree: Worktree) -> None:
    """Give a new worktree the ignored files of the folder of a removed one, in place of what its `setup` made."""
    own = worktrees.open_git(ctx, worktree.path).line("rev-parse", "--absolute-git-dir")
    there = Git(removed, ctx.env, GIT_DIR=own, GIT_WORK_TREE=removed)
    names = there.names("ls-files", "--others", "--ignored", "--exclude-standard", "-z")
    delete_ignored(worktree.path, names, ())
    overwriting.move_files(names, removed, worktree.path)


def delete_ignored(folder: str, names: Collection[str], copied: Collection[str]) -> None:
    """Delete these paths of a folder, sparing the copied files among them."""
    spared = set(copied)
    holders = {name[:at] for name in spared for at, letter in enumerate(name) if letter == "/"}
    due = [name.rstrip("/") for name in names]
    while due:
        path = os.path.join(folder, name := due.pop())
        # A folder on the way may have become a link since the names were read.
        if name in spared or os.path.realpath(os.path.dirname(path)) != os.path.dirname(path):
            continue
        if name in holders and os.path.isdir(path):
            due += [f"{name}/{child}" for child in os.listdir(path)]
        else:
            delete_path(path)
