from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.core.context import Context
from rostra.engine.core.verb import query
from rostra.engine.work import opening, summary, tasks, view
from rostra.engine.work.view import TaskPage


class Request(Struct):
    after: view.After = None
    limit: view.Limit = 50


@query(
    Request,
    TaskPage,
    "task:read",
    columns={"tasks": ("number", "title", "group", "project", "id")},
    examples=["rostra task ready"],
)
def verb(ctx: Context, request: Request) -> TaskPage:
    """List the tasks that can be spawned now: open, not parked, and with every dependency closed."""
    if (run := opening.reading(ctx)) is None:
        return TaskPage(message=summary.NO_RUN)
    page = view.page(ctx, run.id, tasks.READY, after=request.after, limit=request.limit, index="tasks_ready")
    return page if page.tasks else replace(page, message="No task is ready. See `rostra task list`.")
