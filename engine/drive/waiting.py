"""Builds the receipt of `run drive`, and waits for the autopilot to stop."""

import time
from typing import Any

from msgspec.structs import asdict

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.verb import Result
from rostra.engine.drive import view
from rostra.engine.drive.preflight import Check
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.work.result import outgoing
from rostra.engine.work.run import runs
from rostra.engine.work.run.drives import DRIVES, Drive, DriveState
from rostra.engine.workspace import remotes

NAMED_OBSTACLES = 5


class DriveResult(Result, kw_only=True):
    run_id: str
    state: DriveState
    since: float
    summary: str
    coding_agent: str | None
    counts: dict[str, int]
    parked: list[str]
    obstacles: list[view.ObstacleView]
    starts_at: float | None = None
    preflight: list[Check] = []
    """What was checked before turning it on. Only a dry run checks the target here."""


def result_fields(ctx: Context, drive: Drive) -> dict[str, Any]:
    return asdict(view.describe_drive(ctx, drive))


def wait_until_done(ctx: Context, run_id: str, seconds: float) -> DriveResult:
    """Wait until every task is closed, and raise if the autopilot is off or stuck, or time runs out.

    It also starts a new supervisor if the last one was killed.
    """
    deadline = time.time() + seconds
    while True:
        supervisor_control.ensure(ctx)
        drive = DRIVES.get(ctx.store, run_id)
        assert drive
        now = result_fields(ctx, drive)
        if drive.state == "done":
            ask = not outgoing.lands_by_pull_request(ctx, run_id)
            for project in runs.projects(ctx, run_id):
                remotes.warn_if_behind(ctx, project.root, project.target, ask=ask)
            return DriveResult(**now, reason_code="all_closed", message=f"Done: {now['summary']}.")
        said = list(dict.fromkeys(each.message for each in drive.obstacles))
        why = " ".join(said[:NAMED_OBSTACLES] + (["There is more."] if said[NAMED_OBSTACLES:] else []))
        if drive.state == "off":
            raise Refused(
                "drive_off", f"The autopilot was turned off, with {now['summary']}.", next_action="none", **now
            )
        if drive.state == "stuck" and not any((each.clears_at or deadline) < deadline for each in drive.obstacles):
            message = f"{now['summary']}, and the rest needs a person. {why} See `rostra brain`."
            raise Refused("needs_person", message, next_action="inspect_obstacles", **now)
        if time.time() >= deadline:
            message = f"{now['summary']} after {seconds:g} s. The autopilot goes on. {why}".strip()
            raise Unavailable("wait_timeout", message, **now)
        ctx.progress(now["summary"])
        time.sleep(0.5)
