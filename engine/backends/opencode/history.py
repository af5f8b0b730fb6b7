"""All of opencode's conversations in its database, for search and cost. Each session is a source."""

import os
from collections.abc import Iterable
from typing import Any

from rostra.engine.backends.history import Batch, History, Message, ModelCall, Source, Tokens, count_in, dollars_in
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode.database import FILE, Query, decode_json, open_read_only
from rostra.engine.backends.values import Conversation

_MESSAGES_AT_ONCE = 1000
_SOURCE = """SELECT id, time_updated, (SELECT time_updated FROM message WHERE session_id = session.id
             ORDER BY time_created DESC, id DESC LIMIT 1) FROM session"""
_FAMILY = """WITH RECURSIVE family(id) AS (SELECT ? UNION SELECT session.id FROM session, family
             WHERE parent_id = family.id)"""
_ROOT = """WITH RECURSIVE line(id, parent_id, directory) AS (SELECT id, parent_id, directory FROM session WHERE id = ?
           UNION SELECT s.id, s.parent_id, s.directory FROM session s, line WHERE s.id = line.parent_id)
           SELECT id, directory FROM line ORDER BY parent_id IS NULL DESC"""
_AFTER = """SELECT time_created, id, data FROM message WHERE session_id = ? AND (time_created, id) > (?, ?)
            ORDER BY time_created, id LIMIT ?"""
# opencode writes a part's type first, so a tool's output need not be parsed.
_TEXTS = """SELECT data FROM part WHERE message_id = ? AND substr(data, 1, 14) != '{"type":"tool"' ORDER BY id"""


class OpencodeHistory(History):
    gives_cost = True

    def sources(self, home: str) -> Iterable[Source]:
        return _list_sources(home, _SOURCE)

    def sources_of(self, conversation: Conversation) -> Iterable[Source]:
        return _list_sources(conversation.home, f"{_FAMILY} {_SOURCE} WHERE id IN family", conversation.session_id)

    def telltales(self, home: str) -> list[str]:
        return [_database_file(home), f"{_database_file(home)}-wal"]

    def read(self, home: str, key: str, cursor: str | None) -> Batch:
        batch = Batch(cursor=cursor or "0 ")
        with open_read_only(home) as query:
            born = next(query("SELECT time_created FROM session WHERE id = ?", key), None)
            if not born or not (root := next(query(_ROOT, key), None)):
                raise OSError(f"The session {key} cannot be read.")
            batch.session_id, batch.cwd, batch.subagent = root[0], root[1], root[0] != key
            since, last = batch.cursor.split(" ", 1)
            # Undoing a turn deletes its messages.
            if last and not any(query("SELECT 1 FROM message WHERE id = ?", last)):
                since, last, batch.cursor, batch.restarted = "0", "", "0 ", True
            rows = list(query(_AFTER, key, int(since), last, _MESSAGES_AT_ONCE))
            messages = [(at, name, decode_json(data)) for at, name, data in rows]
            for at, name, message in messages[: _count_finished(messages)]:
                batch.cursor = f"{at} {name}"
                _add_message(batch, query, name, message, at / 1000, copied=at < born[0])
                batch.more = len(rows) == _MESSAGES_AT_ONCE
        return batch


def _database_file(home: str) -> str:
    return os.path.join(home, FILE) if os.path.isdir(home) else home


def _list_sources(home: str, sql: str, *values: object) -> list[Source]:
    if not os.path.exists(_database_file(home)):
        return []
    with open_read_only(home) as query:
        # A locked database has no rows either, and must not be taken for one whose sessions were deleted.
        if not any(query("SELECT count(*) FROM session")):
            raise OSError(f"{_database_file(home)} cannot be read.")
        return [Source(key, f"{at} {last}", max(at, last or 0) / 1000) for key, at, last in query(sql, *values)]


def _count_finished(messages: list[tuple[int, str, Any]]) -> int:
    """Return how many of the messages will not change any more: all but the newest answer, while that is written.

    A prompt's text is stored after the prompt, so one that has no answer yet is left for later too.
    """
    for index in reversed(range(len(messages))):
        if dig(messages[index][2], "role", kind=str) != "user":
            message = messages[index][2]
            return index + (message is None or bool(dig(message, "time", "completed", kind=int)))
    return 0


def _add_message(batch: Batch, query: Query, key: str, message: Any, at: float, copied: bool) -> None:
    role = dig(message, "role", kind=str)
    if role not in ("user", "assistant"):
        batch.skipped += 1
        return
    for (data,) in query(_TEXTS, key):
        part = decode_json(data)
        batch.skipped += not isinstance(part, dict)
        text = dig(part, "text", kind=str)
        if text and part.get("type") == "text" and not part.get("synthetic"):
            text = text.encode(errors="replace").decode()
            batch.messages.append(Message("prompt" if role == "user" else "answer", at, text))
    used, cache = message.get("tokens"), dig(message, "tokens", "cache", kind=dict)
    output = count_in(used, "output") + count_in(used, "reasoning")
    tokens = Tokens(count_in(used, "input"), output, count_in(cache, "read"), count_in(cache, "write"))
    if tokens != Tokens():
        model = (dig(message, "modelID", kind=str) or "unknown").encode(errors="replace").decode()
        # A fork gives its copies new ids, and keeps their times.
        same = f"{at} {dig(message, 'time', 'completed', kind=int)} {model} {tokens.input} {output}"
        batch.calls.append(ModelCall(same, at, model, tokens, dollars_in(message, "cost"), copied))
