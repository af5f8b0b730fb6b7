"""Transcripts that are torn, huge, foreign or shared by one folder."""

import json
import time
import uuid
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.claude import backend, transcript, usage
from rostra.engine.backends.values import ENTRY_CHARS, Conversation

records = backend.records


def line(kind, content, age=0, message=(), **fields):
    at = datetime.fromtimestamp(time.time() - age, UTC).isoformat()
    body = {"content": content, **dict(message)}
    return json.dumps({"type": kind, "uuid": str(uuid.uuid4()), "timestamp": at, "message": body, **fields}) + "\n"


def answer(text, message_id=None, model="opus", **fields):
    message = {"id": message_id, "model": model, "usage": {"input_tokens": 10, "output_tokens": 1}}
    return line("assistant", [{"type": "text", "text": text}], message=message, **fields)


class Stored:
    def __init__(self, home):
        self.conversation = Conversation(home=str(home), cwd="/my repo", session_id=str(uuid.uuid4()))
        self.path = home / "projects/-my-repo" / f"{self.conversation.session_id}.jsonl"
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def add(self, *lines):
        with self.path.open("a") as file:
            file.writelines(lines)


@pytest.fixture
def stored(tmp_path):
    return Stored(tmp_path / "[home]")


def test_only_the_models_own_answer_to_the_whole_prompt_is_proof(stored):
    stored.add(line("user", "Go on"), answer("earlier"))
    mark = records.mark(stored.conversation)

    def turns():
        return [(turn.outcome, turn.ended) for turn in records.turns(stored.conversation, mark, "Go on ")]

    stored.add(line("user", "draft Go on"), answer("ok"), line("user", "Go on", isSidechain=True))
    assert turns() == []
    stored.add(line("user", "Go on"), answer("a subagent's", isSidechain=True), answer("none", model="<synthetic>"))
    assert turns() == [("submitted", False)]
    stored.add(answer("API Error", isApiErrorMessage=True), line("user", "Other"), answer("ok"))
    assert turns() == [("rejected", True)]
    stored.add(line("attachment", None, attachment={"type": "queued_command", "prompt": "Go on"}), answer("ok"))
    assert turns() == [("rejected", True), ("answered", False)]


def test_turns_copied_by_a_fork_are_not_new_and_a_folder_shows_every_conversation(stored, tmp_path):
    other = Stored(tmp_path / "[home]")
    mark = records.mark(stored.conversation)
    stored.add(line("user", "Go", age=60), answer("copied", age=59))
    assert records.turns(stored.conversation, mark, "Go") == []
    other.add(line("user", "Go"))
    stored.add(line("user", "Go"))
    found = records.turns(replace(stored.conversation, session_id=None), mark, "Go")
    assert [turn.session_id for turn in found] == [other.conversation.session_id, stored.conversation.session_id]
    assert records.exists(replace(stored.conversation, cwd="/elsewhere"))
    assert not records.exists(replace(stored.conversation, session_id="*"))


def test_a_torn_line_an_unknown_type_and_a_10_mb_line_are_read(stored):
    last = answer("last")
    stored.add(
        line("user", "x" * 10_000_000), line("hologram", 7), "[]\n\n", answer("a", "m"), answer("b", "m"), last[:50]
    )
    page = records.page(stored.conversation, None, 64_000)
    assert [entry.text for entry in page.entries] == ["x" * ENTRY_CHARS, "a", "b"]
    assert records.tail(stored.conversation, 64_000) == page
    before = records.usage(stored.conversation, None)
    stored.add(last[50:])
    assert [entry.text for entry in records.page(stored.conversation, page.next_cursor, 64_000).entries] == ["last"]
    assert (before.tokens, records.usage(stored.conversation, before).tokens) == (11, 22)


def test_a_long_transcript_is_read_in_bounded_parts(stored, monkeypatch):
    stored.add(*[answer("ok")] * 5000)
    parsed, parse = [], jsonl._parse
    monkeypatch.setattr(jsonl, "_parse", lambda text: parsed.append(1) or parse(text))
    monkeypatch.setattr(usage, "READ_BYTES", 20_000)
    records.tail(stored.conversation, 4000)
    records.turns(stored.conversation, records.mark(stored.conversation), "Go")
    now = records.usage(stored.conversation, None)
    assert now.tokens is None and len(parsed) < 200
    for _ in range(100):
        now = records.usage(stored.conversation, now)
    assert now.tokens == 55_000


KEYS = ["type", "message", "content", "text", "model", "usage", "timestamp", "attachment", "prompt", "quotaLimits"]
LEAVES = st.sampled_from([None, True, 1, "", "user", "assistant", "attachment", "queued_command", "tool_result"])
FLAT = st.dictionaries(st.sampled_from(KEYS), LEAVES, max_size=3)
VALUES = LEAVES | FLAT | st.lists(LEAVES | FLAT, max_size=3)


@given(
    st.sampled_from(["user", "assistant", "attachment"]),
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4),
    VALUES,
)
def test_records_of_any_shape_are_read_without_failure(kind, record, content):
    for each in (record | {"type": kind}, record | {"type": kind, "message": {"content": content}}):
        assert all(isinstance(entry.text, str) for entry in transcript.to_entries(each))
        assert transcript.exceeded_limit(each) == {} and not transcript.ends_turn(each)
        assert not backend.headless_result(json.dumps(each), 0).completed
