"""Reading turns, logs and usage from Codex's rollouts."""

import os
import time
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.codex import refusals, rollouts
from rostra.engine.backends.codex.history import CodexHistory
from rostra.engine.backends.codex.rollouts import kind_of, text_of, time_of
from rostra.engine.backends.codex.threads import LOCKS
from rostra.engine.backends.history import History
from rostra.engine.backends.image_labels import remove_labels
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.jsonl_records import JsonLinesRecords, sort_turns
from rostra.engine.backends.values import ENTRY_CHARS, Conversation, Entry, Turn, Usage
from rostra.engine.system import processes


class CodexRecords(JsonLinesRecords):
    def __init__(self) -> None:
        super().__init__(_to_entries)

    def find_file(self, conversation: Conversation) -> str:
        return rollouts.find(conversation.home, conversation.session_id) or ""

    def history(self) -> History:
        return CodexHistory()

    def exists(self, conversation: Conversation) -> bool:
        path = self.find_file(conversation)
        return bool(path and rollouts.read_header(path))

    def holders(self, conversation: Conversation) -> list[int]:
        lock = os.path.join(conversation.home, LOCKS, f"{conversation.session_id}.lock")
        return processes.pids_with_file_open(lock, "codex") if os.path.exists(lock) else []

    def mark(self, conversation: Conversation) -> str:
        """Return the time, which serves for any rollout, and the exact end of the rollout that we know."""
        path = self.find_file(conversation)
        end = next((end for _, end in jsonl.read_backward(path)), 0)
        return f"{int(time.time() * 1000)} {end} {os.path.basename(path)}"

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        milliseconds, end, name = mark.split(" ", 2)
        since, session_id = int(milliseconds) / 1000, conversation.session_id
        found: list[tuple[float, Turn]] = []
        for path in rollouts.find_all(conversation.home, session_id or ""):
            thread, marked = rollouts.thread_of(path), os.path.basename(path) == name
            # A file's time is coarser than the clock.
            if not thread or session_id not in (None, thread) or not (marked or rollouts.modified_at(path) > since - 2):
                continue
            if (head := rollouts.read_header(path)) and not head.subagent:
                records = (
                    (record for record, _ in jsonl.read_forward(path, int(end)))
                    if marked
                    else _records_since(path, since)
                )
                for at, cwd, turn in _find_turns(records, thread, text.strip()):
                    if session_id or os.path.realpath(cwd or head.cwd or "/") == os.path.realpath(conversation.cwd):
                        found.append((at, turn))
        return sort_turns(found)

    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        """Read usage from the newest `token_count` record, which holds running totals."""
        path, usage = self.find_file(conversation), before or Usage()
        name, _, offset = (usage.cursor or "").partition(" ")
        seen = int(offset) if name == os.path.basename(path) and offset.isdigit() else 0
        newest, quota = 0, None
        for record, end in jsonl.read_backward(path):
            newest = newest or end
            if end <= seen <= newest:
                break
            if kind_of(record) != "token_count":
                continue
            quota = quota or rollouts.quota_of(record)
            if info := dig(record, "payload", "info", kind=dict):
                used = dig(info, "last_token_usage", "total_tokens", kind=int)
                window = dig(info, "model_context_window", kind=int)
                percent = round(min(100, 100 * used / window), 1) if used is not None and window else None
                tokens = dig(info, "total_token_usage", "total_tokens", kind=int)
                usage = replace(usage, tokens=tokens, context_pct=percent)
                break
        refused = refusals.find_refusal(path, seen, usage.refused)
        return replace(usage, quota=quota or usage.quota, refused=refused, cursor=f"{os.path.basename(path)} {newest}")


def _records_since(path: str, since: float) -> Iterator[Record]:
    newest_first = (record for record, _ in jsonl.read_backward(path))
    return reversed(list(takewhile(lambda record: (time_of(record) or since) >= since, newest_first)))


def _find_turns(records: Iterator[Record], thread: str, text: str) -> list[tuple[float, str | None, Turn]]:
    """Return each turn whose prompt is `text`, with its time and its folder."""
    found: list[tuple[float, str | None, Turn]] = []
    cwd = None
    for record in records:
        name = kind_of(record)
        if name == "turn_context":
            cwd = dig(record, "payload", "cwd", kind=str)
        elif name == "UserMessage":
            item = dig(record, "payload", "item", kind=dict) or {}
            parts, message = dig(item, "content", kind=list) or [], rollouts.message_of(record)
            images = sum(dig(part, "type", kind=str) in ("image", "local_image") for part in parts)
            if (remove_labels(message, images) or message).strip() == text:
                turn_id = f"{thread}:{item.get('id') or record.get('timestamp')}"
                turn = Turn(session_id=thread, id=turn_id, outcome="submitted", ended=False, images=images)
                found.append((time_of(record) or 0.0, cwd, turn))
        for index, (at, folder, turn) in enumerate(found):
            if not turn.ended:
                found[index] = (at, folder, _update_turn(turn, record, name))
    return found


def _update_turn(turn: Turn, record: Record, name: str) -> Turn:
    if rollouts.is_from_model(record):
        return replace(turn, outcome="answered")
    if name == "task_complete" and dig(record, "payload", "error", kind=object) and turn.outcome == "submitted":
        return replace(turn, outcome="rejected", ended=True)
    # A turn that a crash cut off has no end of its own.
    return replace(turn, ended=True) if name in ("task_complete", "turn_aborted", "task_started") else turn


def _to_entries(record: Record) -> Iterator[Entry]:
    payload, at = record.get("payload"), time_of(record)

    def field(*path: str) -> str:
        return text_of(dig(payload, *path, kind=(str, list)))

    match kind_of(record):
        case "UserMessage":
            yield Entry(kind="prompt", text=rollouts.message_of(record)[:ENTRY_CHARS], at=at)
        case "AgentMessage":
            yield Entry(kind="answer", text=rollouts.message_of(record)[:ENTRY_CHARS], at=at)
        case "function_call" | "custom_tool_call":
            call = f"{field('name')} {field('arguments') or field('input')}"
            yield Entry(kind="tool_call", text=call[:ENTRY_CHARS], at=at)
        case "function_call_output" | "custom_tool_call_output":
            yield Entry(kind="tool_result", text=field("output")[:ENTRY_CHARS], at=at)
        case "CommandExecution" if field("item", "source") == "user_shell":
            command = dig(payload, "item", "command", -1, kind=str) or ""
            yield Entry(kind="tool_call", text=f"! {command}"[:ENTRY_CHARS], at=at)
            yield Entry(kind="tool_result", text=field("item", "aggregated_output")[:ENTRY_CHARS], at=at)
        case "task_complete" if message := field("error", "message"):
            yield Entry(kind="error", text=message[:ENTRY_CHARS], at=at)
