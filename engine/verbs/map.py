from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.work import run_opening, run_view, runs, task_view, tasks
from rostra.engine.work.task_view import TaskView


class Map(Result, kw_only=True):
    run_id: str | None = None
    state: str | None = None
    target: str | None = None
    task_counts: dict[str, int] = {}
    tasks: list[TaskView] = []
    critical_path: list[str] = []
    """The ids of the longest chain of unfinished tasks, in order; empty if none waits for another."""


@query(
    Nothing,
    Map,
    "task:read",
    columns={"tasks": ("number", "stage", "title", "group", "member", "waits_for", "critical")},
    examples=["rostra map", "rostra map --json"],
)
def verb(ctx: Context, request: Nothing) -> Map:
    """Open the task graph. With --json or in a pipe, print every task with its dependencies."""
    if (run := run_opening.reading(ctx)) is None:
        return Map(message=run_view.NO_RUN)
    shown = task_view.listing(ctx, "run_id = ?", run.id)
    path = task_view.mark_critical(shown)
    return Map(
        run_id=run.id,
        state=run.state,
        target=runs.projects(ctx, run.id)[0].target,
        task_counts=tasks.counts(ctx, run.id),
        tasks=shown,
        critical_path=path,
        message="" if shown else "The run has no tasks. Add one with `rostra task create TITLE -x`.",
    )
