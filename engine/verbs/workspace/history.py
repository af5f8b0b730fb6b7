from contextlib import suppress
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.errors import RostraError
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace.change import diffs
from rostra.engine.workspace.checkpoint import checkpoint_history, checkpoint_timing, checkpoints
from rostra.engine.workspace.worktrees import WORKTREES


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    number: Annotated[int | None, arg("Show this checkpoint alone, with its diff.", metavar="N")] = None


class History(Result, kw_only=True):
    name: str
    worktree: str
    checkpoints: list[checkpoint_history.CheckpointView]
    text: str | None = None
    """With --number, the patch from the checkpoint before."""


@query(
    Request,
    History,
    "workspace:read",
    columns={"checkpoints": ("number", "kind", "at", "added", "removed", "files", "prompt")},
    examples=["rostra workspace history search", "rostra workspace history search --number 2"],
)
def verb(ctx: Context, request: Request) -> History:
    """List a worktree's checkpoints: one from the start, and one after each turn.

    They hold no ignored or copied file. `workspace undo` goes back to one.
    """
    worktree = worktree_lookup.require_worktree(worktree_lookup.find_place(ctx, request.target))
    if checkpoints.find_last(ctx, worktree.id):
        # A turn may have ended just now. A caller in a sandbox cannot write, and leaves it to the supervisor.
        with suppress(RostraError, OSError):
            checkpoint_timing.catch_up(ctx, worktree)
    views = checkpoint_history.list_history(ctx, worktree)
    none = f"{worktree.name} has no checkpoint yet. It gets one when an agent starts in it."
    message = f"{format_count(len(views), 'checkpoint')}." if views else none
    found = History(message=message, name=worktree.name, worktree=worktree.path, checkpoints=views)
    if request.number is not None:
        checkpoint = checkpoints.find_checkpoint(ctx, worktree, request.number)
        diff = checkpoint_history.read_diff(ctx, worktree, checkpoint, diffs.Extent(whole=True))
        found.text, found.checkpoints, found.message = diff.text, [views[request.number]], ""
        if diff.truncated:
            ctx.warnings["diff_truncated"] = "It is cut short. See `rostra workspace diff --checkpoint N --path PATH`."
    elif (now := WORKTREES.get(ctx.store, worktree.id)) and now.checkpoint_trouble:
        ctx.warnings["checkpoint_failed"] = now.checkpoint_trouble
    return found
