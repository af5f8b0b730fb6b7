from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.work.run import run_opening, run_view, runs
from rostra.engine.work.task import task_view, tasks
from rostra.engine.work.task.task_view import TaskPage
from rostra.engine.work.task.tasks import TaskState
from rostra.engine.workspace.change import landed


class Request(Struct):
    state: Annotated[list[TaskState], arg("Only tasks in this state.")] = []
    group: Annotated[str | None, arg("Only tasks of this group.")] = None
    run: Annotated[str | None, arg("Another run, such as a stopped one.", metavar="ID")] = None
    after: task_view.After = None
    limit: task_view.Limit = 500


@query(
    Request,
    TaskPage,
    "task:read",
    columns={"tasks": task_view.COLUMNS},
    examples=["rostra task list", "rostra task list --state submitted --json"],
)
def verb(ctx: Context, request: Request) -> TaskPage:
    """List the run's tasks, oldest first."""
    landed.forget_undone(ctx)
    run = runs.get(ctx, request.run) if request.run else run_opening.find_current_run(ctx)
    if run is None:
        return TaskPage(message=run_view.NO_RUN)
    if ctx.caller and run.id != ctx.caller.run_id:
        ctx.require(OPERATOR)
    states = set(request.state or tasks.NEXT_STATES)
    where = f"""+state IN ({", ".join("?" * len(states))}) AND "group" IS coalesce(?, "group")"""
    page = task_view.read_page(ctx, run.id, where, *states, request.group, after=request.after, limit=request.limit)
    narrowed = request.state or request.group or request.after
    nothing = "No task fits." if narrowed else "No tasks yet. Add one with `rostra task create TITLE -x`."
    return page if page.tasks else replace(page, message=nothing)
