from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import query
from rostra.engine.work.run import run_opening, run_view
from rostra.engine.work.task import task_view, tasks
from rostra.engine.work.task.task_view import TaskPage


class Request(Struct):
    after: task_view.After = None
    limit: task_view.Limit = 50


@query(
    Request,
    TaskPage,
    "task:read",
    columns={"tasks": ("number", "title", "group", "project", "id")},
    examples=["rostra task ready"],
)
def verb(ctx: Context, request: Request) -> TaskPage:
    """List the tasks that can be spawned now, by priority: open, not parked, and with every dependency closed."""
    if (run := run_opening.find_current_run(ctx)) is None:
        return TaskPage(message=run_view.NO_RUN)
    page = task_view.read_page(
        ctx, run.id, tasks.READY, after=request.after, limit=request.limit, index="tasks_ready", by_priority=True
    )
    return page if page.tasks else replace(page, message="No task is ready. See `rostra task list`.")
