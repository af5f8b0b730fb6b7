from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import query
from rostra.engine.work.assignment import assignments
from rostra.engine.work.run import event_feed, run_opening, runs
from rostra.engine.work.task import task_text, task_view, tasks
from rostra.engine.work.task.task_view import TaskView
from rostra.engine.work.task.tasks import TaskRef, TaskState


class Request(Struct):
    task: TaskRef
    after: event_feed.Cursor = None
    revision: task_text.Revision = None
    limit: task_text.Limit = task_text.PAGE


class TaskDetails(task_text.TextPage, kw_only=True):
    task_id: str
    state: TaskState
    task: TaskView
    assignments: list[task_text.AssignmentBrief]
    """Attempts and reviews, oldest first."""


@query(Request, TaskDetails, "task:read", examples=["rostra task show 3"])
def verb(ctx: Context, request: Request) -> TaskDetails:
    """Show a task's description, dependencies, attempts and reports.

    Long text comes in pages.
    """
    task = tasks.get(ctx, request.task)
    run_opening.warn_if_config_changed(ctx, runs.get(ctx, task.run_id))
    return TaskDetails(
        **task_text.page_fields(ctx, task_text.format_task(ctx, task), request.after, request.revision, request.limit),
        task_id=task.id,
        state=task.state,
        task=task_view.list_tasks(ctx, "id = ?", task.id)[0],
        assignments=[task_text.summarize_assignment(each) for each in assignments.of_task(ctx, task.id)],
    )
