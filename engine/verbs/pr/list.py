from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.forge import polling, view
from rostra.engine.forge.records import REPOSITORIES, WATCHED
from rostra.engine.work import worktree_lookup


class Pulls(Result, kw_only=True):
    pull_requests: list[view.PullView]


@query(Nothing, Pulls, "workspace:read", columns={"pull_requests": view.COLUMNS}, examples=["rostra pr list"])
def verb(ctx: Context, request: Nothing) -> Pulls:
    """List the pull requests of this project's worktrees, with their checks, reviews and mergeability.

    It shows the last poll. If the forge does not answer, the rows are STALE.
    """
    projects = worktree_lookup.list_projects(ctx)
    watched = REPOSITORIES.select(ctx.store, f"id IN (SELECT repository_id FROM pull_requests WHERE {WATCHED})")
    if watched and not ctx.caller:
        if not supervisor_control.find_running(ctx):
            for repository in watched:
                if repository.project in projects:
                    polling.poll_if_due(ctx, repository.id)
        supervisor_control.ensure(ctx)
    found = [each for each in view.list_views(ctx) if each.project in projects]
    if stale := [each for each in found if each.freshness == "STALE"]:
        ctx.warnings["forge_stale"] = stale[0].problem or "The forge has not been asked lately."
    message = "" if found else "No worktree has a pull request. Open one with `rostra pr create TARGET -x`."
    return Pulls(pull_requests=found, message=message)
