from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.verb import query
from rostra.engine.work import assignments, documents, feed, opening, runs, tasks, view
from rostra.engine.work.tasks import TaskRef, TaskState
from rostra.engine.work.view import TaskView


class Request(Struct):
    task: TaskRef
    after: feed.Cursor = None
    revision: documents.Revision = None
    limit: documents.Limit = documents.PAGE


class Shown(documents.Page, kw_only=True):
    task_id: str
    state: TaskState
    task: TaskView
    assignments: list[documents.Brief]
    """Attempts and reviews, oldest first."""


@query(Request, Shown, "task:read", examples=["rostra task show 3"])
def verb(ctx: Context, request: Request) -> Shown:
    """Show all that is known of a task, in pages: its description, dependencies, attempts and reports."""
    task = tasks.get(ctx, request.task)
    opening.noticed(ctx, runs.get(ctx, task.run_id))
    return Shown(
        **documents.page(documents.of_task(ctx, task), request.after, request.revision, request.limit),
        task_id=task.id,
        state=task.state,
        task=view.listing(ctx, "id = ?", task.id)[0],
        assignments=[documents.brief(each) for each in assignments.of_task(ctx, task.id)],
    )
