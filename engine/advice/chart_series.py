"""Computes the time series that the brain's charts show."""

import math
from collections import Counter

from msgspec import Struct

from rostra.engine.accounts import burn_rate, capacity, quota_samples
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry

Point = tuple[float, float]
"""A time and a value."""
POINTS = 120
RATE_SECONDS = 600


class AccountSeries(burn_rate.BurnRate, kw_only=True):
    left: list[Point]
    """Percent left, oldest first."""
    burn: list[Point]
    """Percent used per hour."""
    forecast: list[Point]
    """Percent left at the present rate: from now until it is empty or reset. Empty without a rate."""


class HourCount(Struct):
    at: float
    """The start of the hour."""
    closed: int


def account_series(ctx: Context, burns: list[burn_rate.BurnRate], now: float, hours: int) -> list[AccountSeries]:
    """Return the chart series of each account that has reported anything in the last `hours`."""
    charted = []
    for each in burns:
        history = quota_samples.history(ctx, account_registry.get(ctx, each.backend, each.label), now - hours * 3600)
        if (left := left_over_time(history, each.window_minutes)) or each.capacity:
            figures = {name: getattr(each, name) for name in each.__struct_fields__}
            charted.append(
                AccountSeries(**figures, left=left, burn=burn_over_time(left), forecast=forecast_left(each, now))
            )
    return charted


def left_over_time(history: list[QuotaSample], minutes: int | None) -> list[Point]:
    """Return the percent left over time, for the limit whose window is `minutes` long, or else the tightest.

    The series is thinned to `POINTS` points, and always keeps the newest.
    """
    points = []
    for sample in history:
        used = [
            each.used_pct for each in capacity.current_windows(sample, sample.at) if minutes in (None, each.minutes)
        ]
        if sample.limited or used:
            points.append((sample.at, 0.0 if sample.limited else round(max(0.0, 100 - max(used)), 1)))
    return points[:: -max(1, math.ceil(len(points) / POINTS))][::-1]


def burn_over_time(left: list[Point]) -> list[Point]:
    """Return the percent used per hour at each point, leaving out resets.

    Each rate is measured over at least `RATE_SECONDS`, so that two close reports make no spike.
    """
    found: list[Point] = []
    earlier: list[Point] = []
    for at, value in left:
        if earlier and value <= earlier[-1][1] + burn_rate.JITTER_PCT:
            then, was = next((point for point in reversed(earlier) if point[0] <= at - RATE_SECONDS), earlier[0])
            found.append((at, round(max(0.0, was - value) * 3600 / max(at - then, RATE_SECONDS), 2)))
        else:
            earlier = []
        earlier.append((at, value))
    return found


def forecast_left(account: burn_rate.BurnRate, now: float) -> list[Point]:
    """Return the percent left now and when the account runs out or resets, at the present rate."""
    if not account.seconds_to_empty or account.left_pct is None:
        return []
    seconds = min(account.seconds_to_empty, max(0.0, (account.resets_at or math.inf) - now))
    last = account.left_pct * (1 - seconds / account.seconds_to_empty)
    return [(now, account.left_pct), (now + seconds, round(last, 1))]


def closed_per_hour(ctx: Context, run_id: str | None, now: float, hours: int) -> list[HourCount]:
    """Count the tasks closed in each hour, oldest first. The last entry is the current hour."""
    first = int(now // 3600) - hours + 1
    sql = "SELECT closed_at FROM tasks WHERE run_id = ? AND state = 'closed' AND closed_at >= ?"
    closed = Counter(int(at // 3600) for (at,) in ctx.store.rows(sql, run_id, first * 3600))
    return [HourCount(hour * 3600.0, closed[hour]) for hour in range(first, first + hours)]
