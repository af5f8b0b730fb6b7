"""All of Codex's conversations in a home, for search and cost."""

import os
import time
from collections.abc import Iterable
from typing import Any

from rostra.engine.backends.codex import rollouts
from rostra.engine.backends.codex.threads import LOCKS
from rostra.engine.backends.history import (
    Batch,
    JsonLinesHistory,
    Message,
    ModelCall,
    Source,
    Tokens,
    count_in,
    file_sources,
    name_with_tier,
)
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Conversation

_WITHOUT_WORDS = ("response_item", "world_state", "compacted", "inter_agent_communication_metadata")


class CodexHistory(JsonLinesHistory):
    def sources(self, home: str) -> Iterable[Source]:
        archive = os.path.join(home, "archived_sessions")
        archived = [f"{archive}/{name}" for name in rollouts.list_folder(archive) if rollouts.NAME.fullmatch(name)]
        return file_sources(rollouts.find_all(home, "rollout-") + archived)

    def sources_of(self, conversation: Conversation) -> Iterable[Source]:
        """List the thread's rollouts and its subagents', which are among those that began while it was written."""
        if not conversation.session_id or not (own := rollouts.find_all(conversation.home, conversation.session_id)):
            return []
        # A name holds the local time at which its rollout began.
        days = range(int(_began_at(own[0])) - 86400, int(rollouts.modified_at(own[-1])) + 2 * 86400, 86400)
        near = rollouts.find_all(conversation.home, *(time.strftime("rollout-%Y-%m-%d", time.gmtime(d)) for d in days))
        heads = ((path, rollouts.read_header(path)) for path in near if path > own[0] and path not in own)
        return file_sources(own + [path for path, head in heads if head and head.root == conversation.session_id])

    def telltales(self, home: str) -> list[str]:
        return [os.path.join(home, name) for name in ("sessions", LOCKS)]

    def add_row(self, batch: Batch, row: Record, notes: dict[str, Any]) -> None:
        kind, payload = row.get("type"), row.get("payload")
        if kind in _WITHOUT_WORDS:
            return
        if not isinstance(payload, dict):
            batch.skipped += 1
        elif kind == "event_msg":
            _add_event(batch, row, payload, notes)
        elif kind == "token_usage_record":
            notes["has_usage_rows"] = True
            key = str(payload.get("response_id") or f"{payload.get('turn_id')} {row.get('timestamp')}")
            model = _name_model(notes | payload)
            _add_call(batch, row, key, model, payload.get("usage"), payload.get("thread_id") != notes.get("id"))
        elif kind == "turn_context":
            notes |= {name: payload.get(name) for name in ("model", "service_tier") if name in payload}
        elif kind == "session_meta":
            notes.setdefault("id", dig(payload, "id", kind=str))
            notes.setdefault("parent", dig(payload, "forked_from_id", kind=str))
        else:
            batch.skipped += 1

    def identify(self, batch: Batch, path: str, notes: dict[str, Any]) -> None:
        batch.session_id = rollouts.thread_of(path)
        if head := rollouts.read_header(path):
            batch.cwd, batch.subagent = head.cwd, head.subagent
            batch.session_id = (head.subagent and head.root) or batch.session_id


def _began_at(path: str) -> float:
    return rollouts.time_of({"timestamp": os.path.basename(path)[8:18]}) or rollouts.modified_at(path)


def _add_event(batch: Batch, row: Record, payload: Record, notes: dict[str, Any]) -> None:
    kind = payload.get("type")
    if kind == "item_completed":
        item = dig(payload, "item", kind=dict) or {}
        if item.get("type") in ("UserMessage", "AgentMessage"):
            notes["has_items"] = True
            _add_message(batch, row, item["type"] == "UserMessage", item.get("content"))
    elif kind == "thread_settings_applied":
        notes["service_tier"] = dig(payload, "thread_settings", "service_tier", kind=str)
    # Older releases of Codex wrote only the following rows.
    elif kind in ("user_message", "agent_message") and "has_items" not in notes:
        _add_message(batch, row, kind == "user_message", payload.get("message"))
    elif kind == "token_count" and "has_usage_rows" not in notes:
        # The running total tells one call from the next, also when a row is repeated or a fork copies it.
        total = count_in(dig(payload, "info", "total_token_usage", kind=dict), "total_tokens")
        usage = dig(payload, "info", "last_token_usage", kind=dict)
        if usage and total != notes.get("total"):
            key, notes["total"] = f"{notes.get('parent') or notes.get('id')} {total}", total
            _add_call(batch, row, key, _name_model(notes), usage, notes.get("parent") is not None)


def _name_model(facts: Record) -> str:
    return name_with_tier(dig(facts, "model", kind=str) or "unknown", facts.get("service_tier"))


def _add_message(batch: Batch, row: Record, typed: bool, content: object) -> None:
    if text := rollouts.text_of(content):
        batch.messages.append(Message("prompt" if typed else "answer", rollouts.time_of(row), text))


def _add_call(batch: Batch, row: Record, key: str, model: str, usage: object, copied: bool) -> None:
    if usage and (at := rollouts.time_of(row)):
        # Codex counts cached tokens in the input too, and reasoning in the output.
        read, written = count_in(usage, "cached_input_tokens"), count_in(usage, "cache_write_input_tokens")
        plain = max(0, count_in(usage, "input_tokens") - read - written)
        tokens = Tokens(plain, count_in(usage, "output_tokens"), read, written)
        batch.calls.append(ModelCall(key, at, model, tokens, copied=copied))
