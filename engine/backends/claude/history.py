"""All of Claude Code's conversations in a home, for search and cost."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from rostra.engine.backends.claude import home_paths, transcript
from rostra.engine.backends.claude.usage import STATUS_FILE
from rostra.engine.backends.history import (
    Batch,
    JsonLinesHistory,
    Message,
    ModelCall,
    RunningTotal,
    Source,
    Tokens,
    count_in,
    dollars_in,
    file_sources,
    name_with_tier,
)
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Conversation

_WITHOUT_WORDS = re.compile(
    "system|summary|progress|queue-operation|last-prompt|tools-used|call-started|atis-latch|tag|pr-link"
    "|(.*-)?(mode|title|state)|(api-request|file-history|agent|attribution|content|marble)(-.*)?"
)
"""The kinds of row that are known to hold neither a message nor usage."""
_SUBAGENTS = f"{os.sep}subagents{os.sep}"


class ClaudeHistory(JsonLinesHistory):
    gives_cost = True

    def sources(self, home: str) -> Iterable[Source]:
        return file_sources(_find_records(os.path.join(home, "projects")))

    def sources_of(self, conversation: Conversation) -> Iterable[Source]:
        path = home_paths.find_transcript(conversation)
        return file_sources([path, *_find_subagents(path.removesuffix(".jsonl"))] if path else [])

    def telltales(self, home: str) -> list[str]:
        return [os.path.join(home, name) for name in ("projects", "sessions")]

    def add_row(self, batch: Batch, row: Record, notes: dict[str, Any]) -> None:
        kind = row.get("type")
        if kind == "assistant":
            _add_answer(batch, row, notes)
        elif kind in ("user", "attachment"):
            if "cwd" not in notes and (cwd := dig(row, "cwd", kind=str)):
                notes["cwd"] = cwd
            text = None if "toolUseResult" in row else transcript.prompt_of(row)
            if text and not text.startswith(transcript.NOT_TYPED):
                batch.messages.append(Message("prompt", transcript.time_of(row), transcript.format_as_typed(text)))
        elif kind == "cost-state":
            batch.totals += _read_totals(row, notes)
        elif row.get("subtype") == "compact_boundary" and (at := transcript.time_of(row)):
            batch.unrecorded.append(ModelCall(f"compaction {at}", at, notes.get("model", "unknown"), Tokens()))
        elif not (isinstance(kind, str) and _WITHOUT_WORDS.fullmatch(kind)):
            batch.skipped += 1
        if "timestamp" in row and "uuid" in row:
            notes["timestamp"] = row["timestamp"]

    def identify(self, batch: Batch, path: str, notes: dict[str, Any]) -> None:
        above, inside, _ = path.rpartition(_SUBAGENTS)
        batch.subagent = bool(inside and home_paths.SESSION_ID.fullmatch(os.path.basename(above)))
        batch.session_id = os.path.basename(above if batch.subagent else path).removesuffix(".jsonl")
        batch.cwd, batch.forked_from = notes.get("cwd"), notes.get("parent")

    def live_total(self, conversation: Conversation) -> RunningTotal | None:
        """Return the cost that the status line last got. The transcript has a cost only once the agent has ended."""
        path = os.path.join(conversation.folder or os.devnull, STATUS_FILE)
        written, status = next(file_sources([path]), None), home_paths.read_json(path)
        usd = dollars_in(status.get("cost"), "total_cost_usd")
        if not (written and usd and status.get("session_id") == conversation.session_id):
            return None
        starts = (
            home_paths.pid_file_time(facts, "startedAt")
            for facts in home_paths.read_pid_files(conversation.home)
            if facts.get("sessionId") == conversation.session_id
        )
        return RunningTotal(at=written.changed_at, usd=usd, since=max(starts, default=0), inherited=True)


def _list_folder(folder: str) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        return os.listdir(folder)
    return []


def _find_records(projects: str) -> Iterator[str]:
    for project in _list_folder(projects):
        for name in _list_folder(f"{projects}/{project}"):
            if home_paths.SESSION_ID.fullmatch(name.removesuffix(".jsonl")):
                path = f"{projects}/{project}/{name}"
                yield from [path] if name.endswith(".jsonl") else _find_subagents(path)


def _find_subagents(session_folder: str) -> Iterator[str]:
    for folder, _, names in os.walk(os.path.join(session_folder, "subagents")):
        yield from (f"{folder}/{name}" for name in names if name.startswith("agent-") and name.endswith(".jsonl"))


def _add_answer(batch: Batch, row: Record, notes: dict[str, Any]) -> None:
    message, at = row.get("message"), transcript.time_of(row)
    if not isinstance(message, dict) or not isinstance(model := message.get("model"), str):
        batch.skipped += 1
        return
    if model == "<synthetic>" or row.get("isApiErrorMessage"):
        return
    if not row.get("isSidechain"):
        texts = (dig(block, "text", kind=str) for block in dig(message, "content", kind=list) or ())
        batch.messages += [Message("answer", at, text) for text in texts if text]
    # Each block of a message is a row of its own, and repeats the message's id and usage.
    if (usage := message.get("usage")) and at and (key := message.get("id") or row.get("uuid")):
        origin = dig(row, "requestSessionId", kind=str) or dig(row, "forkedFrom", "sessionId", kind=str)
        if copied := origin not in (None, row.get("sessionId")):
            notes["parent"], notes["copied_at"] = origin, at
        notes["model"] = model = name_with_tier(model, usage.get("speed"))
        batch.calls.append(ModelCall(str(key), at, model, _read_tokens(usage), copied=copied))
        # An advisor's answer or a compaction is paid for too, and is not in the message's own counts.
        for number, step in enumerate(dig(usage, "iterations", kind=list) or ()):
            if step.get("type") != "message":
                asked = dig(step, "model", kind=str) or model
                batch.calls.append(ModelCall(f"{key} {number}", at, asked, _read_tokens(step), copied=copied))


def _read_tokens(usage: Record) -> Tokens:
    written = count_in(usage, "cache_creation_input_tokens")
    long = min(written, count_in(dig(usage, "cache_creation", kind=dict), "ephemeral_1h_input_tokens"))
    plain, output, read = (count_in(usage, f"{name}_tokens") for name in ("input", "output", "cache_read_input"))
    return Tokens(plain, output, read, written - long, long)


def _read_totals(row: Record, notes: dict[str, Any]) -> list[RunningTotal]:
    """Read what the agent writes as it ends. The row has no time, so it gets that of the last message."""
    at = transcript.time_of(notes)
    # For a model that it does not know, Claude Code guesses a price.
    if not at or row.get("hasUnknownModelCost"):
        return []
    inherited = (dig(row, "startTime", kind=int) or 0) < notes.get("copied_at", 0) * 1000
    totals: dict[str, RunningTotal] = {}
    for name, used in (dig(row, "modelUsage", kind=dict) or {}).items():
        if usd := dollars_in(used, "costUSD"):
            # A larger context window is named by a suffix such as `[1m]`, which the calls do not have.
            model = name.partition("[")[0]
            total = totals.setdefault(model, RunningTotal(at=at, usd=0, model=model, inherited=inherited))
            total.usd += usd
            total.tokens.input += count_in(used, "inputTokens")
            total.tokens.output += count_in(used, "outputTokens")
            total.tokens.cache_read += count_in(used, "cacheReadInputTokens")
            total.tokens.cache_write += count_in(used, "cacheCreationInputTokens")
    return list(totals.values())
