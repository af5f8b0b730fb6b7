"""Keeps the user's own ignored files as they are while `setup` runs in a restored worktree."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from rostra.engine.context import Context
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.files import make_private_folder
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import ignored_files
from rostra.engine.workspace.worktrees import Worktree

_SQLITE_ENDINGS = ("-wal", "-shm", "-journal")
"""SQLite would apply a log that `setup` left to the database that is put back."""


@contextmanager
def protect(ctx: Context, worktree: Worktree) -> Iterator[None]:
    """Put the user's own ignored files back as they are now, whatever the block does to them.

    Each then counts as written just now. What it replaces is kept, since someone else may have written that.
    """
    copies = ctx.path("set-aside", worktree.id, "setup")
    if os.path.isdir(copies):
        # Someone may have worked on the files since, so neither version may replace the other.
        os.replace(copies, earlier := tempfile.mkdtemp(prefix="before-setup-", dir=os.path.dirname(copies)))
        ctx.warnings["setup_cut_off"] = (
            f"An earlier `setup` was cut off, and may have changed your ignored files. Their copies are in {earlier}."
        )
    names = {name + end for name in ignored_files.list_users_own(ctx, worktree) for end in ("", *_SQLITE_ENDINGS)}
    stamps = {name: _stamp_files(os.path.join(worktree.path, name)) for name in sorted(names)}
    for name in filter(stamps.get, stamps):
        _copy_path(os.path.join(worktree.path, name), os.path.join(copies, name))
    try:
        yield
    finally:
        changed = [name for name, stamp in stamps.items() if _stamp_files(os.path.join(worktree.path, name)) != stamp]
        _put_back(ctx, worktree, changed, copies)
        for name in stamps:
            for path, facts in ignored_files.walk(os.path.join(worktree.path, name)):
                os.utime(path, ns=(facts.st_atime_ns, facts.st_mtime_ns), follow_symlinks=False)
        delete_path(copies)


def _stamp_files(top: str) -> dict[str, int]:
    return {path: facts.st_ctime_ns for path, facts in ignored_files.walk(top)}


def _copy_path(path: str, copy: str) -> None:
    make_private_folder(os.path.dirname(copy))
    if stat.S_ISDIR(os.lstat(path).st_mode):
        shutil.copytree(path, copy, symlinks=True)
    else:
        shutil.copy2(path, copy, follow_symlinks=False)


def _put_back(ctx: Context, worktree: Worktree, names: list[str], copies: str) -> None:
    if newer := [name for name in names if os.path.lexists(os.path.join(worktree.path, name))]:
        kept = tempfile.mkdtemp(prefix="after-setup-", dir=os.path.dirname(copies))
        for name in newer:
            _move_path(os.path.join(worktree.path, name), os.path.join(kept, name))
        ctx.warnings["ignored_files_put_back"] = f"What was written to {name_files(newer)} during `setup` is in {kept}."
    for name in names:
        if os.path.lexists(copy := os.path.join(copies, name)):
            _move_path(copy, os.path.join(worktree.path, name))


def _move_path(path: str, place: str) -> None:
    os.makedirs(os.path.dirname(place), exist_ok=True)
    os.replace(path, place)
