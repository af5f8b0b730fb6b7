"""What a member's run and assignments mean for resuming it or moving it to another account."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.lifecycle.resume import was_cut_off
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, OPEN, OPEN_STATES


def list_interrupted(ctx: Context) -> list[Member]:
    """Return the members that `resume --all` resumes.

    Of two that share a conversation, the named one or else the later one comes first.
    """
    ended = MEMBERS.select(ctx.store, "state IN ('exited', 'lost') ORDER BY named DESC, created_at DESC")
    return [member for member in ended if was_cut_off(member) and not why_work_ended(ctx, member)]


def why_work_ended(ctx: Context, member: Member) -> str | None:
    """Return why the work that the member was started for is over, or None if it is not."""
    if member.run_id and ctx.store.rows("SELECT 1 FROM runs WHERE id = ? AND state != 'active'", member.run_id):
        return "its run was stopped"
    held = ASSIGNMENTS.select(ctx.store, "member_id = ?", member.id)
    return "its assignment has ended" if held and all(each.state not in OPEN_STATES for each in held) else None


@contextmanager
def lock_assignments(ctx: Context, member: Member) -> Iterator[None]:
    """Lock its open assignments, so that it is not reported dead while it is between two accounts."""
    with ExitStack() as locks:
        for each in ASSIGNMENTS.select(ctx.store, f"member_id = ? AND {OPEN}", member.id):
            locks.enter_context(ctx.locks.hold(assignments.lock_name(each.id), what=f"{member.name}'s assignment"))
        yield
