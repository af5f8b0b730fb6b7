"""What conversations have used and cost, in total and grouped."""

from collections import defaultdict
from itertools import pairwise
from sqlite3 import Row
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.history import member_sessions
from rostra.engine.history.calls import UNCOUNTED
from rostra.engine.history.index import Index, open_index
from rostra.engine.history.member_sessions import MEMBER_SESSIONS, MemberSession
from rostra.engine.history.prices import PriceList

Grouping = Literal["day", "project", "backend", "model", "member", "task", "run"]
Owner = Literal["member_id", "task_id", "run_id"]
_DAY = "date(calls.at, 'unixepoch', 'localtime')"
_SIZE = "input + cache_read + cache_write + cache_write_1h"
_KEYS = {"day": _DAY, "project": "project", "backend": "backend", "model": "model"}
_OWNERS: dict[str, Owner] = {"member": "member_id", "task": "task_id", "run": "run_id"}


class Spending(Struct, kw_only=True):
    tokens: int = 0
    input_tokens: int = 0
    """The input that was neither read from the cache nor written to it."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    usd: float | None = 0.0
    """The cost of the calls that have a price. It is null if there are calls and none has one."""
    partial: bool = False
    """Whether some calls have no price or no count, so that `usd` is too low."""
    unpriced_models: list[str] = []
    uncounted_calls: int = 0
    """The calls that were made, but whose tokens the agent has not recorded."""

    def add(self, other: "Spending") -> None:
        known = [each.usd for each in (self, other) if each.usd is not None and each.tokens]
        self.unpriced_models = sorted({*self.unpriced_models, *other.unpriced_models})
        self.uncounted_calls += other.uncounted_calls
        self.partial = bool(self.unpriced_models or self.uncounted_calls)
        self.usd = sum(known) if known or not self.unpriced_models else None
        for name in ("tokens", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"):
            setattr(self, name, getattr(self, name) + getattr(other, name))


class Scope(NamedTuple):
    """Which calls count."""

    since: float = 0
    project: str | None = None
    backend: str | None = None
    owner: tuple[Owner, str] | None = None


def of_member(ctx: Context, member_id: str) -> Spending:
    """Return what a member has spent up to its last finished turn, even if it has been deleted."""
    return add_up(split(ctx, ("member_id", member_id), "backend"))


def of_task(ctx: Context, task_id: str) -> Spending:
    """Return what all of a task's workers and reviewers have spent, up to their last finished turns."""
    return add_up(split(ctx, ("task_id", task_id), "backend"))


def split(ctx: Context, owner: tuple[Owner, str], by: Grouping, since: float = 0) -> dict[str | None, Spending]:
    """Read the conversations of a member, task or run to their ends, and return their spending in groups."""
    if not (stays := list_stays(ctx, owner)):
        return {}
    with open_index(ctx) as index:
        member_sessions.catch_up(ctx, index, stays)
        return group(ctx, index, by, Scope(since, owner=owner))


def list_stays(ctx: Context, owner: tuple[Owner, str]) -> list[MemberSession]:
    return MEMBER_SESSIONS.select(ctx.store, f"{owner[0]} = ? ORDER BY rowid", owner[1])


def add_up(groups: dict[str | None, Spending]) -> Spending:
    total = Spending()
    for each in groups.values():
        total.add(each)
    return total


def group(ctx: Context, index: Index, by: Grouping, scope: Scope) -> dict[str | None, Spending]:
    """Return the indexed spending by day, by name or by id. What belongs to no member, task or run is under None."""
    source, key = "calls JOIN conversations ON conversations.id = calls.conversation", _KEYS.get(by, "stays.key")
    if by in _OWNERS or scope.owner:
        _load_stays(ctx, index, _OWNERS.get(by, "member_id"), scope.owner)
        during = "stays.conversation = calls.conversation AND calls.at >= stays.since AND calls.at < stays.until"
        source = f"stays CROSS JOIN {source} WHERE {during}" if scope.owner else f"{source} LEFT JOIN stays ON {during}"
    narrowed: dict[str, Any] = {"calls.at >=": scope.since, "project =": scope.project, "backend =": scope.backend}
    conditions = "".join(f" AND {test} ?" for test, value in narrowed.items() if value)
    prices = PriceList(ctx, index)

    def add_up_calls(size: str) -> list[Row]:
        # Calls that the vendor priced need neither their day nor their size.
        sql = f"""SELECT {key}, model, iif(usd IS NULL, {_DAY}, NULL) AS day, iif(usd IS NULL, {size}, NULL) AS step,
                  min({_SIZE}) AS least, max({_SIZE}) AS most, sum(origin = {UNCOUNTED} AND usd IS NULL), sum(usd),
                  sum(input), sum(output), sum(cache_read), sum(cache_write), sum(cache_write_1h)
                  FROM {source} {"" if scope.owner else "WHERE 1"}{conditions} GROUP BY 1, 2, 3, 4"""
        return index.rows(sql, *filter(None, narrowed.values()))

    def crosses_tier(row: Row) -> bool:
        least, most = (prices.find_rates(row["model"], row["day"], row[end]) for end in ("least", "most"))
        return least != most

    # Prompts of a like size are summed, unless a price changes between them. Most change at a multiple of 8,000.
    rows = add_up_calls(step := f"({_SIZE} - 1) / 8000")
    if crossing := {str(row["step"]) for row in rows if row["day"] and crosses_tier(row)}:
        rows = add_up_calls(f"iif({step} IN ({', '.join(crossing)}), -({_SIZE}), {step})")
    groups: dict[str | None, Spending] = defaultdict(Spending)
    for name, model, day, _, size, _, uncounted, usd, *counts in rows:
        if uncounted:
            groups[name].add(Spending(uncounted_calls=uncounted))
        if not any(counts):
            continue
        if usd is None and (rates := prices.find_rates(model, day, size)):
            usd = sum(rate * count for rate, count in zip(rates, counts, strict=True)) / 1e6
        part = Spending(
            tokens=sum(counts),
            input_tokens=counts[0],
            output_tokens=counts[1],
            cache_read_tokens=counts[2],
            cache_write_tokens=counts[3] + counts[4],
            usd=usd,
            unpriced_models=[model] if usd is None else [],
        )
        groups[name].add(part)
    return dict(groups)


def _load_stays(ctx: Context, index: Index, key: Owner, owner: tuple[Owner, str] | None) -> None:
    """Put the members' stays in a temporary table, each with the time at which the next one began."""
    where = f"session_id IN (SELECT session_id FROM member_sessions WHERE {owner[0]} = ?)" if owner else "1"
    order = "ORDER BY backend, session_id, since, rowid"
    stays = MEMBER_SESSIONS.select(ctx.store, f"{where} {order}", *(owner[1:] if owner else ()))
    rows = []
    for stay, after in pairwise([*stays, None]):
        if stay and (owner is None or getattr(stay, owner[0]) == owner[1]):
            follows = after and (after.backend, after.session_id) == (stay.backend, stay.session_id)
            until = after.since if after and follows else float("inf")
            rows.append((stay.since, until, getattr(stay, key), stay.session_id, stay.backend))
    index.change("CREATE TEMP TABLE IF NOT EXISTS stays (conversation INTEGER, since REAL, until REAL, key TEXT)")
    index.change("CREATE INDEX IF NOT EXISTS temp.stays_by_conversation ON stays (conversation)")
    index.change("DELETE FROM stays")
    sql = "INSERT INTO stays SELECT id, ?, ?, ? FROM conversations WHERE session_id = ? AND backend = ?"
    index.change_many(sql, rows)
