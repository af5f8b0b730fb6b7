"""Answer the operator's plain `search WORDS` from an index that is up to date, without loading the engine.

Loading it would be most of that command's cost. Whenever there is anything to read, decide or report, this declines,
and the verb runs as usual.
"""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from typing import Any

from rostra.engine.errors import Unavailable
from rostra.engine.history import freshness, search, words
from rostra.engine.history.index import FILE, Index
from rostra.engine.store.database import FORMAT
from rostra.engine.system import user_paths

_LONGEST_QUERY = 500


def build_receipt(query: str) -> dict[str, Any] | None:
    """Return the receipt that the verb would give to a caller with no token, or None."""
    terms = words.parse_query(query) if query.isprintable() and len(query) < _LONGEST_QUERY else []
    folder = user_paths.state_folder(os.environ)
    store_path, index_path = os.path.join(folder, "store.db"), os.path.join(folder, "store-files", FILE)
    with suppress(OSError, sqlite3.Error, Unavailable), ExitStack() as opened:
        if 0 < len(terms) <= search.MOST_TERMS and os.path.exists(index_path) and not _config_may_move_store():
            store = opened.enter_context(closing(sqlite3.connect(store_path))) if os.path.exists(store_path) else None
            if store is None or _is_caller_operator(store):
                return _search(store, opened.enter_context(closing(Index(index_path))), terms)
    return None


def _config_may_move_store() -> bool:
    with suppress(FileNotFoundError), open(user_paths.config_file(os.environ), "rb") as file:
        return b"storage" in file.read()
    return False


def _is_caller_operator(store: sqlite3.Connection) -> bool:
    """Return whether that is certain. An adopted member has no token, and is known only by its processes."""
    adopted = "SELECT 1 FROM members WHERE adopted AND state NOT IN ('exited', 'lost')"
    return store.execute("PRAGMA user_version").fetchone() == (FORMAT,) and not store.execute(adopted).fetchone()


def _search(store: sqlite3.Connection | None, index: Index, terms: list[words.Term]) -> dict[str, Any] | None:
    if (
        freshness.homes_may_differ(index, store.execute(freshness.ACCOUNTS).fetchall() if store else ())
        or freshness.is_listing_due(index)
        or freshness.has_work_left(index)
        or any(freshness.find_changes(index))
    ):
        return None
    matches = search.find(index, terms, search.Narrowing(), search.USUAL_LIMIT + 1)
    if not (matches and freshness.are_records_there(index, (each.conversation for each in matches))):
        return None
    hits, more = [each.hit for each in matches[: search.USUAL_LIMIT]], len(matches) > search.USUAL_LIMIT
    for hit in hits:
        last = store and store.execute(search.LAST_MEMBER, [hit["session_id"]]).fetchone()
        hit["member"] = last[0] if last else None
    return {
        "schema": "rostra.search.v1",
        "status": "ok",
        "reason_code": "ok",
        "next_action": "none",
        "message": search.describe_hits(len(hits), more),
        "hits": hits,
        "more_hits": more,
        "excerpt": [],
        "excerpt_position": 0,
        "unread_records": 0,
        "skipped_rows": freshness.count_skipped(index),
    }
