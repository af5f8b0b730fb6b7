"""Reads a run's events in pages."""

import re
from typing import Annotated, Any

from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.errors import Usage
from rostra.engine.store.events import EVENTS, Event

Cursor = Annotated[str | None, arg("Go on from this `next_cursor`; by default from the start.", metavar="CURSOR")]
COLUMNS = ("seq", "at", "kind", "data")
OF_LIFECYCLE = """run_id = ? AND (kind GLOB 'task.*' OR kind GLOB 'assignment.*' OR kind GLOB 'run.*'
    OR kind IN ('member.created', 'member.adopted', 'member.resumed')
    OR (kind = 'member.state' AND json_extract(data, '$.state') IN ('waiting', 'limited', 'exited', 'lost')))"""


class EventPage(Result, kw_only=True):
    run_id: str | None
    events: list[Event]
    next_cursor: str
    has_more: bool


def parse_cursor(cursor: str | None) -> int:
    if cursor and not re.fullmatch("[0-9]{1,18}", cursor):
        raise Usage("invalid_cursor", f"`{cursor[:80]}` is no cursor. Give the `next_cursor` of an earlier answer.")
    return int(cursor or 0)


def read_page(ctx: Context, run_id: str | None, cursor: str | None, limit: int, where: str, *values: Any) -> EventPage:
    start = parse_cursor(cursor)
    found = EVENTS.select(ctx.store, f"{where} AND seq > ? ORDER BY seq LIMIT ?", *values, start, limit + 1)
    shown = pages.take_items(found[:limit], ctx.page_bytes)
    return EventPage(
        run_id=run_id, events=shown, next_cursor=str(shown[-1].seq if shown else start), has_more=found != shown
    )
