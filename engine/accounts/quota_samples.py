"""Keep the history of what agents report about each account's quota. Taking a sample asks no vendor."""

import time

from msgspec import Struct

from rostra.engine.backends.values import Window
from rostra.engine.context import Context
from rostra.engine.fleet.account_registry import Account
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.store.table import Table
from rostra.engine.system.files import resolve_path

REPEAT_SECONDS = 60
"""The least time between two stored samples with the same figures."""
REPORTING = """(state = 'limited' OR usage LIKE '%"windows"%')"""


class QuotaSample(Struct, frozen=True):
    backend: str
    home: str
    at: float
    windows: tuple[Window, ...] = ()
    limited: bool = False
    """Whether a member hit the limit at that time.

    Such a sample has no windows, as the vendor's figure is often stale then.
    """
    limited_until: float | None = None


SAMPLES = Table("quota_samples", QuotaSample, json=["windows"])
_ONE = "backend = ? AND home = ? AND limited = ?"


def of_member(member: Member) -> list[QuotaSample]:
    home, found = resolve_path(member.home), []
    # A conversation that was moved still holds the figures of the account that it left.
    if member.usage and (quota := member.usage.quota) and quota.at >= member.home_since:
        found.append(QuotaSample(member.backend, home, quota.at, quota.windows))
    if member.state == "limited":
        found.append(
            QuotaSample(member.backend, home, member.state_since, limited=True, limited_until=member.limited_until)
        )
    return found


def reported_now(ctx: Context, backend: str | None = None) -> list[QuotaSample]:
    """Return the samples that members report right now, stored or not, oldest first."""
    reporting = MEMBERS.select(ctx.store, f"{REPORTING} AND backend = coalesce(?, backend)", backend)
    return sorted((sample for member in reporting for sample in of_member(member)), key=lambda sample: sample.at)


def newest(ctx: Context, backend: str, home: str, *, limited: bool) -> QuotaSample | None:
    return SAMPLES.first(ctx.store, f"{_ONE} ORDER BY at DESC", backend, home, limited)


def save_sample(ctx: Context, sample: QuotaSample, *, repeat: bool = False) -> None:
    """Store a sample, unless it is older than the last one or repeats its figures too soon.

    `repeat` allows such a repeat.
    """
    with ctx.store.transaction():
        last = newest(ctx, sample.backend, sample.home, limited=sample.limited)
        if last and last.at == sample.at and last != sample:
            # A status line, or a limit's reset time, may follow the record by a moment.
            SAMPLES.delete(ctx.store, f"{_ONE} AND at = ?", last.backend, last.home, last.limited, last.at)
        elif last and sample.at <= last.at + (0 if repeat or _figures(last) != _figures(sample) else REPEAT_SECONDS):
            return
        SAMPLES.insert(ctx.store, sample)


def _figures(sample: QuotaSample) -> tuple[list[tuple[int, float]], float | None]:
    return [(window.minutes, window.used_pct) for window in sample.windows], sample.limited_until


def history(ctx: Context, account: Account, since: float = 0) -> list[QuotaSample]:
    """Return an account's samples, oldest first, including those that no supervisor has stored yet."""
    stored = SAMPLES.select(ctx.store, "backend = ? AND home = ? AND at >= ?", account.backend, account.home, since)
    fresh = [each for each in reported_now(ctx, account.backend) if each.home == account.home and each.at >= since]
    by_time = {(each.at, each.limited): each for each in (*stored, *fresh)}
    return [by_time[key] for key in sorted(by_time)]


def retention_cutoff(ctx: Context) -> float:
    """Return the time before which samples are dropped."""
    return time.time() - ctx.config.accounts.retention_days * 86400


def prune(ctx: Context) -> None:
    if SAMPLES.first(ctx.store, "at < ?", oldest := retention_cutoff(ctx)):
        SAMPLES.delete(ctx.store, "at < ?", oldest)
