"""opencode's conversations: sessions hold messages, and messages hold parts."""

import json
import os
import re
import time
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any, Literal

from msgspec.structs import replace

from rostra.engine import errors
from rostra.engine.backends.base import Records
from rostra.engine.backends.history import History
from rostra.engine.backends.image_labels import remove_labels
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode import plugin_state
from rostra.engine.backends.opencode.database import Query, decode_json, latest_messages, open_read_only
from rostra.engine.backends.opencode.history import OpencodeHistory
from rostra.engine.backends.opencode.refusals import find_refusal
from rostra.engine.backends.values import ENTRY_CHARS, Conversation, Entry, Page, Turn, Usage

_SINCE = "SELECT id, data FROM message WHERE session_id = ? AND time_created >= ? ORDER BY time_created, id"
_PARTS = "SELECT data FROM part WHERE message_id = ? ORDER BY id"
_CURSOR = re.compile(r"(\d{1,15}):([\w-]*):(\d{1,9})", re.ASCII)
_START = "0::0"
_ABORTED = "MessageAbortedError"
_MESSAGES_AT_ONCE = 2000
"""The most messages that one call reads. This bounds the work on those that yield no entries."""


class OpencodeRecords(Records):
    def history(self) -> History:
        return OpencodeHistory()

    def exists(self, conversation: Conversation) -> bool:
        with open_read_only(conversation.home) as query:
            return any(query("SELECT 1 FROM session WHERE id = ?", conversation.session_id))

    def mark(self, conversation: Conversation) -> str:
        # A time, because row numbers are used again after /undo and the conversation may not exist yet.
        return str(int(time.time() * 1000))

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        since = int(mark) if mark.isdecimal() else 0
        with open_read_only(conversation.home) as query:
            if conversation.session_id:
                sessions = query("SELECT id, time_created FROM session WHERE id = ?", conversation.session_id)
            else:
                sql = "SELECT id, time_created FROM session WHERE directory IN (?, ?) AND parent_id IS NULL"
                sessions = query(sql, conversation.cwd, os.path.realpath(conversation.cwd))
            # What is older than its session was copied there by a fork.
            # A session from the future means that the clock was set back.
            starts = [(key, max(since, born) if born <= time.time() * 1000 else since) for key, born in sessions]
            found = [turn for key, start in starts for turn in _find_turns(query, key, start, text.strip())]
        return [turn for _, turn in sorted(found, key=lambda pair: pair[0])]

    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        """Return the entries after a cursor, which names a message and how many of its entries were already given."""
        cursor = after or _START
        if not (start := _CURSOR.fullmatch(cursor)):
            raise errors.Usage("bad_cursor", "That cursor is not from this conversation. Leave it out to start again.")
        sql = """SELECT time_created, id, data FROM message WHERE session_id = ? AND (time_created, id) >= (?, ?)
                 ORDER BY time_created, id LIMIT ?"""
        entries: list[Entry] = []
        with open_read_only(conversation.home) as query:
            owner = next(query("SELECT session_id FROM message WHERE id = ?", start[2]), None)
            if owner and owner[0] != conversation.session_id:
                raise errors.Usage(
                    "bad_cursor", "That cursor is from another conversation. Leave it out to start again."
                )
            rows = query(sql, conversation.session_id, int(start[1]), start[2], _MESSAGES_AT_ONCE)
            count = 0
            for (at, key, data), following in pairwise(chain(rows, [(0, "", "")])):
                count += 1
                done = int(start[3]) if key == start[2] else 0
                for entry in list(_to_entries(query, at, key, decode_json(data), last=not following[1]))[done:]:
                    chars -= len(entry.text)
                    if chars < 0 and entries:
                        return Page(entries=entries, next_cursor=f"{at}:{key}:{done}", has_more=True)
                    entries.append(entry)
                    done += 1
                cursor = f"{at}:{key}:{done}"
        return Page(entries=entries, next_cursor=cursor, has_more=count == _MESSAGES_AT_ONCE)

    def tail(self, conversation: Conversation, chars: int) -> Page:
        sql = """SELECT time_created, id, data FROM message WHERE session_id = ?
                 ORDER BY time_created DESC, id DESC LIMIT ?"""
        entries: list[Entry] = []
        cursor = None
        with open_read_only(conversation.home) as query:
            for at, key, data in query(sql, conversation.session_id, _MESSAGES_AT_ONCE):
                new = list(_to_entries(query, at, key, decode_json(data), last=cursor is None))
                cursor = cursor or f"{at}:{key}:{len(new)}"
                for entry in reversed(new):
                    # Counting each entry as a line at least keeps a record of tiny entries cheap.
                    chars -= max(len(entry.text), 80)
                    if chars < 0 and entries:
                        return Page(entries=entries[::-1], next_cursor=cursor, has_more=False)
                    entries.append(entry)
        return Page(entries=entries[::-1], next_cursor=cursor or _START, has_more=False)

    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        sql = """SELECT tokens_input + tokens_output + tokens_reasoning + tokens_cache_read + tokens_cache_write
                 FROM session WHERE id = ?"""
        with open_read_only(conversation.home) as query:
            if not (row := next(query(sql, conversation.session_id), None)):
                return before or Usage()
            usage = Usage(tokens=row[0], refused=find_refusal(query, conversation.session_id))
            # Only the running agent knows its models' sizes.
            sizes = plugin_state.context_sizes(conversation.folder)
            for message in latest_messages(query, conversation.session_id, 20):
                if used := dig(message, "tokens", "total", kind=int):
                    size = sizes.get(f"{message.get('providerID')}/{message.get('modelID')}")
                    return replace(usage, context_pct=round(100 * used / size, 1) if size else None)
        return usage


def _find_turns(query: Query, session_id: str, since: int, text: str) -> Iterator[tuple[int, Turn]]:
    messages = [(key, decode_json(data)) for key, data in query(_SINCE, session_id, since)]
    for index, (key, message) in enumerate(messages):
        parts = _read_parts(query, key) if dig(message, "role", kind=str) == "user" else []
        # An image that the text mentions with `@` has no label.
        images = sum((dig(part, "source", "text", "value", kind=str) or "").startswith("[Image ") for part in parts)
        if not parts or (remove_labels(_prompt_text(parts), images) or "").strip() != text:
            continue
        later = messages[index + 1 :]
        answers = [(each, data) for each, data in later if dig(data, "parentID", kind=str) == key]
        outcome: Literal["submitted", "answered", "rejected"] = "submitted"
        if any(_answer_began(query, *answer) for answer in answers):
            outcome = "answered"
        elif any(dig(data, "error", "name", kind=str) not in (None, _ABORTED) for _, data in answers):
            outcome = "rejected"
        # A prompt that was queued behind this one, or sent after a crash, takes over its answers.
        newest = next((pair for pair in reversed(later) if dig(pair[1], "role", kind=str) == "assistant"), None)
        ended = newest is not None and (newest not in answers or _ends_turn(query, *newest))
        turn = Turn(session_id=session_id, id=key, outcome=outcome, ended=ended, images=images)
        yield dig(message, "time", "created", kind=int) or 0, turn


def _answer_began(query: Query, key: str, message: Any) -> bool:
    """Return whether the model began to answer.

    A step's start is no proof: a provider may open its stream only to send an error.
    """
    if dig(message, "finish", kind=str) not in (None, "error") and not message.get("error"):
        return True
    kinds = {dig(part, "type", kind=str) for part in _read_parts(query, key)}
    return bool(kinds & {"text", "reasoning", "tool"})


def _ends_turn(query: Query, key: str, message: Any) -> bool:
    if not dig(message, "time", "completed", kind=int):
        return False
    if message.get("error") or message.get("finish") != "tool-calls":
        return True
    # A declined dialog ends the turn. Any other result of a tool goes back to the model.
    failures = (dig(part, "state", "error", kind=str) or "" for part in _read_parts(query, key))
    return any(
        re.match(r"The user (rejected .*call\.|dismissed .*)$|Tool execution aborted", each) for each in failures
    )


def _read_parts(query: Query, key: str) -> list[Any]:
    return [decode_json(data) for (data,) in query(_PARTS, key)]


def _prompt_text(parts: list[Any]) -> str:
    typed = [part for part in parts if dig(part, "type", kind=str) == "text" and not part.get("synthetic")]
    return "\n".join(dig(part, "text", kind=str) or "" for part in typed)


def _to_entries(query: Query, at: int, key: str, message: Any, last: bool) -> Iterator[Entry]:
    """Yield a message's log entries.

    In the last message, stop at the first that may still change, so that a cursor never passes it.
    """

    def entry(kind: Literal["prompt", "answer", "tool_call", "tool_result", "error"], text: str) -> Entry:
        return Entry(kind=kind, text=text[:ENTRY_CHARS].encode(errors="replace").decode(), at=at / 1000)

    parts = _read_parts(query, key)
    if dig(message, "role", kind=str) == "user":
        if text := _prompt_text(parts):
            yield entry("prompt", text)
        return
    live = last and not dig(message, "time", "completed", kind=int)
    for part in parts:
        kind, status = dig(part, "type", kind=str), dig(part, "state", "status", kind=str)
        if live and ((kind == "text" and not dig(part, "time", "end", kind=int)) or status == "pending"):
            return
        if kind == "text" and (text := dig(part, "text", kind=str)):
            yield entry("answer", text)
        elif kind == "tool":
            arguments = json.dumps(dig(part, "state", "input", kind=dict) or {}, ensure_ascii=False)
            yield entry("tool_call", f"{part.get('tool')} {arguments}")
            if status in ("completed", "error"):
                result = dig(part, "state", "output" if status == "completed" else "error", kind=str)
                yield entry("tool_result", result or "")
            elif live:
                return
    if name := dig(message, "error", "name", kind=str):
        yield entry("error", dig(message, "error", "data", "message", kind=str) or name)
