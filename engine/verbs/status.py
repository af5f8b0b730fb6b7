from msgspec.structs import asdict, replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.fleet import freshness
from rostra.engine.fleet import view as fleet_view
from rostra.engine.fleet.members import LIVE
from rostra.engine.mail import sending
from rostra.engine.system.text import format_count
from rostra.engine.work.run import run_opening, run_view, runs
from rostra.engine.work.spawn import spawn_limits
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import TASKS


class Status(Result, kw_only=True):
    project: str
    run_id: str | None = None
    state: str | None = None
    target: str | None = None
    fingerprint: str | None = None
    lead: str | None = None
    roots: list[str] = []
    task_counts: dict[str, int] = {}
    ready: int = 0
    parked: int = 0
    limits: dict[str, int] = {}
    slots_used: int = 0
    spawned: int = 0
    """How many spawns count against the limit `per_run`."""
    unread: int
    """The number of the operator's unread messages."""
    supervisor_pid: int | None
    members: list[fleet_view.MemberView]


@query(
    Nothing,
    Status,
    OPERATOR,
    columns={"members": ("name", "role", "backend", "state", "state_since", "pane_id", "branch")},
    examples=["rostra status"],
)
def verb(ctx: Context, request: Nothing) -> Status:
    """Show this project's run: its tasks, its limits and its running members."""
    run, supervisor = run_opening.find_current_run(ctx), supervisor_control.find_running(ctx)
    where = f"(run_id = ? OR (run_id IS NULL AND project = ?)) AND {LIVE}"
    alive = fleet_view.list_members(ctx, freshness.refresh(ctx), where, run and run.id, ctx.project)
    unread = sending.count_unread(ctx.store, None)
    status = Status(project=ctx.project, unread=unread, supervisor_pid=supervisor and supervisor.pid, members=alive)
    if run is None:
        return replace(status, message=run_view.NO_RUN)
    seen, most, used = run_view.describe_run(ctx, run), runs.policy(run).limits, spawn_limits.slots_used(ctx, run.id)
    ready = TASKS.count(ctx.store, f"run_id = ? AND {tasks.READY}", run.id)
    parked = TASKS.count(ctx.store, f"run_id = ? AND {tasks.UNFINISHED} AND parked", run.id)
    lines = [
        f"The run {run.id} in {run.project} is {run.state}."
        + (f" Results land on {seen.target}." if seen.target else ""),
        f"Tasks: {seen.tasks}. Ready: {ready}. Parked: {parked}. Slots: {used} of {most.concurrent}.",
        f"You have {format_count(unread, 'unread message')}: `rostra inbox`." if unread else "",
    ]
    return replace(
        status,
        run_id=run.id,
        state=run.state,
        target=seen.target,
        fingerprint=run.fingerprint,
        lead=next((member.name for member in alive if member.id == run.lead_id), None),
        roots=seen.roots,
        task_counts=seen.task_counts,
        ready=ready,
        parked=parked,
        limits=asdict(most),
        slots_used=used,
        spawned=spawn_limits.count_spawns(ctx, run.id),
        message="\n".join(lines).strip(),
    )
