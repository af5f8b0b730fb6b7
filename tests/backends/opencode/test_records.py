"""Records on a database that the test fills. test_spawned.py reads a real one."""

import itertools
import json
import sqlite3
import time
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.engine.backends.opencode import backend, database
from rostra.engine.backends.values import Conversation, Usage
from rostra.engine.errors import Usage as UsageError

records = backend.records
DONE = {"time": {"completed": 1}, "finish": "stop"}
SCHEMA = """
CREATE TABLE session (id TEXT PRIMARY KEY, directory, title, parent_id, time_created DEFAULT 0, tokens_input DEFAULT 9,
  tokens_output DEFAULT 0, tokens_reasoning DEFAULT 0, tokens_cache_read DEFAULT 0, tokens_cache_write DEFAULT 0);
CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created INTEGER, data);
CREATE TABLE part (id TEXT PRIMARY KEY, message_id, data);
CREATE INDEX by_time ON message (session_id, time_created, id);
CREATE INDEX by_message ON part (message_id, id);
INSERT INTO session (id, directory, title) VALUES ('a', '/w', 'One'), ('b', '/w', 'Two'), ('c', '/other', 'Two');
"""


class Store:
    def __init__(self, folder):
        self.home, self.clock = str(folder), itertools.count(1)
        self.db = sqlite3.connect(folder / "opencode.db", isolation_level=None)
        self.db.executescript("PRAGMA synchronous = OFF;" + SCHEMA)

    def at(self, session_id="a"):
        return Conversation(home=self.home, cwd="/w", session_id=session_id)

    def add(self, *parts, session="a", **message):
        now = next(self.clock)
        key = f"msg_{now:06}"
        self.db.execute("INSERT INTO message VALUES (?, ?, ?, ?)", (key, session, now, json.dumps(message)))
        for index, part in enumerate(parts):
            part = {"type": "text", "text": part} if isinstance(part, str) else part
            data = part if isinstance(part, bytes) else json.dumps(part)
            self.db.execute("INSERT INTO part VALUES (?, ?, ?)", (f"{key}_{index}", key, data))
        return key

    def turn(self, prompt, *parts, session="a", **answer):
        asked = self.add(prompt, session=session, role="user")
        return self.add(*parts, session=session, role="assistant", parentID=asked, **answer)


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    with closing(store.db):
        yield store


@pytest.mark.parametrize(
    ("parts", "answer", "expected"),
    [
        ([], {}, ("submitted", False)),
        (["ti"], {}, ("answered", False)),
        ([{"type": "tool"}], DONE | {"finish": "tool-calls"}, ("answered", False)),
        ([{"type": "step-start"}], {"time": {"completed": 1}, "error": {"name": "APIError"}}, ("rejected", True)),
        ([], {"time": {"completed": 1}, "error": {"name": "MessageAbortedError"}}, ("submitted", True)),
    ],
)
def test_outcomes(store, parts, answer, expected):
    store.turn("hi", *parts, **answer)
    (turn,) = records.turns(store.at(), "0", "hi")
    assert (turn.outcome, turn.ended) == expected


def test_a_turn_is_the_whole_prompt_after_the_mark_in_that_place(store):
    store.turn("hi", "old", **DONE)
    for prompt, session in [("hi there", "a"), ("hi", "a"), ("hi", "b"), ("hi", "c")]:
        store.turn(prompt, "ok", session=session, **DONE)
    assert [turn.session_id for turn in records.turns(store.at(), "3", "hi")] == ["a"]
    assert [turn.session_id for turn in records.turns(store.at(None), "3", "hi")] == ["a", "b"]
    assert [database.find_session_by_title(store.home, title) for title in ("One", "O…", "Two")] == ["a", "a", None]


def test_pages_give_each_entry_once_and_wait_for_what_still_streams(store):
    store.turn("q", {"type": "new-kind"}, b"\xff{torn", [1], "x" * 10**7, **DONE)
    key = store.turn("again", "half")
    texts, cursor, more = [], None, True
    while more:
        page = records.page(store.at(), cursor, 5)
        texts, cursor, more = texts + [entry.text[:5] for entry in page.entries], page.next_cursor, page.has_more
    assert texts == ["q", "xxxxx", "again"] and records.tail(store.at(), 100).next_cursor == cursor
    store.db.execute("UPDATE message SET data = ? WHERE id = ?", (json.dumps(DONE), key))
    assert [entry.text for entry in records.page(store.at(), cursor, 99).entries] == ["half"]
    for conversation, bad in [(store.at(), "12"), (store.at("b"), cursor)]:
        with pytest.raises(UsageError):
            records.page(conversation, bad, 99)


def test_the_work_does_not_grow_with_the_conversation(store, monkeypatch):
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def work(turns):
        for _ in range(turns):
            store.turn("q" * 99, "a" * 99, tokens={"total": 5}, **DONE)
        steps.clear()
        assert records.page(store.at(), None, 500).has_more
        assert not records.page(store.at(), records.tail(store.at(), 500).next_cursor, 500).entries
        assert records.usage(store.at(), None).tokens == 9
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert 2 * work(20) > work(2000)


def test_a_limit_that_ended_the_turn_lasts_until_its_reset(store):
    for reset, expected in [(soon := int(time.time()) + 600, soon), (5, None)]:
        data = {"statusCode": 429, "responseBody": json.dumps({"error": {"resets_at": reset}})}
        store.turn("hi", error={"name": "APIError", "data": data})
        assert database.limited_until(store.home, "a") == expected


@pytest.mark.parametrize("fault", ["missing", "locked", "damaged"])
def test_a_database_that_cannot_be_read_proves_nothing(store, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0)
    store.turn("hi", "ok", **DONE)
    file = tmp_path / "opencode.db"
    if fault == "locked":
        store.db.execute("BEGIN EXCLUSIVE")
    elif fault == "damaged":
        file.write_text("junk" * 999)
    else:
        file.unlink()
    assert not records.exists(store.at()) and records.turns(store.at(), "0", "hi") == []
    assert records.tail(store.at(), 99).entries == records.page(store.at(), None, 99).entries == []
    assert records.usage(store.at(), Usage(tokens=3)).tokens == 3
    assert file.exists() is (fault != "missing")


NAMES = [
    "type",
    "text",
    "tool",
    "state",
    "status",
    "input",
    "output",
    "error",
    "name",
    "data",
    "time",
    "tokens",
    "total",
]
LEAVES = st.sampled_from([None, True, 1, 1e400, "", "\ud800", "hi", "text", "tool", "completed", "error", "APIError"])
SHAPES = st.recursive(
    LEAVES, lambda inner: st.dictionaries(st.sampled_from(NAMES), inner) | st.lists(inner), max_leaves=6
)
RECORDS = st.dictionaries(st.sampled_from(NAMES), SHAPES, max_size=4)


def test_records_and_cursors_of_any_shape_are_read_without_failure(store):
    @given(RECORDS, RECORDS, st.sampled_from(["text", "tool"]), st.text("0123456789:msg_²", max_size=30))
    def check(message, part, kind, cursor):
        store.db.execute("DELETE FROM message")
        store.turn("hi", part | {"type": kind}, part, b"[1", **message)
        assert len(records.turns(store.at(), "0", "hi")) == 1
        assert records.usage(store.at(), None).tokens == 9 and not database.limited_until(store.home, "a")
        page = records.page(store.at(), None, 10**6)
        assert page.entries == records.tail(store.at(), 10**6).entries and page.entries[0].text == "hi"
        with suppress(UsageError):
            assert len(records.page(store.at(), cursor, 10**6).entries) <= len(page.entries)

    check()
