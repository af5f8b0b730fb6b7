"""Claude Code's conversations: one file of JSON lines each."""

import os
import time
from collections.abc import Iterator

from msgspec.structs import replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.base import Records
from rostra.engine.backends.claude import home_paths, transcript, usage
from rostra.engine.backends.claude.pasting import is_record_of
from rostra.engine.backends.claude.state import IDLE, pid_file
from rostra.engine.backends.values import Conversation, Page, Turn, Usage

# The transcript is written a little after the status changes.
_FLUSH_SECONDS = 2


class Transcripts(Records):
    def exists(self, conversation: Conversation) -> bool:
        records = jsonl.forward(home_paths.transcript(conversation))
        return any(transcript.kind_of(record) in ("user", "assistant") for record, _ in records)

    def holders(self, conversation: Conversation) -> list[int]:
        from rostra.engine.system.processes import Process

        mine = (
            each for each in home_paths.pid_files(conversation.home) if each.get("sessionId") == conversation.session_id
        )
        named = [Process(pid) for facts in mine if (pid := jsonl.dig(facts, "pid", kind=int) or 0) > 0]
        return [process.pid for process in named if process.running() and pid_file(conversation.home, process)]

    def mark(self, conversation: Conversation) -> str:
        """The time serves for the files whose length we do not know: a new conversation, or a fork."""
        return f"{int(time.time() * 1000)} {conversation.session_id} {jsonl.size(home_paths.transcript(conversation))}"

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        milliseconds, marked, length = mark.split()
        since = int(milliseconds) / 1000
        known = conversation.session_id
        paths = (
            [home_paths.transcript(conversation)]
            if known
            else home_paths.transcripts(conversation.home, conversation.cwd)
        )
        found: list[tuple[float, Turn]] = []
        for path in paths:
            session_id = os.path.basename(path).removesuffix(".jsonl")
            offset = int(length) if session_id == marked and int(length) else _offset_at(path, since)
            for at, turn in _turns(path, offset, session_id, text):
                if not turn.ended and _idle_since(conversation.home, session_id, at):
                    turn = replace(turn, ended=True)
                found.append((at, turn))
        return [turn for _, turn in sorted(found, key=lambda pair: pair[0])]

    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        return jsonl.page(home_paths.transcript(conversation), after, chars, transcript.describe)

    def tail(self, conversation: Conversation, chars: int) -> Page:
        return jsonl.tail(home_paths.transcript(conversation), chars, transcript.describe)

    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        return usage.read(conversation, before)


def _offset_at(path: str, since: float) -> int:
    """Where the messages from before that time end."""
    for record, end in jsonl.backward(path):
        if transcript.kind_of(record) in ("user", "assistant") and (transcript.time_of(record) or 0) < since:
            return end
    return max(0, jsonl.size(path) - jsonl.SEARCH_BYTES)


def _turns(path: str, offset: int, session_id: str, text: str) -> Iterator[tuple[float, Turn]]:
    """Each turn with that prompt, and when it began."""
    turn, at = None, 0.0
    for record, end in jsonl.forward(path, offset):
        if (prompt := transcript.prompt_of(record)) is not None:
            ours = is_record_of(prompt, text)
            # What is queued into a running turn does not end it.
            if turn and (ours or record["type"] == "user"):
                yield at, replace(turn, ended=record["type"] == "user")
                turn = None
            if ours:
                at, turn_id = transcript.time_of(record) or 0, f"{session_id}:{record.get('uuid') or end}"
                turn = Turn(session_id=session_id, id=turn_id, outcome="submitted", ended=False)
        elif turn and transcript.is_answer(record):
            turn = replace(turn, outcome="answered")
        elif turn and transcript.ends_turn(record):
            rejected = turn.outcome == "submitted" and transcript.is_error(record)
            yield at, replace(turn, outcome="rejected" if rejected else turn.outcome, ended=True)
            turn = None
    if turn:
        yield at, turn


def _idle_since(home: str, session_id: str, began: float) -> bool:
    """Whether its agent fell idle after `began`. Esc before the first byte leaves no other trace."""
    for facts in home_paths.pid_files(home):
        if facts.get("sessionId") == session_id and facts.get("status") in IDLE:
            at = home_paths.time_in(facts, "statusUpdatedAt")
            if began < at < time.time() - _FLUSH_SECONDS:
                return True
    return False
