from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.redaction import redact
from rostra.engine.work.assignment import assignment_watch, assignments
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import closing, task_graph, tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import TaskRef


class Request(Struct):
    task: TaskRef
    summary: Annotated[str, arg("A summary of the outcome.", kind="prose", metavar="TEXT")]
    override: Annotated[bool, arg("Record a merge that was made outside Rostra. Only the operator may.")] = False
    result: Annotated[str | None, arg("With --override: the submitted commit.", metavar="SHA")] = None
    target: Annotated[
        str | None, arg("With --override: the target branch's commit that contains it.", metavar="SHA")
    ] = None
    reason: Annotated[str | None, arg("With --override: why it was merged outside Rostra.", metavar="TEXT")] = None
    evidence: Annotated[str | None, arg("With --override: evidence that it landed.", metavar="TEXT")] = None


def _override_arguments(ctx: Context, request: Request) -> list[str]:
    """Check and return the four values that go with --override, or an empty list without it."""
    given = {name: getattr(request, name) for name in ("result", "target", "reason", "evidence")}
    if not request.override:
        if any(given.values()):
            raise Usage("invalid_arguments", "--result, --target, --reason and --evidence go with --override.")
        return []
    ctx.require(OPERATOR)
    if missing := [f"--{name}" for name, value in given.items() if not (value or "").strip()]:
        raise Usage("invalid_arguments", f"--override also needs {', '.join(missing)}.")
    return list(given.values())


@mutation(
    Request,
    TaskResult,
    "task:close",
    settle=lambda ctx, request: None,
    examples=["rostra task close 3 --summary 'The endpoint is in.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Accept a submitted task, which unblocks the tasks that depend on it and stops its worker.

    A submission with commits must be integrated first.
    """
    override, task = _override_arguments(ctx, request), tasks.get(ctx, request.task)
    run_opening.require_active_run(ctx, task.run_id)
    tasks.require_state(task, "submitted", hint="Only a submitted task can be closed; see also `rostra task cancel`.")
    assignment = assignments.get(ctx, task.assignment_id or "")
    if (outside := closing.check_manual_integration(ctx, assignment, *override) if override else None) is None:
        closing.require_landed(ctx, task, assignment)
    closing.warn_of_later_work(ctx, assignment)

    def execute() -> TaskResult:
        closed = closing.close_task(ctx, task, assignment, redact(request.summary), outside)
        assignment_watch.release_task(ctx, task.id)
        ready = [str(each.number) for each in task_graph.list_dependents(ctx, task.id) if each.ready]
        message = f"Closed task {task.number}." + (f" Now ready: {', '.join(ready)}." if ready else "")
        return TaskResult(**task_fields(closed, assignment), reason_code="task_closed", message=message)

    what = f"close task {task.number} and stop {assignment.member_name}"
    return Plan(what, TaskResult(**task_fields(task, assignment)), execute)
