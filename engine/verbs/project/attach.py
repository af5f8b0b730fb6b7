import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store import events
from rostra.engine.system import checkout
from rostra.engine.work.run import projects, run_changes, run_opening, runs


class Request(Struct):
    path: Annotated[str, arg("A folder of the project.", positional=True, kind="path")]
    alias: Annotated[str | None, arg("Its name in `task create --project`; by default its folder's.")] = None


class ProjectAttached(Result, kw_only=True):
    run_id: str | None
    alias: str
    root: str
    target: str | None


def _plan_project(ctx: Context, run_id: str, held: list[runs.Project], root: str, alias: str | None) -> runs.Project:
    """Check that the project can be attached, and return its new or existing record."""
    projects.require_free(ctx, root, run_id)
    if (known := next((each for each in held if each.root == root), None)) is None:
        return projects.draft_project(ctx, run_id, root, alias, held)
    if alias not in (None, known.alias):
        raise Refused("already_attached", f"{root} is already attached, as `{known.alias}`.", next_action="none")
    return known


@mutation(
    Request,
    ProjectAttached,
    "project:attach",
    settle=lambda ctx, request: None,
    examples=["rostra project attach ../docs --alias docs -x"],
)
def verb(ctx: Context, request: Request) -> Plan[ProjectAttached]:
    """Add a project to the run, so that tasks can be done in it.

    This does not widen any member's sandbox. A member may attach only folders under `[projects] trusted_roots`.
    """
    if not os.path.isdir(request.path):
        raise NotFound("folder_missing", f"The folder {request.path} does not exist.")
    projects.require_trusted(ctx, root := checkout.locate(request.path).project)
    within = run_opening.plan_current_or_new_run(ctx)
    planned = _plan_project(ctx, within.run.id, within.projects, root, request.alias)
    preview = ProjectAttached(run_id=within.stored_id, alias=planned.alias, root=root, target=planned.target)

    def execute() -> ProjectAttached:
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            projects.require_free(ctx, root, run.id)
            held = runs.projects(ctx, run.id)
            if new := root not in [each.root for each in held]:
                projects.require_alias(planned.alias, held)
                run_changes.attach_project(ctx, replace(planned, run_id=run.id))
                events.record(ctx.store, "run.attached", run_id=run.id, project=root, alias=planned.alias)
        reason, message = "project_attached" if new else "already_attached", f"{root} is attached as {planned.alias}."
        return replace(preview, run_id=run.id, reason_code=reason, message=message)

    return Plan(f"attach {root} as {planned.alias}", preview, execute)
