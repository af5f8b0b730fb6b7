"""Taking a task for an assignment, and letting go of it."""

from typing import Any

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.fleet import members
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.work import assignments, task_graph, tasks
from rostra.engine.work.assignments import ASSIGNMENTS, OPEN, Assignment, AssignmentState
from rostra.engine.work.tasks import Task


def check(ctx: Context, task: Task, *, review: bool) -> Assignment | None:
    """Whether it can be taken now. For a review, returns the attempt to judge."""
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
        waits = [each for each in task_graph.before(ctx, task.id) if each.state != "closed"]
        listed = ", ".join(f"task {each.number} ({each.state.replace('_', ' ')})" for each in waits[:20])
        message = f"Task {task.number} waits for {listed}. See `rostra task ready`."
        ids = [each.id for each in waits]
        raise Refused("task_blocked", message, next_action="choose_ready_task", blocked_by=ids, **facts)
    return None


def take(ctx: Context, assignment: Assignment) -> Task:
    """Check again and store the intent. Call it in the transaction that stores the member."""
    task = tasks.get(ctx, assignment.task_id)
    work = check(ctx, task, review=assignment.kind == "review")
    judged = work and (work.id, work.result, work.rounds) != (assignment.reviews, assignment.result, assignment.rounds)
    # A dependency that closed since the plan may have landed after the planned base.
    late = not work and any((each.closed_at or 0) > assignment.created_at for each in task_graph.before(ctx, task.id))
    if judged or late or task.project != assignment.project:
        raise Refused("task_changed", f"Task {task.number} changed meanwhile. Try again.", next_action="retry_later")
    ASSIGNMENTS.insert(ctx.store, assignment)
    assignments.record(ctx, assignment, "created", role=assignment.role)
    if work:
        return task
    return tasks.move(ctx, task, "in_progress", "claimed", by=assignment.member_id, assignment_id=assignment.id)


def confirm(ctx: Context, assignment_id: str) -> Assignment:
    """Its agent is up. A quick one may already have finished."""
    with ctx.store.transaction():
        assignment = assignments.get(ctx, assignment_id)
        if assignment.state != "starting":
            return assignment
        return assignments.change(ctx, assignment, "started", state="working")


def end(ctx: Context, assignment: Assignment, state: AssignmentState, **changes: Any) -> tuple[Task, Assignment]:
    """End an assignment that has no result to wait with. The task of an attempt is open again."""
    with ctx.store.transaction():
        ended = assignments.change(ctx, assignment, state, state=state, **changes)
        task = tasks.get(ctx, assignment.task_id)
        if assignment.kind == "work":
            task = tasks.move(ctx, task, "open", "released", by=assignment.member_id, assignment_id=None)
        return task, ended


def end_reviews(ctx: Context, task_id: str) -> None:
    """Their result is no longer the one that waits."""
    for review in ASSIGNMENTS.select(ctx.store, f"task_id = ? AND kind = 'review' AND {OPEN}", task_id):
        assignments.change(ctx, review, "canceled", state="canceled")


def abandon(ctx: Context, member_id: str, why: str) -> None:
    """After a spawn that did not get its agent up. Hold the member's lock. The worktree stays."""
    with ctx.store.transaction():
        member, assignment = MEMBERS.get(ctx.store, member_id), assignments.of_member(ctx, member_id)
        if assignment and assignment.state == "starting":
            end(ctx, assignment, "aborted", report=why)
        if member and not member.launch and not member.ended:
            members.mark_never_started(ctx.store, member)


def settle(ctx: Context, assignment: Assignment) -> Assignment:
    """Decide a spawn whose owner has died, as far as that can be done yet."""
    from rostra.engine.fleet import observe

    with ctx.locks.attempt(members.lock_name(assignment.member_id)) as got:
        if got and assignments.get(ctx, assignment.id).state == "starting":
            member = observe.look(ctx, assignment.member_id).member
            if not member.launch or (member.ended and member.pid is None):
                abandon(ctx, member.id, "Its spawn was cut off before the agent started.")
            elif member.pid is not None:
                confirm(ctx, assignment.id)
    return assignments.get(ctx, assignment.id)


def require_none(ctx: Context, member_id: str) -> None:
    """A member is needed for as long as its assignment is open."""
    if (assignment := assignments.of_member(ctx, member_id)) and assignment.open:
        number = tasks.get(ctx, assignment.task_id).number
        way = (
            f"Close or cancel the task first: see `rostra task show {number}`."
            if assignment.state == "submitted"
            else f"Retire that first: `rostra task recover --assignment {assignment.id} --reason TEXT -x`."
        )
        message = f"{assignment.member_name} has an open assignment, for task {number}. {way}"
        raise Refused("assignment_open", message, next_action="end_assignment", assignment_id=assignment.id)
