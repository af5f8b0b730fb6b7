from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.work.assignment import assignment_watch, assignments
from rostra.engine.work.run import run_opening
from rostra.engine.work.task import closing, task_graph, tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import TaskRef


class Request(Struct):
    task: TaskRef
    reason: Annotated[str | None, arg("Why, for the record.", metavar="TEXT")] = None


@mutation(
    Request,
    TaskResult,
    "task:cancel",
    dangerous=True,
    settle=lambda ctx, request: None,
    examples=["rostra task cancel 3 --reason 'No longer needed.' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Cancel a task permanently.

    Its members are stopped, and their files are kept. The tasks that depend on it wait until they are edited or
    canceled.
    """
    task = tasks.get(ctx, request.task)
    run_opening.require_active_run(ctx, task.run_id)
    tasks.require_state(task, "open", "in_progress", "submitted")
    held = assignments.get(ctx, task.assignment_id) if task.assignment_id else None
    waiting = [str(each.number) for each in task_graph.list_dependents(ctx, task.id) if not each.finished]
    note = f"These wait for it until they are edited or canceled: {', '.join(waiting)}." if waiting else ""
    note += " Its result has landed, and stays." if held and held.integrated else ""

    def execute() -> TaskResult:
        canceled = closing.cancel_task(ctx, task, request.reason)
        assignment_watch.release_task(ctx, task.id)
        message = f"Canceled task {task.number}. {note.strip()}".strip()
        return TaskResult(**task_fields(canceled, held), reason_code="task_canceled", message=message)

    what = f"cancel task {task.number}" + (f" and stop {held.member_name}" if held else "")
    return Plan(what, TaskResult(**task_fields(task, held), message=note.strip()), execute)
