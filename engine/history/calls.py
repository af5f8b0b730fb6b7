"""Store each call to a model once, and share a vendor's running totals among the calls that they cover."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from sqlite3 import Row

import msgspec
from msgspec.structs import astuple, replace

from rostra.engine.backends.history import ModelCall, RunningTotal, Tokens
from rostra.engine.history.index import Index

MADE, COPIED, UNRECORDED, UNCOUNTED = 0, 1, 2, 3
Counts = tuple[int, ...]
"""Input, output, cache read and cache write."""
_WEIGHTS = (1, 5, 0.1, 1.25)
"""The usual ratio of the prices. It only divides a total among its calls, and never changes the total."""
_ADD = f"""INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
           conversation = excluded.conversation, at = min(at, excluded.at), output = max(output, excluded.output),
           input = max(input, excluded.input), cache_read = max(cache_read, excluded.cache_read),
           model = excluded.model, usd = coalesce(excluded.usd, usd), origin = excluded.origin
           WHERE excluded.origin != {COPIED}"""


def _hash(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest(), signed=True)


def add(index: Index, backend: str, conversation: int, calls: list[ModelCall], totals: list[RunningTotal]) -> None:
    """Store calls and totals. A call belongs to the conversation that made it, whichever copy is read first."""
    rows = (
        (_hash(f"{backend} {key}"), conversation, c.at, c.model, *astuple(c.tokens), c.usd, c.copied)
        for key, c in {call.key: call for call in calls if 0 < call.at < 2**33}.items()
    )
    index.change_many(_ADD, rows)
    for total in totals:
        if not total.model:
            index.change("DELETE FROM totals WHERE conversation = ? AND model = ''", conversation)
        sql = "INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?)"
        index.change(sql, conversation, total.model, total.at, msgspec.json.encode(total).decode())
    if calls or totals:
        index.change(
            """UPDATE conversations SET unsettled = 1
               WHERE (id = ?1 OR ?2 AND forked_from = (SELECT session_id FROM conversations WHERE id = ?1))
               AND EXISTS (SELECT 1 FROM totals WHERE conversation = conversations.id)""",
            conversation,
            bool(totals),
        )


def add_uncounted(index: Index, backend: str, conversation: int, calls: list[ModelCall]) -> None:
    """Store calls whose tokens are unknown. Each makes a sum partial, until a total of the vendor's covers it."""
    sql = f"INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0, NULL, {UNCOUNTED})"
    index.change_many(sql, ((_hash(f"{backend} {c.key}"), conversation, c.at, c.model) for c in calls))
    if calls:
        _mark_covered(index, conversation)


def _mark_covered(index: Index, conversation: int) -> None:
    sql = """UPDATE calls SET usd = 0 WHERE conversation = ?1 AND origin = ?2
             AND at <= (SELECT max(at) FROM totals WHERE conversation = ?1)"""
    index.change(sql, conversation, UNCOUNTED)


def add_live_total(index: Index, backend: str, session_id: str, total: RunningTotal) -> None:
    """Store what a running agent reported, unless that is known."""
    conversation = index.value("SELECT id FROM conversations WHERE session_id = ? AND backend = ?", session_id, backend)
    sql = "SELECT 1 FROM totals WHERE conversation = ? AND model = '' AND at = ?"
    if conversation and not index.value(sql, conversation, total.at):
        with index.transaction():
            add(index, backend, conversation, [], [total])


def share_totals(index: Index) -> None:
    """Give the calls of each changed conversation their part of the vendor's totals."""
    while due := index.rows("SELECT id, backend, forked_from FROM conversations WHERE unsettled LIMIT 200"):
        with index.transaction():
            for conversation, backend, forked_from in due:
                sql = "SELECT id FROM conversations WHERE session_id = ? AND backend = ?"
                _share_totals_of(index, conversation, index.value(sql, forked_from, backend))
                index.change("UPDATE conversations SET unsettled = 0 WHERE id = ?", conversation)


def _read_totals(index: Index, conversation: int | None) -> list[RunningTotal]:
    rows = index.rows("SELECT total FROM totals WHERE conversation = ? ORDER BY at", conversation)
    return [msgspec.json.decode(row[0], type=RunningTotal) for row in rows]


def _name_family(model: str) -> str:
    """Return what a model's alias, its dated id and its ids at Bedrock and Vertex have in common."""
    return re.sub(r"^.*(/|anthropic\.)|([-@]\d{8})?(-v\d+(:\d+)?|-latest|-0)?( \(.*)?$", "", model)


def _merge_totals(totals: list[RunningTotal], group: Callable[[str], str]) -> list[tuple[str, RunningTotal]]:
    """Return the totals that name a model, each with its group. Those of one group and time become one."""
    merged: dict[tuple[str, float], RunningTotal] = {}
    for total in (each for each in totals if each.model):
        if other := merged.get(key := (group(total.model), total.at)):
            tokens = Tokens(*map(sum, zip(astuple(other.tokens), astuple(total.tokens), strict=True)))
            total = replace(max(total, other, key=lambda each: each.usd), usd=total.usd + other.usd, tokens=tokens)
        merged[key] = total
    return [(name, total) for (name, _), total in merged.items()]


def _share_totals_of(index: Index, conversation: int, parent: int | None) -> None:
    index.change("DELETE FROM calls WHERE conversation = ? AND origin = ?", conversation, UNRECORDED)
    _mark_covered(index, conversation)
    sql = """SELECT id, at, model, input, output, cache_read, cache_write + cache_write_1h FROM calls
             WHERE conversation = ? AND origin = ? ORDER BY at"""
    calls, totals = index.rows(sql, conversation, MADE), _read_totals(index, conversation)
    # A total has the name that was asked for, and a call the one that answered. Behind a gateway the two may have
    # nothing in common, so all that find no partner form one group.
    ended = max((each.at for each in totals if each.model), default=0)
    answered = {_name_family(call["model"]): call["model"] for call in calls if call["at"] <= ended}
    asked = {_name_family(each.model) for each in totals}

    @cache
    def group(model: str) -> str:
        family = _name_family(model)
        return family if answered.keys() <= asked or (family in asked and family in answered) else ""

    began = min([totals[0].at, *(call["at"] for call in calls[:1])])
    inherited = {name: each for name, each in _merge_totals(_read_totals(index, parent), group) if each.at <= began}
    last: dict[str, RunningTotal] = {}
    for name, total in _merge_totals(totals, group):
        before = last.get(name) or (inherited.get(name) if total.inherited else None)
        start = last[name].at if name in last else 0
        covered = [call for call in calls if group(call["model"]) == name and start < call["at"] <= total.at]
        if before is None and total.inherited and not inherited:
            # What the parent had spent is unknown, so the total gives only a rate.
            _share(index, covered, total.usd, _weigh(_counts_of(total)))
        else:
            _share_increase(index, conversation, covered, replace(total, model=answered.get(name, total.model)), before)
        last[name] = total
    if live := next((each for each in totals if not each.model), None):
        start = max([live.since, *(each.at for each in last.values())])
        covered = [call for call in calls if start < call["at"] <= live.at]
        earlier = sum(each.usd for each in (last or inherited).values())
        if live.usd != earlier:
            usd = live.usd - earlier if live.usd > earlier else live.usd
            _share(index, covered, usd, sum(_weigh(call[3:]) for call in covered))


def _share_increase(
    index: Index, conversation: int, covered: list[Row], total: RunningTotal, before: RunningTotal | None
) -> None:
    """Share what a total has gained since the one before it."""
    usd, counts = total.usd, _counts_of(total)
    if before and min(gained := _subtract(counts, _counts_of(before))) >= 0:
        usd, counts = usd - before.usd, gained
    # An agent that was killed wrote no total, and the next one does not count its calls.
    rest, counted = counts, []
    for call in reversed(covered):
        if min(less := _subtract(rest, call[3:])) < 0:
            break
        rest = less
        counted.append(call)
    if len(counted) < len(covered):
        # Those that its status line never priced get this total's rate.
        sql = "SELECT id FROM calls WHERE conversation = ? AND usd IS NULL"
        unpriced = {row[0] for row in index.rows(sql, conversation)}
        counted += [call for call in covered[: len(covered) - len(counted)] if call["id"] in unpriced]
    elif any(rest):
        # Titles, suggestions and compaction are paid for, and are not in the record.
        key, part = _hash(f"{conversation} {total.model} {total.at}"), usd * _weigh(rest) / _weigh(counts)
        index.change(_ADD, key, conversation, total.at, total.model, *rest, 0, part, UNRECORDED)
    _share(index, counted, usd, _weigh(counts))


def _share(index: Index, calls: list[Row], usd: float, weight: float) -> None:
    if weight > 0 and usd > 0:
        rows = ((usd * _weigh(call[3:]) / weight, call["id"]) for call in calls)
        index.change_many("UPDATE calls SET usd = ? WHERE id = ?", rows)


def _counts_of(total: RunningTotal) -> Counts:
    tokens = total.tokens
    return tokens.input, tokens.output, tokens.cache_read, tokens.cache_write + tokens.cache_write_1h


def _subtract(counts: Counts, other: Counts) -> Counts:
    return tuple(a - b for a, b in zip(counts, other, strict=True))


def _weigh(counts: Counts) -> float:
    return sum(weight * count for weight, count in zip(_WEIGHTS, counts, strict=True))
