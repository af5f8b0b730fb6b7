"""The autopilot as receipts show it."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.command_line import suggest_command
from rostra.engine.system.text import format_count
from rostra.engine.work.run.drives import Drive, DriveState
from rostra.engine.work.task import tasks


class ObstacleView(Struct, kw_only=True):
    reason_code: str
    message: str
    command: str
    task_id: str | None = None
    member_id: str | None = None


class AutopilotView(Struct, kw_only=True):
    run_id: str
    state: DriveState
    since: float
    summary: str
    coding_agent: str | None
    counts: dict[str, int]
    """The number of the run's tasks in each state."""
    parked: list[str]
    """The ids of the parked tasks."""
    obstacles: list[ObstacleView]
    starts_at: float | None = None
    """While it is `scheduled`."""


def describe_drive(ctx: Context, drive: Drive) -> AutopilotView:
    counts = tasks.count_by_state(ctx, drive.run_id)
    sql = f"SELECT id FROM tasks WHERE run_id = ? AND {tasks.UNFINISHED} AND parked ORDER BY number"
    parked = [row[0] for row in ctx.store.rows(sql, drive.run_id)]
    summary = f"{counts['closed']} of {format_count(sum(counts.values()) - counts['canceled'], 'task')} closed"
    obstacles = [
        ObstacleView(
            reason_code=each.reason_code,
            message=each.message,
            command=suggest_command(ctx.catalog.load(each.verb), each.arguments),
            task_id=each.task_id,
            member_id=each.member_id,
        )
        for each in drive.obstacles
    ]
    return AutopilotView(
        run_id=drive.run_id,
        state=drive.state,
        since=drive.since,
        summary=f"{summary}, {len(parked)} parked" if parked else summary,
        coding_agent=drive.backend,
        counts=counts,
        parked=parked,
        obstacles=obstacles,
        starts_at=drive.started_at if drive.state == "scheduled" else None,
    )
