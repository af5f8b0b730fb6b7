"""Decide when a worktree gets a checkpoint: at the start, after each turn, and before one if the files were edited."""

from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import Member
from rostra.engine.workspace import turns
from rostra.engine.workspace.checkpoint import checkpoints, turn_changes
from rostra.engine.workspace.lifetime import handmade
from rostra.engine.workspace.remote import mirroring
from rostra.engine.workspace.worktrees import Worktree


def catch_up(ctx: Context, worktree: Worktree, *, edits: bool = False, output_at: float = 0) -> bool:
    """Take the checkpoint that is due, if any. Return False if a turn is running, so that it has to wait.

    With `edits`, changes made outside a turn get one too. `output_at` is the last output of an agent that keeps no
    record, which is the only sign of a short turn that a person typed.
    """
    with checkpoints.hold_lock(ctx, worktree):
        try:
            return _take_due(ctx, worktree, edits, output_at)
        except (RostraError, OSError) as error:
            # The cause comes last in what git or the system says, and a row has little room.
            cause = str(error).strip().rpartition(": ")[2].rstrip(".")
            checkpoints.note_trouble(ctx, worktree, f"A checkpoint failed ({cause}) in {worktree.name}: {error}")
            raise


def _take_due(ctx: Context, worktree: Worktree, edits: bool, output_at: float) -> bool:
    if (last := checkpoints.find_last(ctx, worktree.id)) is None:
        checkpoints.take_checkpoint(ctx, worktree, "start")
        return True
    inside = turns.list_members(ctx, worktree)
    if any(turns.is_in_turn(ctx, member) for member in inside):
        return False
    for member in (each for each in inside if not each.ended or each.state_since >= last.at):
        if done := turn_changes.find_turns(ctx, member, last.at):
            if turns.is_in_turn(ctx, turns.observe_member(ctx, member)):
                return False
            turn_changes.keep_turns(ctx, worktree, last, done)
            return True
    if edits or output_at > last.at:
        checkpoints.take_checkpoint(ctx, worktree, "turn" if output_at > last.at else "edits")
    return True


def prepare_for_turn(ctx: Context, member: Member) -> bool:
    """Keep the files of the member's worktree as they are before its next turn. Return whether it has a worktree.

    A failure is a warning, and does not keep the turn from starting.
    """
    worktree = None
    with suppress(RostraError, OSError):
        if (worktree := turns.find_worktree(ctx, member)) is None:
            # Imported here, because it is a tenth of a handoff's time.
            worktree = handmade.remember_worktree_of(ctx, member)
        if worktree and worktree.kind == "work":
            catch_up(ctx, worktree, edits=True)
    with suppress(RostraError, OSError):
        # If this fails, what was changed here is merged with the turn's changes when they come.
        if member.place:
            mirroring.send_update(ctx, member)
    return worktree is not None
