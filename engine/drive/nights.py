"""A run's nights. Each has a report and budgets of its own, and lasts until the next begins."""

import re
import time
from datetime import datetime, timedelta

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Usage
from rostra.engine.store.table import Table


class Night(Struct, kw_only=True):
    """A night that has ended."""

    run_id: str
    number: int
    ended_at: float
    report: str
    """Its report as it was then, in JSON."""


NIGHTS = Table("nights", Night)


def read_current(ctx: Context, run_id: str) -> tuple[int, float]:
    """Return the present night's number, and when it began. The first began with the run."""
    number, ended_at = ctx.store.rows("SELECT max(number), max(ended_at) FROM nights WHERE run_id = ?", run_id)[0]
    return (number or 0) + 1, ended_at or 0


def read_start(ctx: Context, run_id: str) -> float:
    return read_current(ctx, run_id)[1]


def end_night(ctx: Context, run_id: str, report: str) -> None:
    number = read_current(ctx, run_id)[0]
    NIGHTS.insert(ctx.store, Night(run_id=run_id, number=number, ended_at=time.time(), report=report))


def get_ended(ctx: Context, run_id: str, number: int) -> Night:
    if night := NIGHTS.first(ctx.store, "run_id = ? AND number = ?", run_id, number):
        return night
    raise NotFound("night_not_found", f"The run has no night {number}. Its latest is {read_current(ctx, run_id)[0]}.")


def parse_start(text: str) -> float:
    """Return the next time at which the clock shows `text`."""
    if text == "now":
        return time.time()
    if not (found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?", text.strip())):
        raise Usage("invalid_arguments", f"--at takes a time of day, such as 22:00, or `now`, not `{text[:40]}`.")
    now = datetime.now()
    then = now.replace(hour=int(found[1]), minute=int(found[2]), second=int(found[3] or 0), microsecond=0)
    # The minute that is running means at once, and not tomorrow.
    return (then if then > now - timedelta(minutes=1) else then + timedelta(days=1)).timestamp()
