from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import Usage
from rostra.engine.mail.sending import MAIL
from rostra.engine.system.redaction import redact
from rostra.engine.work.assignment import assignments, finishing
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields


class Request(Struct):
    status: Annotated[
        Literal["completed", "failed"], arg("The outcome. In a review, completed approves and failed rejects.")
    ]
    summary: Annotated[str, arg("What was done, or what is wrong.", kind="prose", private=True, metavar="TEXT")]


def _build_result(task: tasks.Task, assignment: assignments.Assignment, state: str) -> TaskResult:
    message = f"Recorded as {state}; task {task.number} is {task.state}."
    if assignment.state != "working":
        message += " There is nothing more to do."
    reason_code = f"{'review' if assignment.kind == 'review' else 'task'}_{state}"
    return TaskResult(**task_fields(task, assignment), reason_code=reason_code, message=message)


def _settle(ctx: Context, request: Request) -> TaskResult | None:
    """Return the result of an interrupted call if it took effect, which its stored mail proves.

    The task may have been sent back since, and must not be submitted again.
    """
    assignment = assignments.of_member(ctx, ctx.caller_id)
    if assignment is None or not MAIL.first(ctx.store, "operation_id = ?", ctx.operation_id):
        return None
    good, bad = ("approved", "rejected") if assignment.kind == "review" else ("submitted", "failed")
    return _build_result(tasks.get(ctx, assignment.task_id), assignment, good if request.status == "completed" else bad)


@mutation(
    Request,
    TaskResult,
    "assignment:finish",
    settle=_settle,
    examples=["rostra finish --status completed --summary 'Added the endpoint, with tests.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Finish your own assignment, as completed or failed.

    `completed` needs a clean worktree, and submits its latest commit. `failed` opens the task again, and keeps your
    work. Until a result has landed, finishing again replaces it.
    """
    assignment, completed = finishing.require_own_assignment(ctx, or_submitted=True), request.status == "completed"
    if not request.summary.strip():
        raise Usage("invalid_arguments", "--summary is empty. Say what was done, or what is wrong.")
    run_opening.require_active_run(ctx, assignment.run_id)
    summary = redact(request.summary)
    task, review = tasks.get(ctx, assignment.task_id), assignment.kind == "review"
    result = finishing.require_clean_tip(ctx, assignment) if completed and not review else assignment.result
    if completed and assignment.state == "submitted" and result == assignment.result:
        raise finishing.refuse_finished(assignment)

    def execute() -> TaskResult:
        if review:
            now, done = finishing.record_verdict(ctx, assignment, summary, approve=completed)
        elif completed:
            now, done = finishing.submit_result(ctx, assignment, result, summary)
        else:
            now, done = finishing.record_failure(ctx, assignment, summary)
        return _build_result(now, done, done.state)

    what = ("approve" if completed else "reject") if review else ("submit" if completed else "give up")
    return Plan(
        f"{what} task {task.number}", replace(TaskResult(**task_fields(task, assignment)), result=result), execute
    )
