import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import NotFound, Refused
from rostra.engine.fleet import observe
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.store import events
from rostra.engine.system.text import format_count
from rostra.engine.work.run import projects, run_changes, run_opening, run_view, runs
from rostra.engine.work.run.run_view import RunResult
from rostra.engine.work.run.runs import Run
from rostra.engine.work.task import task_view
from rostra.engine.work.task.task_view import TaskView


class Request(Struct):
    run: Annotated[str, arg("The run: a unique prefix of its id.", positional=True, metavar="ID")]
    reason: Annotated[str, arg("The reason, which is recorded.", metavar="TEXT", most=4096)]


class Recovered(RunResult, kw_only=True):
    interrupted: list[TaskView]
    """Tasks in progress whose worker has ended."""


def _require_recoverable(ctx: Context, run: Run) -> None:
    """Check that no other run holds the run's projects, and that its spawned members have ended."""
    for project in runs.projects(ctx, run.id):
        projects.require_free(ctx, project.root, run.id)
    if alive := MEMBERS.select(ctx.store, f"run_id = ? AND origin = 'spawned' AND {LIVE}", run.id):
        names = [member.name for member in alive]
        message = f"These members of the run have not ended: {', '.join(names)}. End them first: `rostra stop -x`."
        raise Refused("members_running", message, next_action="stop_run", running=names)


def _describe_run(ctx: Context, run: Run) -> Recovered:
    alive = f"SELECT a.id FROM assignments a JOIN members m ON m.id = member_id WHERE m.{LIVE}"
    cut = task_view.list_tasks(ctx, f"run_id = ? AND state = 'in_progress' AND assignment_id NOT IN ({alive})", run.id)
    ways = "`rostra resume MEMBER -x` or `rostra task recover --assignment ID --reason TEXT -x`"
    note = f"{format_count(len(cut), 'task')} in progress will need {ways}." if cut else ""
    return Recovered(**run_view.result_fields(run, runs.projects(ctx, run.id)), interrupted=cut, message=note)


def _build_result(ctx: Context, run: Run) -> Recovered:
    now = _describe_run(ctx, run)
    return replace(now, reason_code="run_recovered", message=f"The run {run.id} is {run.state}. {now.message}".strip())


def _settle(ctx: Context, request: Request) -> Recovered | None:
    ours = "kind = 'run.recovered' AND json_extract(data, '$.operation') = ?"
    done = events.EVENTS.first(ctx.store, ours, ctx.operation_id)
    return _build_result(ctx, runs.get(ctx, request.run)) if done else None


@mutation(
    Request,
    Recovered,
    OPERATOR,
    columns={"interrupted": ("number", "title", "member", "member_state", "assignment_id")},
    settle=_settle,
    examples=["rostra run recover rn-01J --reason 'after the reboot' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Recovered]:
    """Make a stopped run active again, with its tasks, conversations and worktrees.

    No member is started. The run's policy must match the config, no other run may hold its projects, and its spawned
    members must have ended.
    """
    run = runs.get(ctx, request.run)
    held = runs.projects(ctx, run.id)
    if not os.path.isdir(run.project):
        raise NotFound("folder_missing", f"The run's project {run.project} does not exist. Put it back first.")
    if missing := [project.root for project in held if not os.path.isdir(project.root)]:
        ctx.warnings["folder_missing"] = f"These projects of the run do not exist: {', '.join(missing)}."
    if run_opening.has_config_changed(ctx, run):
        message = f"The config has changed since the run froze it. Adopt it first: `rostra run reload {run.id} -x`."
        raise Refused("policy_changed", message, next_action="reload_run", run_id=run.id)
    observe.fleet(ctx)
    _require_recoverable(ctx, run)

    def execute() -> Recovered:
        with ctx.store.transaction():
            _require_recoverable(ctx, run)
            active = run_changes.set_state(ctx, run, "active")
            events.record(ctx.store, "run.recovered", run_id=run.id, reason=request.reason, operation=ctx.operation_id)
        return _build_result(ctx, active)

    return Plan(f"take up the run {run.id} in {run.project}", _describe_run(ctx, run), execute)
