"""Read what is new in the vendors' records into the index.

A record is parsed outside any transaction and stored together with its cursor. So several processes may read at once,
and a kill loses nothing and counts nothing twice.
"""

import os
import time
from collections.abc import Iterator
from sqlite3 import Row

from rostra.engine.backends.history import Batch
from rostra.engine.context import Context, fault_log
from rostra.engine.history import calls, listing, passages
from rostra.engine.history.index import Index
from rostra.engine.system import checkout
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls, strip_colours

TITLE_CHARS = 120
_COMMIT_SECONDS = 0.2
"""How long to read before storing. A caller with time takes longer steps, which write less in all."""
Read = tuple[Row, Batch | None]
"""A source as it was stored, and what is new in it; None if it could not be read."""


def read_unread(ctx: Context, index: Index, seconds: float, only: list[int] | None = None) -> None:
    """Read unread sources, newest first, until none is left or the time is up. `only` limits this to some ids."""
    deadline = time.monotonic() + seconds
    chosen = f"AND sources.id IN ({', '.join(map(str, only))})" if only is not None else ""
    sql = f"""SELECT sources.*, backend, path FROM sources JOIN homes ON homes.id = home WHERE unread {chosen}
              ORDER BY changed_at DESC LIMIT 200"""
    index.change("PRAGMA cache_size = -24000")
    while sources := index.rows(sql):
        batches = list(_read_for_a_moment(ctx, sources, _COMMIT_SECONDS * (4 if seconds > 1 else 1)))
        with index.transaction():
            for source, batch in batches:
                _store(ctx, index, source, batch)
        if time.monotonic() >= deadline:
            break
        if only is None and (left := index.value("SELECT count(*) FROM sources WHERE unread")):
            ctx.progress(f"Indexing conversations, newest first: {left} left")
    calls.share_totals(index)


def _read_for_a_moment(ctx: Context, sources: list[Row], seconds: float) -> Iterator[Read]:
    deadline = time.monotonic() + seconds
    for source in sources:
        batch = None
        try:
            if history := listing.history_of(ctx, source["backend"]):
                batch = history.read(source["path"], source["key"], source["cursor"])
                for message in batch.messages:
                    message.text = escape_controls(redact(strip_colours(message.text))).strip()
        except OSError:
            batch = None
        except Exception as error:
            # One record of a shape that no one foresaw must not stop the others.
            batch = None
            fault_log.explain(error, "history")
        yield source, batch
        if time.monotonic() >= deadline:
            return


def _store(ctx: Context, index: Index, source: Row, batch: Batch | None) -> None:
    now = index.rows("SELECT cursor, version FROM sources WHERE id = ? AND key = ?", source["id"], source["key"])
    if not now or now[0]["cursor"] != source["cursor"]:
        return
    if batch is None:
        # With no version, it is tried again at the next listing.
        index.change("UPDATE sources SET unread = 0, unfinished = 1, version = '' WHERE id = ?", source["id"])
        return
    batch.restarted |= bool(source["conversation"]) and source["cursor"] is None
    if batch.restarted:
        passages.remove_source(index, source["id"])
    conversation = _store_conversation(ctx, index, source, batch) if batch.session_id else None
    if conversation:
        calls.add(index, source["backend"], conversation, batch.calls, batch.totals)
        calls.add_uncounted(index, source["backend"], conversation, batch.unrecorded)
        if not batch.subagent:
            for passage in passages.group([(each.kind, each.at, each.text) for each in batch.messages if each.text]):
                passages.add(index, conversation, source["id"], passage)
    index.change(
        """UPDATE sources SET cursor = ?, unread = ?, conversation = ?, subagent = ?, skipped = ?, unfinished = ?
           WHERE id = ?""",
        batch.cursor,
        batch.more or now[0]["version"] != source["version"],
        conversation,
        batch.subagent,
        batch.skipped + (0 if batch.restarted else source["skipped"]),
        batch.unfinished,
        source["id"],
    )


def _store_conversation(ctx: Context, index: Index, source: Row, batch: Batch) -> int:
    names = (batch.session_id, source["backend"])
    index.change("INSERT OR IGNORE INTO conversations (session_id, backend) VALUES (?, ?)", *names)
    stored = index.rows("SELECT id, cwd FROM conversations WHERE session_id = ? AND backend = ?", *names)[0]
    if not batch.subagent:
        cwd = batch.cwd if batch.cwd and batch.cwd.isprintable() else None
        project = _find_project(ctx, cwd) if cwd and cwd != stored["cwd"] else None
        prompt = next((each.text for each in batch.messages if each.kind == "prompt"), None)
        times = (each.at for each in batch.messages if each.at and 0 < each.at < 2**33)
        index.change(
            """UPDATE conversations SET cwd = coalesce(?, cwd), project = coalesce(?, project), at = max(at, ?),
               forked_from = coalesce(?, forked_from), title = coalesce(iif(?, NULL, title), ?) WHERE id = ?""",
            cwd,
            project,
            max(times, default=source["changed_at"] if batch.messages else 0),
            batch.forked_from,
            batch.restarted,
            prompt and " ".join(prompt[: 4 * TITLE_CHARS].split())[:TITLE_CHARS],
            stored["id"],
        )
    return int(stored["id"])


def _find_project(ctx: Context, cwd: str) -> str:
    """Return a folder's project. For a worktree that is gone, only the store still knows."""
    sql = "SELECT project FROM folder_projects WHERE folder = ? LIMIT 1"
    return (not os.path.isdir(cwd) and ctx.store.value(sql, cwd)) or checkout.locate(cwd).project
