"""Records the times in which a run's autopilot stood still, as while the machine slept. They count for nothing."""

import os
import time
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.system.timestamp_files import touch

SHORTEST_SECONDS = 10
Pause = tuple[float, float]


def _locate_heartbeat(ctx: Context, run_id: str) -> str:
    return ctx.path("drives", f"{run_id}.heartbeat")


def read_last_round(ctx: Context, run_id: str) -> float | None:
    """Return when the autopilot last played a round."""
    path = _locate_heartbeat(ctx, run_id)
    return os.path.getmtime(path) if os.path.exists(path) else None


def note_round(ctx: Context, run_id: str) -> None:
    """Note that a round begins, and record a pause if the one before was long ago."""
    last, now = read_last_round(ctx, run_id), time.time()
    if last and now - last > SHORTEST_SECONDS:
        events.record(ctx.store, "drive.paused", run_id=run_id, since=last)
    if not last or abs(now - last) > 1:
        touch(_locate_heartbeat(ctx, run_id))


def forget_rounds(ctx: Context, run_id: str) -> None:
    """Call this when the autopilot ends, since the time until it is next turned on is no pause."""
    Path(_locate_heartbeat(ctx, run_id)).unlink(missing_ok=True)


def list_pauses(ctx: Context, run_id: str) -> list[Pause]:
    sql = "SELECT json_extract(data, '$.since'), at FROM events WHERE kind = 'drive.paused' AND run_id = ? ORDER BY at"
    return [(since, until) for since, until in ctx.store.rows(sql, run_id)]


def count_awake(pauses: list[Pause], start: float, end: float) -> float:
    """Return the seconds between two times, less those of the pauses."""
    return max(0, end - start - sum(max(0, min(end, until) - max(start, since)) for since, until in pauses))
