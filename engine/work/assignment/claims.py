"""Claims a task for an assignment, and releases it again."""

from typing import Any

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, OPEN, Assignment, AssignmentState
from rostra.engine.work.task import task_graph, tasks
from rostra.engine.work.task.tasks import Task


def require_claimable(ctx: Context, task: Task, *, review: bool) -> Assignment | None:
    """Check that the task can be claimed or reviewed now. For a review, return the attempt to review."""
    if review:
        tasks.require_state(task, "submitted", hint="A read-only role reviews a result, so there must be one.")
        return assignments.get(ctx, task.assignment_id or "")
    facts: dict[str, Any] = {"task_id": task.id, "state": task.state}
    if task.state in ("in_progress", "submitted"):
        holder = assignments.get(ctx, task.assignment_id or "")
        message = f"Task {task.number} is {task.state}, by {holder.member_name}. See `rostra task ready` for others."
        raise Refused("task_claimed", message, next_action="choose_ready_task", assignment_id=holder.id, **facts)
    tasks.require_state(task, "open")
    if task.parked:
        way = f"See `rostra task show {task.number}`, then `rostra task edit {task.number} --unpark -x`."
        raise Refused("task_parked", f"Task {task.number} is parked. {way}", next_action="inspect_task", **facts)
    if task.blockers:
        waits = [each for each in task_graph.list_dependencies(ctx, task.id) if each.state != "closed"]
        listed = ", ".join(f"task {each.number} ({each.state.replace('_', ' ')})" for each in waits[:20])
        message = f"Task {task.number} waits for {listed}. See `rostra task ready`."
        ids = [each.id for each in waits]
        raise Refused("task_blocked", message, next_action="choose_ready_task", blocked_by=ids, **facts)
    return None


def claim_task(ctx: Context, assignment: Assignment) -> Task:
    """Check the task again and store the new assignment. Call this in the transaction that stores the member."""
    task = tasks.get(ctx, assignment.task_id)
    work = require_claimable(ctx, task, review=assignment.kind == "review")
    judged = work and (work.id, work.result, work.rounds) != (assignment.reviews, assignment.result, assignment.rounds)
    # A dependency that closed since the plan may have landed after the planned base.
    late = not work and any(
        (each.closed_at or 0) > assignment.created_at for each in task_graph.list_dependencies(ctx, task.id)
    )
    if judged or late or task.project != assignment.project:
        raise Refused("task_changed", f"Task {task.number} changed meanwhile. Try again.", next_action="retry_later")
    ASSIGNMENTS.insert(ctx.store, assignment)
    assignments.record_event(ctx, assignment, "created", role=assignment.role)
    if work:
        return task
    return tasks.change_state(ctx, task, "in_progress", "claimed", by=assignment.member_id, assignment_id=assignment.id)


def confirm_started(ctx: Context, assignment_id: str) -> Assignment:
    """Mark the assignment as working now that its agent is up, unless it has already moved on."""
    with ctx.store.transaction():
        assignment = assignments.get(ctx, assignment_id)
        if assignment.state != "starting":
            return assignment
        return assignments.update(ctx, assignment, "started", state="working")


def end_assignment(
    ctx: Context, assignment: Assignment, state: AssignmentState, **changes: Any
) -> tuple[Task, Assignment]:
    """End an assignment that leaves no result to land. If it was an attempt, its task opens again."""
    with ctx.store.transaction():
        ended = assignments.update(ctx, assignment, state, state=state, **changes)
        task = tasks.get(ctx, assignment.task_id)
        if assignment.kind == "work":
            task = tasks.change_state(ctx, task, "open", "released", by=assignment.member_id, assignment_id=None)
        return task, ended


def cancel_reviews(ctx: Context, task_id: str) -> None:
    """Cancel the task's open reviews, because the result that they review is no longer current."""
    for review in ASSIGNMENTS.select(ctx.store, f"task_id = ? AND kind = 'review' AND {OPEN}", task_id):
        assignments.update(ctx, review, "canceled", state="canceled")


def abandon_spawn(ctx: Context, member_id: str, why: str) -> None:
    """Abort the assignment of a member whose agent never started. Its worktree stays.

    The caller must hold the member's lock.
    """
    with ctx.store.transaction():
        member, assignment = MEMBERS.get(ctx.store, member_id), assignments.of_member(ctx, member_id)
        if assignment and assignment.state == "starting":
            end_assignment(ctx, assignment, "aborted", report=why)
        if member and not member.launch and not member.ended:
            members.mark_never_started(ctx.store, member)


def resolve_interrupted_spawn(ctx: Context, assignment: Assignment) -> Assignment:
    """Confirm or abort a spawn whose process died, if its outcome is known yet."""
    with ctx.locks.attempt(members.lock_name(assignment.member_id)) as got:
        if got and assignments.get(ctx, assignment.id).state == "starting":
            member = observe.look_at_member(ctx, assignment.member_id).member
            if not member.launch or (member.ended and not member.has_started):
                abandon_spawn(ctx, member.id, "Its spawn was cut off before the agent started.")
            elif member.has_started:
                confirm_started(ctx, assignment.id)
    return assignments.get(ctx, assignment.id)


def require_no_open_assignment(ctx: Context, member_id: str) -> None:
    """Check that the member has no open assignment, which would still need it."""
    if (assignment := assignments.of_member(ctx, member_id)) and assignment.open:
        number = tasks.get(ctx, assignment.task_id).number
        way = (
            f"Close or cancel the task first: see `rostra task show {number}`."
            if assignment.state == "submitted"
            else f"Retire that first: `rostra task recover --assignment {assignment.id} --reason TEXT -x`."
        )
        message = f"{assignment.member_name} has an open assignment, for task {number}. {way}"
        raise Refused("assignment_open", message, next_action="end_assignment", assignment_id=assignment.id)
