"""Tokens, context and quota: from the transcript, and from what a spawned member's status line saved."""

import os
from contextlib import suppress

import msgspec
from msgspec import Struct

from rostra.engine.backends import jsonl
from rostra.engine.backends.claude import home_paths, refusals, transcript
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Conversation, Quota, Refusal, Usage, Window

STATUS_FILE = "claude-status.json"
READ_BYTES = 16 * 1024 * 1024
"""The most that one call reads. Tokens are unknown until the calls have caught up with a longer transcript."""
_MINUTES = {"five_hour": 300, "seven_day": 10080}
_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
_NUMBER = (int, float)


class _TokenTally(Struct, array_like=True):
    """The running totals of a transcript, and how far it has been read."""

    session_id: str | None
    offset: int = 0
    tokens: int = 0
    message_id: str | None = None
    message_tokens: int = 0
    replied_at: float | None = None
    """When the provider last answered or refused, which is when the agent learnt its quota."""
    refusal: Quota | None = None
    calls: refusals.Calls = {}
    refused_call: Refusal | None = None

    def add(self, record: Record) -> None:
        if transcript.prompt_of(record):
            self.calls, self.refused_call = {}, None
        self.refused_call = refusals.follow_calls(record, self.calls) or self.refused_call
        if limit := transcript.exceeded_limit(record):
            self.replied_at = transcript.time_of(record)
            if (minutes := _MINUTES.get(str(limit.get("rateLimitType")))) and self.replied_at:
                self.refusal = Quota((Window(minutes, 100.0, limit["resetsAt"]),), self.replied_at)
        elif transcript.is_answer(record):
            self.replied_at, self.refusal = transcript.time_of(record), None
            tokens = sum(dig(record, "message", "usage", name, kind=int) or 0 for name in _TOKENS)
            # Each block of a message is a record of its own, and repeats the message's usage.
            message_id = dig(record, "message", "id", kind=str)
            self.tokens += tokens - (self.message_tokens if message_id and message_id == self.message_id else 0)
            self.message_id, self.message_tokens = message_id, tokens


def read(conversation: Conversation, before: Usage | None) -> Usage:
    path, count = home_paths.find_transcript(conversation), _TokenTally(conversation.session_id)
    with suppress(ValueError):
        last = msgspec.json.decode((before and before.cursor) or "", type=_TokenTally)
        if last.session_id == count.session_id and 0 <= last.offset <= jsonl.file_size(path):
            count = last
    stop = count.offset + READ_BYTES
    for record, end in jsonl.read_forward(path, count.offset):
        count.offset = end
        count.add(record)
        if count.offset >= stop:
            break
    caught_up = bool(path) and count.offset < stop
    status = home_paths.read_json(os.path.join(conversation.folder, STATUS_FILE)) if conversation.folder else {}
    # The member may have changed its conversation or its account since that report.
    if status and os.path.realpath(dig(status, "transcript_path", kind=str) or "/") != os.path.realpath(path):
        status = {}
    if count.refusal and not _was_running(conversation, count.refusal.at):
        count.refusal = None
    return Usage(
        tokens=count.tokens if caught_up else None,
        context_pct=_context_pct(status),
        quota=_quota(status, count) if caught_up else None,
        refused=count.refused_call if caught_up else None,
        cursor=msgspec.json.encode(count).decode(),
    )


def _was_running(conversation: Conversation, at: float) -> bool:
    """Return whether the conversation's present agent was running at that time.

    If not, the transcript may have come from another account.
    """
    mine = (
        each
        for each in home_paths.read_pid_files(conversation.home)
        if each.get("sessionId") == conversation.session_id
    )
    return any(home_paths.pid_file_time(facts, "startedAt") <= at for facts in mine)


def _context_pct(status: Record) -> float | None:
    """Return how full the context window is. Only the status line gives its size, so a found member has no figure."""
    size = dig(status, "context_window", "context_window_size", kind=int)
    used = dig(status, "context_window", "current_usage", kind=dict)
    if not size or not used:
        return None
    return float(round(min(100, 100 * sum(dig(used, name, kind=int) or 0 for name in _TOKENS) / size), 1))


def _quota(status: Record, count: _TokenTally) -> Quota | None:
    windows = {}
    for name, minutes in _MINUTES.items():
        limit = dig(status, "rate_limits", name, kind=dict)
        if (used := dig(limit, "used_percentage", kind=_NUMBER)) is not None:
            windows[minutes] = Window(minutes, float(used), dig(limit, "resets_at", kind=_NUMBER))
    # The status line may keep its old figure at the limit.
    windows |= {window.minutes: window for window in (count.refusal.windows if count.refusal else ())}
    if not windows or not count.replied_at:
        return None
    return Quota(tuple(windows[minutes] for minutes in sorted(windows)), count.replied_at)
