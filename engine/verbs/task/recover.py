import json
import os
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import stopping
from rostra.engine.work.assignment import assignments, claims
from rostra.engine.work.assignment.assignments import AssignmentRef
from rostra.engine.work.run import run_opening, runs
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields


class Request(Struct):
    assignment: AssignmentRef
    reason: Annotated[str, arg("Why this attempt is ended; passed to the next worker.", kind="prose", metavar="TEXT")]
    report: Annotated[str | None, arg("Details for the next worker, as JSON.", private=True, metavar="JSON")] = None
    acknowledge_lost: Annotated[bool, arg("Proceed even though its member's exit was not recorded.")] = False


def _build_report(request: Request) -> str:
    if request.report is None:
        return request.reason
    try:
        json.loads(request.report)
    except (ValueError, RecursionError) as error:
        raise Usage("invalid_report", f"--report is not JSON: {error}. Put plain words in --reason.") from None
    return f"{request.reason}\n{request.report}"


def _require_dead(member: Member, request: Request) -> None:
    stopping.require_ended(member)
    if member.state == "lost" and not request.acknowledge_lost:
        message = f"{member.name} is gone with no recorded exit ({member.reason}). Programs that it started may still "
        message += "write to its worktree. Look, then add --acknowledge-lost."
        raise Refused("member_lost", message, next_action="acknowledge_lost", member_id=member.id)


def _build_result(task: tasks.Task, retired: assignments.Assignment) -> TaskResult:
    there = f"files of {retired.member_name} stay in {retired.worktree}"
    if not os.path.isdir(retired.worktree or ""):
        there = f"folder of {retired.member_name} is gone, and its commits stay on {retired.branch}"
    kept = f" The {there}." if retired.branch else ""
    message = f"Task {task.number} is {task.state}.{kept}"
    return TaskResult(**task_fields(task, retired), reason_code="assignment_recovered", message=message)


def _settle(ctx: Context, request: Request) -> TaskResult | None:
    assignment = assignments.get(ctx, request.assignment)
    done = (assignment.state, assignment.report) == ("recovered", _build_report(request))
    return _build_result(tasks.get(ctx, assignment.task_id), assignment) if done else None


@mutation(
    Request,
    TaskResult,
    "task:recover",
    settle=_settle,
    examples=["rostra task recover --assignment as-01J --reason 'Its machine ran out of memory.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Open a task again after its member ended without submitting.

    The assignment is retired, and all its files are kept. The next attempt gets a new worktree, the report, and the
    path of the old worktree.
    """
    report, assignment = _build_report(request), assignments.get(ctx, request.assignment)
    run_opening.require_active_run(ctx, assignment.run_id)
    assignments.require_state(assignment, "starting", "working")
    _require_dead(observe.look_at_member(ctx, assignment.member_id).member, request)
    task = tasks.get(ctx, assignment.task_id)

    def execute() -> TaskResult:
        resuming = ctx.locks.hold(members.lock_name(assignment.member_id), what=assignment.member_name)
        with assignments.hold_lock(ctx, assignment.id), resuming, ctx.store.transaction():
            runs.get_active(ctx, assignment.run_id)
            _require_dead(members.get(ctx.store, assignment.member_id), request)
            freed, retired = claims.end_assignment(ctx, assignment, "recovered", report=report)
        return _build_result(freed, retired)

    what = f"retire the assignment of {assignment.member_name} for task {task.number}, and keep its files"
    return Plan(what, TaskResult(**task_fields(task, assignment)), execute)
