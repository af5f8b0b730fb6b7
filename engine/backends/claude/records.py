"""Claude Code's conversations: one file of JSON lines each."""

import os
import time
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.claude import home_paths, transcript, usage
from rostra.engine.backends.claude.history import ClaudeHistory
from rostra.engine.backends.claude.pasting import is_same_prompt
from rostra.engine.backends.claude.state import IDLE, read_pid_file
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.backends.history import History
from rostra.engine.backends.image_labels import remove_any_labels, remove_labels
from rostra.engine.backends.jsonl_records import JsonLinesRecords, find_offset, sort_turns
from rostra.engine.backends.values import Conversation, Turn, Usage
from rostra.engine.system.processes import Process

# The transcript is written a little after the status changes.
_FLUSH_SECONDS = 2
_QUOTED_CHARS = 100


class ClaudeRecords(JsonLinesRecords):
    def __init__(self) -> None:
        super().__init__(transcript.to_entries)

    def find_file(self, conversation: Conversation) -> str:
        return home_paths.find_transcript(conversation)

    def history(self) -> History:
        return ClaudeHistory()

    def exists(self, conversation: Conversation) -> bool:
        records = jsonl.read_forward(home_paths.find_transcript(conversation))
        return any(transcript.kind_of(record) in ("user", "assistant") for record, _ in records)

    def holders(self, conversation: Conversation) -> list[int]:
        mine = (
            each
            for each in home_paths.read_pid_files(conversation.home)
            if each.get("sessionId") == conversation.session_id
        )
        named = [Process(pid) for facts in mine if (pid := jsonl.dig(facts, "pid", kind=int) or 0) > 0]
        return [process.pid for process in named if process.running() and read_pid_file(conversation.home, process)]

    def mark(self, conversation: Conversation) -> str:
        """Return the time, the conversation and its transcript's length.

        The time serves for files whose length we do not know: a new conversation, or a fork.
        """
        size = jsonl.file_size(home_paths.find_transcript(conversation))
        return f"{int(time.time() * 1000)} {conversation.session_id} {size}"

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        milliseconds, marked, length = mark.split()
        since = int(milliseconds) / 1000
        known = conversation.session_id
        paths = (
            [home_paths.find_transcript(conversation)]
            if known
            else home_paths.find_transcripts(conversation.home, conversation.cwd)
        )
        found: list[tuple[float, Turn]] = []
        for path in paths:
            session_id = os.path.basename(path).removesuffix(".jsonl")
            is_marked = session_id == marked and int(length)
            offset = int(length) if is_marked else find_offset(path, partial(_is_earlier, since))
            for at, turn in _find_turns(path, offset, session_id, text):
                if not turn.ended and _idle_since(conversation.home, session_id, at):
                    turn = replace(turn, ended=True)
                found.append((at, turn))
        return sort_turns(found)

    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        return usage.read(conversation, before)


def _is_earlier(since: float, record: jsonl.Record) -> bool:
    return transcript.kind_of(record) in ("user", "assistant") and (transcript.time_of(record) or 0) < since


def _find_turns(path: str, offset: int, session_id: str, text: str) -> Iterator[tuple[float, Turn]]:
    """Yield the start time and the turn for each prompt that equals `text`."""
    turn, at = None, 0.0
    for record, end in jsonl.read_forward(path, offset):
        if (prompt := transcript.prompt_of(record)) is not None:
            images = transcript.count_images(record)
            ours = is_same_prompt(remove_labels(prompt, images) or prompt, text)
            # What is queued into a running turn does not end it.
            if turn and (ours or record["type"] == "user"):
                yield at, replace(turn, ended=record["type"] == "user")
                turn = None
            if ours:
                at, turn_id = transcript.time_of(record) or 0, f"{session_id}:{record.get('uuid') or end}"
                turn = Turn(session_id=session_id, id=turn_id, outcome="submitted", ended=False, images=images)
        elif (quoted := transcript.dropped_prompt(record)) is not None:
            # The quotation may be cut short.
            start = remove_any_labels(comparable_text(quoted))[:_QUOTED_CHARS]
            if not turn and remove_any_labels(comparable_text(text)).startswith(start):
                turn_id = f"{session_id}:{record.get('uuid') or end}"
                blocked = Turn(session_id=session_id, id=turn_id, outcome="blocked", ended=True)
                yield transcript.time_of(record) or 0, blocked
        elif turn and turn.outcome == "submitted" and transcript.is_hook_rejection(record):
            yield at, replace(turn, outcome="blocked", ended=True)
            turn = None
        elif turn and transcript.is_answer(record):
            turn = replace(turn, outcome="answered")
        elif turn and transcript.ends_turn(record):
            rejected = turn.outcome == "submitted" and transcript.is_error(record)
            yield at, replace(turn, outcome="rejected" if rejected else turn.outcome, ended=True)
            turn = None
    if turn:
        yield at, turn


def _idle_since(home: str, session_id: str, began: float) -> bool:
    """Return whether the conversation's agent became idle after `began`.

    Esc before the answer's first byte leaves no other trace.
    """
    for facts in home_paths.read_pid_files(home):
        if facts.get("sessionId") == session_id and facts.get("status") in IDLE:
            at = home_paths.pid_file_time(facts, "statusUpdatedAt")
            if began < at < time.time() - _FLUSH_SECONDS:
                return True
    return False
