from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import OPERATOR, query
from rostra.engine.work import opening, runs, summary, tasks, view
from rostra.engine.work.tasks import TaskState
from rostra.engine.work.view import TaskPage


class Request(Struct):
    state: Annotated[list[TaskState], arg("Only tasks in this state.")] = []
    group: Annotated[str | None, arg("Only tasks of this group.")] = None
    run: Annotated[str | None, arg("Another run, such as a stopped one.", metavar="ID")] = None
    after: view.After = None
    limit: view.Limit = 500


@query(
    Request,
    TaskPage,
    "task:read",
    columns={"tasks": view.COLUMNS},
    examples=["rostra task list", "rostra task list --state submitted --json"],
)
def verb(ctx: Context, request: Request) -> TaskPage:
    """List the run's tasks, in the order in which they were made."""
    run = runs.get(ctx, request.run) if request.run else opening.reading(ctx)
    if run is None:
        return TaskPage(message=summary.NO_RUN)
    if ctx.caller and run.id != ctx.caller.run_id:
        ctx.require(OPERATOR)
    states = set(request.state or tasks.BECOMES)
    where = f"""+state IN ({", ".join("?" * len(states))}) AND "group" IS coalesce(?, "group")"""
    page = view.page(ctx, run.id, where, *states, request.group, after=request.after, limit=request.limit)
    narrowed = request.state or request.group or request.after
    nothing = "No task fits." if narrowed else "No tasks yet. Add one with `rostra task create TITLE -x`."
    return page if page.tasks else replace(page, message=nothing)
