"""Estimate how fast an account is being used up, and when it will be empty at that rate."""

import time

from msgspec import Struct

from rostra.engine.accounts import capacity, quota_samples
from rostra.engine.accounts.capacity import Level
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.backends.values import Window
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry

JITTER_PCT = 2
"""The largest drop in usage that does not count as a reset. Members report out of step."""


class BurnRate(Struct, kw_only=True):
    backend: str
    label: str
    capacity: Level | None = None
    window_minutes: int | None = None
    """The limit that the other figures are about: the one that runs out first."""
    left_pct: float | None = None
    pct_per_hour: float | None = None
    seconds_to_empty: int | None = None
    resets_at: float | None = None
    resets_first: bool | None = None
    """Whether the limit is reset before it would be reached."""
    span_seconds: int | None = None
    """How long the rate was measured over."""
    age_seconds: int | None = None


def for_all_accounts(ctx: Context, backend: str | None = None) -> list[BurnRate]:
    return [for_account(ctx, each) for each in capacity.of_all_accounts(ctx, backend)]


def for_account(ctx: Context, left: capacity.Capacity) -> BurnRate:
    now, account = time.time(), account_registry.get(ctx, left.backend, left.label)
    return forecast(left, quota_samples.history(ctx, account, now - 60 * ctx.config.accounts.burn_minutes), now)


def forecast(left: capacity.Capacity, recent: list[QuotaSample], now: float) -> BurnRate:
    """Estimate the burn rate from recent samples, for the limit that runs out first."""
    burns = [_forecast_window(left, window, recent, now) for window in left.windows]
    unknown = BurnRate(backend=left.backend, label=left.label, capacity=left.capacity, age_seconds=left.age_seconds)
    burn = min(burns, key=_urgency_key, default=unknown)
    if left.capacity == "EMPTY":
        burn.left_pct, burn.seconds_to_empty, burn.resets_at, burn.resets_first = 0.0, 0, left.limited_until, False
    return burn


def _urgency_key(burn: BurnRate) -> tuple[bool, bool, int, float]:
    return burn.seconds_to_empty is None, bool(burn.resets_first), burn.seconds_to_empty or 0, burn.left_pct or 0


def _forecast_window(left: capacity.Capacity, window: Window, recent: list[QuotaSample], now: float) -> BurnRate:
    burn = BurnRate(
        backend=left.backend,
        label=left.label,
        capacity=left.capacity,
        window_minutes=window.minutes,
        left_pct=round(max(0.0, 100 - window.used_pct), 1),
        resets_at=window.resets_at,
        age_seconds=left.age_seconds,
    )
    points: list[tuple[float, float]] = []
    for sample in recent:
        for each in capacity.current_windows(sample, now):
            if each.minutes == window.minutes:
                reset = points and each.used_pct < points[-1][1] - JITTER_PCT
                points = [*([] if reset else points), (sample.at, each.used_pct)]
    if len(points) > 1 and (span := now - points[0][0]) > 0:
        # Up to now rather than to the last sample, so that the rate of a fleet at rest falls.
        rate = max(0.0, points[-1][1] - points[0][1]) / span
        burn.pct_per_hour, burn.span_seconds = round(rate * 3600, 2), round(span)
        if rate:
            burn.seconds_to_empty = round((burn.left_pct or 0) / rate)
            burn.resets_first = window.resets_at < now + burn.seconds_to_empty if window.resets_at else None
    return burn
