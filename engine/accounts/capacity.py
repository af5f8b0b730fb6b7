"""Work out how much quota each account has left. An unknown figure is None, never a guess."""

import time
from collections import Counter
from typing import Literal

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.accounts import quota_samples
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.backends.values import Window
from rostra.engine.config.schema import Accounts as Settings
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.fleet.account_registry import Account
from rostra.engine.fleet.members import LIVE

Level = Literal["HIGH", "MED", "LOW", "EMPTY"]
WEEK_MINUTES = 7 * 24 * 60
UNDATED_LIMIT_SECONDS = 15 * 60
"""How long a limit without a reset time counts once no member shows it."""


class Capacity(Struct, kw_only=True):
    backend: str
    label: str
    chosen: bool = False
    """Whether new launches get this account."""
    capacity: Level | None = None
    left_pct: float | None = None
    """The percentage that is left of the tightest limit."""
    weekly_left_pct: float | None = None
    limited_until: float | None = None
    observed_at: float | None = None
    age_seconds: int | None = None
    members: int = 0
    """The number of members that run on this account."""
    windows: tuple[Window, ...] = ()
    """The quota windows as last reported, without those that have been reset since."""


def of_all_accounts(ctx: Context, backend: str | None = None) -> list[Capacity]:
    """Return every account's capacity, going by the last observation.

    A backend without logins has only its default home.
    """
    names = [ctx.backend(backend).name] if backend else backends.usual_names(ctx.config.backends)
    return [each for name in names for each in _of_backend(ctx, name)]


def of_account(ctx: Context, account: Account) -> Capacity:
    return next(each for each in _of_backend(ctx, account.backend) if each.label == account.label)


def _of_backend(ctx: Context, backend: str) -> list[Capacity]:
    present, chosen, now = (
        quota_samples.reported_now(ctx, backend),
        account_registry.chosen_account(ctx, backend),
        time.time(),
    )
    sql = f"SELECT coalesce(account, ?) FROM members WHERE {LIVE} AND backend = ?"
    unlabelled = None if ctx.backend(backend).logins else account_registry.DEFAULT
    running = Counter(row[0] for row in ctx.store.rows(sql, unlabelled, backend))
    found = []
    for account in account_registry.all_accounts(ctx, backend):
        mine = [each for each in present if each.home == account.home]
        stored = (quota_samples.newest(ctx, backend, account.home, limited=limited) for limited in (False, True))
        capacity = Capacity(
            backend=backend, label=account.label, chosen=account == chosen, members=running[account.label]
        )
        found.append(fill_in_figures(capacity, mine, [each for each in stored if each], ctx.config.accounts, now))
    return found


def fill_in_figures(
    capacity: Capacity, present: list[QuotaSample], stored: list[QuotaSample], settings: Settings, now: float
) -> Capacity:
    """Fill in `capacity` from the samples that members report now and from the stored ones."""
    figure = max((each for each in (*present, *stored) if not each.limited), key=lambda each: each.at, default=None)
    if figure and (windows := current_windows(figure, now)):
        left = min(_percent_left(window) for window in windows)
        capacity.windows, capacity.left_pct, capacity.observed_at = windows, left, figure.at
        capacity.weekly_left_pct = next((_percent_left(each) for each in windows if each.minutes == WEEK_MINUTES), None)
        capacity.limited_until = (
            max((each.resets_at or 0 for each in windows if not _percent_left(each)), default=0) or None
        )
        steps: tuple[tuple[Level, float], ...] = (("HIGH", settings.high_pct), ("MED", settings.low_pct), ("LOW", 0))
        capacity.capacity = next(level for level, least in steps if left >= least) if left else "EMPTY"
    # A limit that no member shows any more holds until its reset, or until the account has answered again.
    limits = [each for each in present if each.limited] + [
        each
        for each in stored
        if each.limited
        and now < (each.limited_until or each.at + UNDATED_LIMIT_SECONDS)
        and not (figure and figure.at > each.at)
    ]
    if limits:
        capacity.capacity, capacity.left_pct = "EMPTY", 0.0
        capacity.observed_at = max(each.at for each in limits)
        capacity.limited_until = max(each.limited_until or 0 for each in limits) or capacity.limited_until
    if capacity.observed_at is not None:
        capacity.age_seconds = max(0, round(now - capacity.observed_at))
    return capacity


def current_windows(sample: QuotaSample, now: float) -> tuple[Window, ...]:
    """Return the sample's windows that have not been reset. How much of a new window is used is unknown."""
    return tuple(each for each in sample.windows if now < (each.resets_at or sample.at + 60 * each.minutes))


def _percent_left(window: Window) -> float:
    return round(min(100.0, max(0.0, 100.0 - window.used_pct)), 1)


def health_key(capacity: Capacity) -> tuple[int, float, float]:
    """Return a sort key that is greater for a healthier account. An unknown account ranks above one known to be low."""
    rank = ["EMPTY", "LOW", None, "MED", "HIGH"].index(capacity.capacity)
    return rank, capacity.left_pct or 0, capacity.weekly_left_pct or 0
