"""Remembers that a restored worktree has yet to be set up, so that a restore that is cut off can be finished."""

import json
import shlex
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.system.files import write_private
from rostra.engine.workspace.worktrees import Worktree


def _locate(ctx: Context, worktree: Worktree) -> Path:
    return Path(ctx.path("set-aside", worktree.id, "pending-setup.json"))


def exists(ctx: Context, worktree: Worktree) -> bool:
    return _locate(ctx, worktree).exists()


def had_files(ctx: Context, worktree: Worktree) -> bool:
    """Return whether the restore brought back the old folder, and did not build one from git."""
    return bool(json.loads(_locate(ctx, worktree).read_text())["had_files"])


def write(ctx: Context, worktree: Worktree, *, had_files: bool) -> None:
    write_private(str(_locate(ctx, worktree)), json.dumps({"had_files": had_files}))


def clear(ctx: Context, worktree: Worktree) -> None:
    _locate(ctx, worktree).unlink()


def warn_if_pending(ctx: Context, worktree: Worktree) -> None:
    if exists(ctx, worktree):
        way = f"`rostra workspace restore {shlex.quote(worktree.name)} -x` tries again."
        ctx.warnings["setup_failed"] = f"{worktree.name} was restored, but its `setup` has not finished. {way}"
