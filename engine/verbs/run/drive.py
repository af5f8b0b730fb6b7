import time
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.context.identity import has_capability
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.drive import nights, preflight, report, run_snapshot, stalls, steps, verb_runner, waiting
from rostra.engine.drive.waiting import DriveResult
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.system.text import format_count, format_moment
from rostra.engine.work.run import drives, night_branch, run_changes, run_opening, runs, target_branch
from rostra.engine.work.run.drives import DRIVES, Drive
from rostra.engine.work.run.runs import Project, Run
from rostra.engine.work.spawn import spawning
from rostra.engine.work.task.tasks import TASKS, UNFINISHED


class Request(Struct):
    coding_agent: Annotated[
        str | None,
        arg("The workers' backend; by default the one with most capacity.", kind="backend", metavar="BACKEND"),
    ] = None
    role: Annotated[str, arg("The workers' role.", kind="role")] = "worker"
    branch: Annotated[str | None, arg("Land the results on this branch, which is kept current with the target.")] = None
    on: Annotated[
        list[str], arg("Run the workers and the checks on this cluster or host.", kind="place", metavar="NAME")
    ] = []
    at: Annotated[str | None, arg("Begin a new night at this time of day, or `now`.", metavar="HH:MM")] = None
    wait: Annotated[float | None, arg("Wait this many seconds for every task to close.", metavar="S")] = None
    no_validate: Annotated[bool, arg("Land results without running [workspace] validate.")] = False
    off: Annotated[bool, arg("Turn the autopilot off. Workers keep running, and the current step finishes.")] = False


@mutation(
    Request,
    DriveResult,
    OPERATOR,
    columns={"preflight": ("check", "status", "message")},
    settle=lambda ctx, request: None,
    examples=[
        "rostra run drive -x",
        "rostra run drive --coding-agent codex --wait 3600 -x",
        "rostra run drive --branch night --at 22:00 -x",
        "rostra run drive --on night -x",
        "rostra run drive --off -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[DriveResult]:
    """Turn on the autopilot, which spawns workers for ready tasks, then validates, lands and closes their work.

    A worker's own failure, such as a failed check, uses one of the task's attempts. When none is left, the task is
    parked. The dry run checks trust, logins, the target, sandboxes and budgets, and names what would stall.
    With --wait the exit code is 0 once all are closed, 5 if the rest needs a person, and 7 on timeout.
    """
    if (run := runs.current(ctx)) is None:
        raise NotFound("run_not_found", "This project has no tasks to drive. Add some: `rostra task import FILE -x`.")
    return (
        _plan_turn_off(ctx, run, request)
        if request.off
        else _plan_turn_on(ctx, run_opening.require_active_run(ctx, run.id), request)
    )


def _plan_turn_on(ctx: Context, run: Run, request: Request) -> Plan[DriveResult]:
    role, work, now = spawning.get_role(run, request.role), run_snapshot.take_snapshot(ctx, run), time.time()
    if role.permissions == "read-only" or not has_capability(role.capabilities, "assignment:finish"):
        raise Refused("role_unfit", f"The role {request.role} cannot do and finish a task. Choose another with --role.")
    if request.coding_agent:
        spawning.require_backend(request.role, role, ctx.backend(request.coding_agent).name)
    checked_projects = [] if request.no_validate else sorted({task.project for task in work.tasks.values()})
    for project in checked_projects:
        steps.require_validate(ctx, project)
    within, settings, before = runs.projects(ctx, run.id), runs.policy(run).drive, DRIVES.get(ctx.store, run.id)
    target_branch.warn_if_on_other_branch(ctx, within)
    starts_at = now if request.at is None else max(now, nights.parse_start(request.at))
    is_new_night = request.at is not None or bool(work.tasks and before and before.state in ("done", "scheduled"))
    has_not_begun = bool(before and before.state == "scheduled")
    branches = _choose_branches(ctx, within, request.branch, settings.land, keep=has_not_begun or not is_new_night)
    drive = Drive(
        run_id=run.id,
        project=run.project,
        socket=ctx.socket,
        state="scheduled" if starts_at > now else "driving" if work.tasks else "done",
        since=now,
        started_at=starts_at,
        backend=request.coding_agent,
        role=request.role,
        validate=not request.no_validate,
        places=list(dict.fromkeys(request.on)),
    )
    ctx.check_places = drive.places
    unfinished = TASKS.select(ctx.store, f"run_id = ? AND {UNFINISHED}", run.id)
    checks = preflight.run_checks(ctx, drive, runs.policy(run), unfinished, on_branch=any(branches.values()))
    checks += stalls.find_stalls(ctx, run, work, is_new_night=is_new_night)
    # A real run leaves the target's check to the autopilot, so that the terminal is free at once.
    if ctx.dry_run:
        checks += preflight.check_targets(ctx, run.id, checked_projects)
    preview = DriveResult(**waiting.result_fields(ctx, drive), preflight=checks)
    left = format_count(sum(not task.parked for task in work.tasks.values()), "unfinished task")
    left += f" and {count} parked" if (count := sum(task.parked for task in work.tasks.values())) else ""
    when = f" at {format_moment(starts_at)}" if starts_at > now else ""

    def execute() -> DriveResult:
        if drive.is_set:
            verb_runner.save_environment(ctx, run.id)
        last = report.freeze_report(ctx, run) if is_new_night and drive.on else None
        for project in within:
            if branch := branches[project.root]:
                night_branch.open_worktree(ctx, project, branch)
        with ctx.store.transaction():
            if last:
                nights.end_night(ctx, run.id, last)
            for project in within:
                night_branch.switch_to(ctx, project, branches[project.root])
            run_changes.set_awaits_approval(ctx, run, False)
            drives.turn_on(ctx, drive)
        if request.wait is not None or not drive.is_set:
            return waiting.wait_until_done(ctx, run.id, request.wait or 0)
        message = f"The autopilot {f'starts{when}' if when else 'is on'}, with {left} for {targets}."
        message += " Watch it in `rostra map`."
        return replace(preview, reason_code="drive_started", next_action="observe_run", message=message)

    checked = "with no check" if request.no_validate else "once it passes `validate`"
    names = {branches[each.root] or each.based_on or each.target for each in within}
    targets = ", ".join(sorted(filter(None, names))) or "its target"
    land = f"land each result on {targets}"
    if settings.land == "pr":
        land = f"push each result and {'merge its' if settings.merge else 'open a'} pull request into {targets}"
    on = f" on {', '.join(drive.places)}" if drive.places else ""
    return Plan(f"start driving{when} with {left}: spawn workers{on} as needed, and {land} {checked}", preview, execute)


def _choose_branches(
    ctx: Context, within: list[Project], asked: str | None, land: str, *, keep: bool
) -> dict[str, str | None]:
    """Return each project's own branch for the night.

    One that it has stays until another is `asked`. A discarded one stays only with `keep`.
    """
    chosen = {each.root: asked or (each.target if each.based_on else None) for each in within}
    for night, fate in night_branch.read_fates(ctx, within[0].run_id):
        is_chosen = night.branch == chosen.get(night.project)
        if fate == "discarded" and is_chosen and not (asked or keep):
            remedy = f"Give --branch with a new name, or `--branch {night.target}` to land them there directly."
            raise Refused("no_target", f"{night.branch} was discarded, so say where results land.", remedy=remedy)
        if fate != "landed" and not is_chosen:
            what = "was discarded" if fate == "discarded" else "has not landed"
            ctx.warnings["night_not_landed"] = f"{night.branch} {what}, so new workers will lack its results."
        elif fate == "discarded":
            ctx.warnings["night_not_landed"] = f"{night.branch} was discarded, and comes back with its results."
    if all(chosen[each.root] in (None, each.based_on or each.target) for each in within):
        return dict.fromkeys(chosen)
    if land == "pr":
        cause = 'A branch for the night collects the results here, so it does not go with land = "pr".'
        raise Usage("invalid_arguments", cause, remedy="--branch with the target's own name turns it off.")
    for project in within:
        if branch := chosen[project.root]:
            night_branch.check_branch(ctx, project, branch)
    return chosen


def _plan_turn_off(ctx: Context, run: Run, request: Request) -> Plan[DriveResult]:
    if request != Request(off=True):
        raise Usage("invalid_arguments", "--off takes no other option.")
    never = Drive(run_id=run.id, project=run.project, socket="", state="off", since=run.created_at, started_at=0)
    drive = DRIVES.get(ctx.store, run.id) or never
    preview = DriveResult(
        **waiting.result_fields(ctx, replace(drive, state="off", obstacles=[]) if drive.is_set else drive)
    )

    def execute() -> DriveResult:
        if not drives.save_state(ctx, DRIVES.get(ctx.store, run.id) or drive, "off", []):
            return replace(preview, reason_code="drive_already_off", message="The autopilot was not on.")
        verb_runner.delete_files(ctx, run.id)
        return replace(preview, reason_code="drive_stopped", message="The autopilot is off. Its workers go on.")

    return Plan(
        "turn the autopilot off" if drive.is_set else "change nothing, since the autopilot is not on", preview, execute
    )
