"""Stops the members in a worktree and removes it, whatever it holds."""

from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.lifecycle import stopping
from rostra.engine.workspace.lifetime import ignored_files, removal
from rostra.engine.workspace.worktrees import Worktree

_INSIDE = "(id = ? OR instr(cwd || '/', ? || '/') = 1)"


class PlannedDiscard(NamedTuple):
    worktree: Worktree
    members: list[Member]
    ignored: list[str]
    """The files that go for good. Show them to the user."""


def list_members_in(ctx: Context, worktree: Worktree) -> list[Member]:
    return MEMBERS.select(ctx.store, f"{LIVE} AND {_INSIDE}", worktree.member_id, worktree.path)


def plan_discard(ctx: Context, worktree: Worktree) -> PlannedDiscard:
    """Check that a worktree can be discarded, with no effect."""
    removal.require_removable(ctx, worktree)
    if worktree.assigned:
        number = ctx.store.value("SELECT number FROM tasks WHERE id = ?", worktree.task_id)
        ways = f"`rostra task cancel {number} -x`, or see `rostra task show {number}`"
        message = f"Task {number} is not finished in {worktree.name}. End it first: {ways}."
        raise Refused("assignment_open", message, next_action="end_assignment", task_id=worktree.task_id)
    return PlannedDiscard(worktree, list_members_in(ctx, worktree), ignored_files.list_ignored(ctx, worktree))


def discard_worktree(ctx: Context, planned: PlannedDiscard) -> list[Member]:
    """Stop the worktree's members, killing any that does not end, then remove it and their panes. Return them."""
    worktree = planned.worktree
    with ctx.locks.hold(worktree.id, what=worktree.name):
        running = list_members_in(ctx, worktree)
        if left := [each.name for each in stopping.stop(ctx, running, force=True)]:
            message = f"These were told to end and still run: {', '.join(left)}. {worktree.name} stays. Try again."
            raise Unavailable("stop_timeout", message, running=left)
        removal.remove_worktree(ctx, worktree, planned.ignored)
    for member in MEMBERS.select(ctx.store, _INSIDE, worktree.member_id, worktree.path):
        stopping.close_pane(ctx, member)
    return running
