"""Read-only access to opencode's SQLite file. One that is missing, locked or unfamiliar has no rows."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from rostra.engine.backends.jsonl import dig

Query = Callable[..., Iterator[Any]]

FILE = "opencode.db"
_BUSY_SECONDS = 0.25


@contextmanager
def open_read_only(home: str) -> Iterator[Query]:
    """Yield a function that runs SQL and returns its rows.

    `home` is the data folder, or the file that OPENCODE_DB names.
    """
    uri = Path(os.path.join(home, FILE) if os.path.isdir(home) else home).absolute().as_uri()
    try:
        connection = sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=_BUSY_SECONDS)
    except sqlite3.Error:
        connection = sqlite3.connect(":memory:")
    connection.text_factory = lambda raw: raw.decode(errors="replace")

    def query(sql: str, *values: object) -> Iterator[Any]:
        with suppress(sqlite3.Error):
            yield from connection.execute(sql, values)

    with closing(connection):
        yield query


def decode_json(data: Any) -> Any:
    try:
        return json.loads(data)
    except (TypeError, ValueError, RecursionError):
        return None


def latest_messages(query: Query, session_id: str | None, count: int) -> Iterator[Any]:
    sql = "SELECT data FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT ?"
    return (decode_json(data) for (data,) in query(sql, session_id, count))


def find_session_by_title(home: str, title: str) -> str | None:
    """Return the id of the session with that title, if exactly one has it.

    A long title is cut, and ends in an ellipsis.
    """
    stem = title.removesuffix("…")
    sql = "SELECT coalesce(parent_id, id) FROM session WHERE title = ? OR (? AND substr(title, 1, ?) = ?) LIMIT 2"
    with open_read_only(home) as query:
        found = list(query(sql, title, stem != title, len(stem), stem))
    return found[0][0] if len(found) == 1 else None


def limited_until(home: str, session_id: str) -> float | None:
    """Return when the usage limit ends, if the last turn failed on one and the provider named a time still to come."""
    with open_read_only(home) as query:
        message = next(latest_messages(query, session_id, 1), None)
    error = dig(message, "error", "data", kind=dict)
    if dig(error, "statusCode", kind=int) != 429:
        return None
    until: float = dig(decode_json(error.get("responseBody")), "error", "resets_at", kind=(int, float)) or 0
    if (wait := dig(error, "responseHeaders", "retry-after", kind=str) or "").isdecimal():
        until = until or (dig(message, "time", "completed", kind=int) or 0) / 1000 + int(wait)
    return until if until > time.time() else None
