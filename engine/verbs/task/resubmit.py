from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import Refused
from rostra.engine.system.redaction import redact
from rostra.engine.work.assignment import assignments, claims, finishing
from rostra.engine.work.assignment.assignments import AssignmentRef
from rostra.engine.work.result import sending_back
from rostra.engine.work.run import runs
from rostra.engine.work.task import closing, tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.workspace import worktrees


class Request(Struct):
    assignment: AssignmentRef
    expected_result: Annotated[str, arg("The commit that was submitted.", metavar="OLD")]
    result: Annotated[str, arg("The worktree's clean tip, which descends from OLD.", metavar="NEW")]
    summary: Annotated[str, arg("A summary of the new result.", kind="prose", metavar="TEXT")]
    reason: Annotated[str, arg("Why it is replaced.", metavar="TEXT")]


@mutation(
    Request,
    TaskResult,
    "task:resubmit",
    settle=lambda ctx, request: None,
    examples=[
        "rostra task resubmit --assignment as-01J --expected-result 4f2a --result 9c1e --summary Done --reason Typo -x"
    ],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Replace a submitted result with a later commit of the same worktree, before it is integrated."""
    assignment = assignments.get(ctx, request.assignment)
    task = tasks.get(ctx, assignment.task_id)
    assignments.require_state(assignment, "submitted")
    assignment = sending_back.require_returnable(ctx, task)
    closing.require_result(ctx, assignment, request.expected_result, "--expected-result")
    old, new = assignment.result or "", closing.resolve_commit(ctx, assignment, request.result, "--result")
    if new != (tip := finishing.require_clean_tip(ctx, assignment)):
        raise Refused("result_not_tip", f"--result must be the worktree's tip, which is {tip}.", tip=tip)
    if new == old or not worktrees.is_ancestor(ctx, assignment.project, old, new):
        message = f"--result must be a later commit that descends from {old[:12]}. Otherwise, see `rostra task reopen`."
        raise Refused("result_not_descendant", message)

    def execute() -> TaskResult:
        with assignments.hold_lock(ctx, assignment.id), ctx.store.transaction():
            runs.get_active(ctx, task.run_id)
            texts = {"summary": redact(request.summary), "report": f"Resubmitted in place of {old}: {request.reason}"}
            changed = assignments.update(ctx, assignment, "resubmitted", result=new, **texts)
            claims.cancel_reviews(ctx, task.id)
        message = f"The result of task {task.number} is now {new[:12]}."
        return TaskResult(**task_fields(task, changed), reason_code="task_resubmitted", message=message)

    what = f"replace the result {old[:12]} of task {task.number} with {new[:12]}"
    return Plan(what, TaskResult(**task_fields(task, assignment)), execute)
