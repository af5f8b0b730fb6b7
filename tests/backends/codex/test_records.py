"""Rollouts that are torn, huge or unfamiliar, and the files of a home."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rostra.engine.backends import jsonl
from rostra.engine.backends.codex import backend, rollouts
from rostra.engine.backends.values import ENTRY_CHARS, Conversation
from rostra.engine.errors import NotFound, Refused

records, logins = backend.records, backend.logins
TOKENS = {"total_token_usage": {"total_tokens": 900}, "last_token_usage": {"total_tokens": 50}}


def line(payload, kind="event_msg"):
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return json.dumps({"timestamp": now, "type": kind, "payload": payload}) + "\n"


def item(kind, text):
    return line({"type": "item_completed", "item": {"type": kind, "id": "i", "content": [{"text": text}]}})


def whole_turn(prompt):
    tokens = line({"type": "token_count", "info": TOKENS | {"model_context_window": 200}})
    said = item("UserMessage", prompt) + item("AgentMessage", "ok")
    return line({"type": "task_started"}) + said + tokens + line({"type": "task_complete"})


class Rollout:
    def __init__(self, home, number=1, **meta):
        thread = f"00000000-0000-7000-8000-{number:012}"
        self.conversation = Conversation(home=str(home), cwd="/repo", session_id=thread)
        self.path = Path(home) / f"sessions/2026/01/02/rollout-2026-01-02T03-04-05-{thread}.jsonl"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(line({"session_id": thread, "cwd": "/repo"} | meta, "session_meta"))

    def add(self, *texts):
        with self.path.open("a") as file:
            file.writelines(texts)


def test_torn_unknown_and_huge_lines(tmp_path):
    rollout = Rollout(tmp_path)
    conversation, prompt = rollout.conversation, item("UserMessage", "hi")
    rollout.add(whole_turn("hi"), prompt[:30])
    mark = records.mark(conversation)
    assert records.turns(conversation, mark, "hi") == []
    rollout.add(prompt[30:], "\r\n[]\n", line({"type": "novel"}))
    assert [(turn.outcome, turn.ended) for turn in records.turns(conversation, mark, "hi")] == [("submitted", False)]
    rollout.add(
        item("AgentMessage", "x" * 10_000_000), line({"type": "task_complete", "error": {"message": "cut"}}), "{"
    )
    assert [(turn.outcome, turn.ended) for turn in records.turns(conversation, mark, "hi")] == [("answered", True)]
    entries = records.page(conversation, None, 100_000).entries
    assert [len(entry.text) for entry in entries] == [2, 2, 2, ENTRY_CHARS, 3]
    assert records.tail(conversation, 100_000).entries == entries
    usage = records.usage(conversation, None)
    assert (usage.tokens, usage.context_pct, usage.quota) == (900, 25, None)
    assert records.usage(conversation, usage) == usage


def test_without_an_id_only_conversations_of_the_folder_count(tmp_path):
    ours, unknown = Rollout(tmp_path), Conversation(home=str(tmp_path), cwd="/repo")
    ours.add(whole_turn("hi").replace(f'"{datetime.now(UTC).year}-', '"2001-'))
    mark = records.mark(unknown)
    for each in (ours, Rollout(tmp_path, 2, cwd="/other"), Rollout(tmp_path, 3, source={"subagent": "review"})):
        each.add(whole_turn("hi there"), whole_turn("hi"))
    [turn] = records.turns(unknown, mark, "hi")
    assert turn.session_id == ours.conversation.session_id
    assert records.turns(ours.conversation, mark, "hi") == [turn]


def test_the_end_of_a_huge_rollout_costs_the_same(tmp_path, monkeypatch):
    small, huge, parsed, parse = Rollout(tmp_path), Rollout(tmp_path, 2), [], jsonl._parse
    with huge.path.open("r+") as file:
        file.truncate(200_000_000)
    monkeypatch.setattr(jsonl, "_parse", lambda data: parsed.append(len(data)) or parse(data))
    costs = []
    for each in (small, huge):
        each.add("\n", whole_turn("hi") * 200)
        parsed.clear()
        assert records.tail(each.conversation, 2000).entries[-1].text == "ok"
        assert records.usage(each.conversation, None).tokens == 900
        assert records.turns(each.conversation, records.mark(each.conversation), "hi") == []
        assert not rollouts.read_status(str(each.path)).running
        costs.append(sum(parsed))
    assert costs[0] == costs[1] < 50_000


KEYS = "item content text error message info rate_limits primary window_minutes used_percent role output type"
KINDS = "item_completed UserMessage AgentMessage task_started task_complete token_count message function_call"
JUNK = st.recursive(
    st.none() | st.integers() | st.sampled_from(["hi", *KINDS.split()]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(KINDS.split()), st.sampled_from(KEYS.split()), JUNK), max_size=6), JUNK)
def test_no_record_makes_a_reader_fail(tmp_path, payloads, junk):
    rollout = Rollout(tmp_path)
    conversation, mark = rollout.conversation, records.mark(rollout.conversation)
    rollout.add(item("UserMessage", "hi"), *(line({"type": kind, key: value}) for kind, key, value in payloads))
    rollout.add(line(junk), *(line(junk, kind) for kind in KINDS.split()))
    assert records.turns(conversation, mark, "hi")
    assert records.tail(conversation, 10_000).entries == records.page(conversation, None, 10_000).entries
    assert records.usage(conversation, None).tokens is None
    assert rollouts.read_status(str(rollout.path)).limit is None


def test_a_copy_never_loses_turns(tmp_path):
    here, there = Rollout(tmp_path / "a"), Rollout(tmp_path / "b")
    there.path.write_bytes(here.path.read_bytes())
    there.add(whole_turn("there"))
    kept = there.path.read_bytes()
    logins.copy_conversation(here.conversation, there.conversation.home)
    here.add(whole_turn("somewhere else"))
    with pytest.raises(Refused, match="went on separately"):
        logins.copy_conversation(here.conversation, there.conversation.home)
    assert there.path.read_bytes() == kept
    with pytest.raises(NotFound):
        logins.copy_conversation(replace(here.conversation, session_id="gone"), there.conversation.home)


def test_a_homes_login_and_settings(tmp_path):
    home, env = str(tmp_path), {"CODEX_HOME": str(tmp_path)}
    assert (logins.logged_in(home, {}), backend.problems(env)) == (False, [])
    (tmp_path / "config.toml").write_text('\ufeffcli_auth_credentials_store = "keyring"\r\n')
    assert (logins.logged_in(home, {}), backend.problems(env)) == (None, [])
    (tmp_path / "config.toml").write_text("model =")
    assert "config.toml" in backend.problems(env)[0].remedy
    assert not logins.trusts(home, "/repo", "/repo", {})
