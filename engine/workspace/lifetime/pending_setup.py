"""Remembers that a restored worktree has yet to be set up, so that a restore that is cut off can be finished."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.system.files import write_private
from rostra.engine.workspace.worktrees import Worktree


class PendingSetup(NamedTuple):
    had_files: bool
    """The restore brings back the old folder, and does not build one from git."""
    protected: list[str] | None = None
    """The ignored files from before `setup` first ran. None until it does."""


def _locate(ctx: Context, worktree: Worktree) -> Path:
    return Path(ctx.path("set-aside", worktree.id, "pending-setup.json"))


def exists(ctx: Context, worktree: Worktree) -> bool:
    return _locate(ctx, worktree).exists()


def read(ctx: Context, worktree: Worktree) -> PendingSetup:
    return PendingSetup(**json.loads(_locate(ctx, worktree).read_text()))


def write(ctx: Context, worktree: Worktree, pending: PendingSetup) -> None:
    write_private(str(_locate(ctx, worktree)), json.dumps(pending._asdict()))


def clear(ctx: Context, worktree: Worktree) -> None:
    _locate(ctx, worktree).unlink()


def warn_if_pending(ctx: Context, worktree: Worktree) -> None:
    if exists(ctx, worktree):
        way = f"`rostra workspace restore {shlex.quote(worktree.name)} -x` tries again."
        ctx.warnings["setup_failed"] = f"{worktree.name} was restored, but its `setup` has not finished. {way}"
