from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import Usage
from rostra.engine.fleet import observe
from rostra.engine.work.result import sending_back
from rostra.engine.work.task import tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import TaskRef


class Request(Struct):
    task: TaskRef
    reason: Annotated[str, arg("What must change; its worker is told.", kind="prose", private=True, metavar="TEXT")]
    comments: Annotated[str | None, arg("Line comments, each as `path:line: text`.", file=True, kind="prose")] = None


class Reopened(TaskResult, kw_only=True):
    comments: int
    resumed: bool = False
    session_mutated: bool = False


@mutation(
    Request,
    Reopened,
    "task:reopen",
    examples=["rostra task reopen 3 --reason 'The tests fail.' --comments-file review.txt -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Reopened]:
    """Send a submission back to its worker, in the same worktree.

    A worker that has ended is resumed.
    """
    comments, task = sending_back.parse_comments(request.comments or ""), tasks.get(ctx, request.task)
    if not request.reason.strip():
        raise Usage("invalid_arguments", "--reason is empty. Say what must change.")
    assignment = sending_back.require_returnable(ctx, task)
    worker = observe.look_at_member(ctx, assignment.member_id).member
    report = "\n".join([request.reason, *(["", "Comments on lines:", *comments] if comments else [])])

    def execute() -> Reopened:
        with sending_back.hold_task(ctx, assignment):
            sending_back.send_back(ctx, worker.id, report, assignment)
            reopened = tasks.get(ctx, task.id)
            resumed = sending_back.resume_worker(ctx, assignment)
        return Reopened(
            **task_fields(reopened, assignment),
            comments=len(comments),
            resumed=resumed,
            session_mutated=resumed,
            reason_code="task_reopened",
            next_action="observe_target",
            message=f"Task {task.number} is back with {worker.name}{', resumed' if resumed else ''}. "
            "Its prompt is queued.",
        )

    what = f"send task {task.number} back to {worker.name}{', and resume it' if worker.ended else ''}"
    return Plan(what, Reopened(**task_fields(task, assignment), comments=len(comments)), execute)
