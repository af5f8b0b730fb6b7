"""Stops the members in a worktree and removes it, whatever it holds."""

from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable, join_sentences
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases
from rostra.engine.lifecycle import stopping
from rostra.engine.workspace import leftovers, turns
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.landing import restacking
from rostra.engine.workspace.lifetime import ignored_files, removal
from rostra.engine.workspace.worktrees import Worktree


class PlannedDiscard(NamedTuple):
    worktree: Worktree
    members: list[Member]
    ignored: list[str]
    """The files that go for good. Show them to the user."""


def list_members_in(ctx: Context, worktree: Worktree) -> list[Member]:
    return [member for member in reversed(turns.list_members(ctx, worktree)) if member.asleep or not member.ended]


def describe_effects(ctx: Context, planned: PlannedDiscard) -> str:
    """Say what a discard means for text that was not sent, for what still runs, and for the worktree's children."""
    unsent = filter(None, (turns.describe_unsent(ctx, member) for member in planned.members))
    children = stacks.describe_children(ctx, planned.worktree, planned.worktree.target)
    running = [] if planned.members else sorted({each.name for each in leftovers.list_leftovers(planned.worktree)})
    ended = f"It ends what was left running there: {', '.join(running)}." if running else ""
    return join_sentences(*(f"{words}; that text is kept." for words in unsent), children, ended)


def plan_discard(ctx: Context, worktree: Worktree) -> PlannedDiscard:
    """Check that a worktree can be discarded, with no effect."""
    removal.require_removable(ctx, worktree)
    if worktree.assigned:
        number = ctx.store.value("SELECT number FROM task_numbers WHERE id = ?", worktree.task_id)
        ways = f"`rostra task cancel {number} -x`, or see `rostra task show {number}`"
        message = f"Task {number} is not finished in {worktree.name}. End it first: {ways}."
        raise Refused("assignment_open", message, next_action="end_assignment", task_id=worktree.task_id)
    leases.warn_of_risks(ctx, inside := list_members_in(ctx, worktree))
    return PlannedDiscard(worktree, inside, ignored_files.list_ignored(ctx, worktree))


def discard_worktree(ctx: Context, planned: PlannedDiscard) -> list[Member]:
    """Stop the worktree's members, killing any that does not end, then remove it and their panes. Return them."""
    worktree, children = planned.worktree, stacks.list_children(ctx, planned.worktree)
    with ctx.locks.hold(worktree.id, what=worktree.name):
        running = list_members_in(ctx, worktree)
        if left := [each.name for each in stopping.stop(ctx, running, force=True)]:
            message = f"These were told to end and still run: {', '.join(left)}. {worktree.name} stays. Try again."
            raise Unavailable("stop_timeout", message, running=left)
        removal.remove_worktree(ctx, worktree, planned.ignored)
    for member in turns.list_members(ctx, worktree):
        stopping.close_pane(ctx, member)
    restacking.rebase_children(ctx, children)
    return running
