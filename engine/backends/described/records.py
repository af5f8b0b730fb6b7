"""A described agent's conversations: proof of a prompt, the log, usage, and the history for search and cost."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import astuple, replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.custom_settings import RecordFiles
from rostra.engine.backends.described import rows
from rostra.engine.backends.described.record_files import Files
from rostra.engine.backends.history import (
    Batch,
    History,
    JsonLinesHistory,
    Message,
    ModelCall,
    Source,
    Tokens,
    file_sources,
)
from rostra.engine.backends.jsonl_records import JsonLinesRecords, find_offset, sort_turns
from rostra.engine.backends.values import Conversation, Turn, Usage


class DescribedRecords(JsonLinesRecords):
    def __init__(self, record: RecordFiles) -> None:
        super().__init__(partial(rows.to_entries, record=record))
        self._record, self.files = record, Files(record)

    def find_file(self, conversation: Conversation) -> str:
        return self.files.find(conversation)

    def exists(self, conversation: Conversation) -> bool:
        return self.files.has_prompt(self.files.find(conversation))

    def holders(self, conversation: Conversation) -> list[int]:
        return [process.pid for process, held in self.files.list_open(conversation) if held == conversation.session_id]

    def mark(self, conversation: Conversation) -> str:
        """Return the time, and the length and path of the record. The time serves for any other file."""
        path = self.files.find(conversation)
        return f"{int(time.time() * 1000)} {jsonl.file_size(path)} {path}"

    def turns(self, conversation: Conversation, mark: str, text: str) -> list[Turn]:
        milliseconds, length, marked = mark.split(" ", 2)
        since = int(milliseconds) / 1000
        if conversation.session_id:
            files = [(self.files.find(conversation), conversation.session_id)]
        else:
            files = [(each.path, each.session_id) for each in self.files.list_changed(conversation, since)]
        found: list[tuple[float, Turn]] = []
        for path, session_id in files:
            grown = path == marked and int(length) <= jsonl.file_size(path)
            offset = int(length) if grown else find_offset(path, partial(self._is_earlier, since))
            found += self._find_turns(path, offset, session_id, text)
        return sort_turns(found)

    def _is_earlier(self, since: float, row: jsonl.Record) -> bool:
        """Return whether a row is a prompt from before `since`. A prompt without a time counts as one."""
        return rows.matches(row, self._record.prompt.when) and (rows.read_time(row, self._record) or 0) < since

    def _find_turns(self, path: str, offset: int, session_id: str, text: str) -> Iterator[tuple[float, Turn]]:
        """Yield the start time and the turn for each prompt that equals `text`. Editors change only white space."""
        record, words, turn, at = self._record, text.split(), None, 0.0
        for row, end in jsonl.read_forward(path, offset):
            if (prompt := rows.read_kind(row, record, "prompt")) is not None:
                if turn:
                    yield at, replace(turn, ended=True)
                turn, at = None, rows.read_time(row, record) or 0
                if prompt.split() == words:
                    turn_id = f"{session_id}:{rows.read_text(row, record.id) or end}"
                    turn = Turn(session_id=session_id, id=turn_id, outcome="submitted", ended=False)
            elif turn and not turn.ended:
                if rows.matches(row, record.answer.when):
                    turn = replace(turn, outcome="answered")
                elif turn.outcome == "submitted" and rows.matches(row, record.error.when):
                    # The agent may try again, so an error does not end the turn.
                    turn = replace(turn, outcome="rejected")
                turn = replace(turn, ended=rows.matches(row, record.end.when))
        if turn:
            yield at, turn

    def usage(self, conversation: Conversation, before: Usage | None) -> Usage:
        """Add up the tokens. The cursor holds the offset and the last call, which some agents write again."""
        path = self.files.find(conversation)
        place, _, last = ((before and before.cursor) or "0").partition(" ")
        offset, tokens = int(place), before.tokens if before else None
        if offset > jsonl.file_size(path):
            offset, tokens, last = 0, None, ""
        for row, end in jsonl.read_forward(path, offset):
            if (call := rows.read_call(row, self._record)) and call.key != last:
                tokens, last = (tokens or 0) + sum(astuple(call.tokens)), call.key
            offset = end
        return Usage(tokens=tokens, cursor=f"{offset} {last}")

    def history(self) -> History:
        return DescribedHistory(self._record)


class DescribedHistory(JsonLinesHistory):
    def __init__(self, record: RecordFiles) -> None:
        self._record, self._files = record, Files(record)
        self.gives_cost = bool(record.usage.usd)

    def sources(self, home: str) -> Iterable[Source]:
        return file_sources(self._files.list_paths(home) + self._files.list_subagent_paths(home))

    def sources_of(self, conversation: Conversation) -> Iterable[Source]:
        place = conversation.home, conversation.session_id
        return file_sources(self._files.list_paths(*place) + self._files.list_subagent_paths(*place))

    def add_row(self, batch: Batch, row: jsonl.Record, notes: dict[str, Any]) -> None:
        at = rows.read_time(row, self._record)
        if at:
            notes.setdefault("began", at)
        for kind in ("prompt", "answer"):
            if text := rows.read_kind(row, self._record, kind):
                # Some agents write a row again when they add to it.
                row_id = rows.read_text(row, self._record.id)
                if not row_id or notes.get(kind) != row_id:
                    batch.messages.append(Message(kind, at, text))
                notes[kind] = row_id
        model = notes.get("model", "unknown")
        if at and rows.matches(row, self._record.usage.unrecorded):
            batch.unrecorded.append(ModelCall(f"unrecorded {at}", at, model, Tokens()))
        if call := rows.read_call(row, self._record, model):
            notes["model"] = call.model
            # A fork starts with a row of its own, and then has its parent's older ones.
            batch.calls.append(replace(call, copied=call.at < notes["began"]))

    def identify(self, batch: Batch, path: str, notes: dict[str, Any]) -> None:
        if parent := self._files.find_parent(path):
            batch.session_id, batch.subagent = parent, True
        elif header := self._files.read_header(path):
            batch.session_id, batch.cwd = header.session_id, header.cwd
