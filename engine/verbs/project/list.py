from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.work.run import run_opening, run_view, runs


class Projects(Result, kw_only=True):
    run_id: str | None
    projects: list[runs.Project]


@query(
    Nothing, Projects, "run:read", columns={"projects": ("alias", "target", "root")}, examples=["rostra project list"]
)
def verb(ctx: Context, request: Nothing) -> Projects:
    """List the run's projects, each with the branch that its results land on."""
    if run := run_opening.find_current_run(ctx):
        return Projects(run_id=run.id, projects=runs.projects(ctx, run.id))
    return Projects(run_id=None, projects=[], message=run_view.NO_RUN)
