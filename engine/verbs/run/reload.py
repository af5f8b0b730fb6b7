from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import NotFound
from rostra.engine.fleet import members
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.store import events
from rostra.engine.work.run import projects, run_changes, run_opening, run_view, runs, target_branch
from rostra.engine.work.run.run_view import RunResult
from rostra.engine.work.run.runs import Overrides, Run
from rostra.engine.workspace import worktrees


class Request(Struct):
    run: Annotated[str | None, arg("The run; by default this project's.", positional=True, metavar="ID")] = None
    archetype: run_opening.Archetype = None
    limit: run_opening.LimitFlags = []
    without_role: run_opening.WithoutRoles = []
    reset: Annotated[bool, arg("Forget the flags that the run was given before.")] = False
    target: Annotated[str | None, arg("The branch that new work starts from and lands on.", metavar="BRANCH")] = None


class Reloaded(RunResult, kw_only=True):
    changed: list[str]
    """What changed, such as `limits.concurrent`, `roles.worker` or `target`."""


def _changed_settings(old: Run, new: Run) -> list[str]:
    before, after = runs.policy(old), runs.policy(new)
    tables: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
        "roles": (before.roles, after.roles),
        "limits": (asdict(before.limits), asdict(after.limits)),
        "drive": (asdict(before.drive), asdict(after.drive)),
    }
    return [f"{name}.{key}" for name, (was, now) in tables.items() for key in was | now if was.get(key) != now.get(key)]


@mutation(
    Request,
    Reloaded,
    OPERATOR,
    settle=lambda ctx, request: None,
    examples=[
        "rostra run reload -x",
        "rostra run reload --limit concurrent=2 -x",
        "rostra run reload --target main -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Reloaded]:
    """Apply the current config to the run, or change its target branch.

    Members get their role's new capabilities at once. An agent keeps the permissions that it was started with.
    """
    run = runs.get(ctx, request.run) if request.run else runs.current(ctx)
    if run is None:
        raise NotFound("run_not_found", run_view.NO_RUN)
    old = Overrides() if request.reset else run.overrides
    given = run_opening.parse_overrides(request.archetype, request.limit, [*old.without_roles, *request.without_role])
    overrides = Overrides(given.archetype or old.archetype, old.limits | given.limits, given.without_roles)
    frozen = run_opening.freeze_policy(ctx, run.project, overrides)
    new = replace(run, **frozen)
    changed, within = _changed_settings(run, new), runs.projects(ctx, run.id)
    project = projects.choose_project(ctx, within, None)
    target, renamed = (None if request.target == project.target else request.target), False
    if target is not None:
        if target not in worktrees.open_git(ctx, project.root).branches():
            raise NotFound("branch_missing", f"{project.root} has no branch `{target[:80]}`. See `git branch`.")
        renamed = bool(project.target and target_branch.is_gone(ctx, project.root, project.target))
        changed.append("target")
        within = [replace(each, target=target) if each is project else each for each in within]
    note = f"Changed: {', '.join(changed)}." if changed else "Nothing in it has changed."
    if target:
        note += f" New work lands on {target}, and work that has begun {'too' if renamed else 'where it did'}."
    preview = Reloaded(**run_view.result_fields(new, within), changed=changed, message=note)

    def execute() -> Reloaded:
        roles = runs.policy(new).roles
        with ctx.store.transaction():
            run_changes.set_policy(ctx, run, frozen)
            if target:
                target_branch.change_target(ctx, project, target, renamed=renamed)
            for member in MEMBERS.select(ctx.store, "run_id = ? AND role IS NOT NULL", run.id):
                role = roles.get(member.role or "")
                members.set_capabilities(ctx.store, member, role.capabilities if role else ())
            events.record(ctx.store, "run.reloaded", run_id=run.id, fingerprint=new.fingerprint, changed=changed)
        return replace(preview, reason_code="run_reloaded", message=f"The run has the present config. {note}")

    return Plan(f"adopt the present config for the run {run.id}", preview, execute)
