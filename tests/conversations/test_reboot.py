from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conversations.talking import command, history, say, start, stored, without_tools
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until

FLEET = {"ada": "claude", "ben": "claude", "cy": "codex", "di": "opencode"}
NEW_CONVERSATION = {"ben": "/clear", "cy": "/new", "di": "/new"}


@pytest.mark.agents
def test_the_fleet_comes_back_after_its_tmux_server_is_killed(lab, monkeypatch):
    without_tools(monkeypatch)
    waiting = {}
    for name, backend in FLEET.items():
        pane = start(name, backend, permissions="read-only" if name == "ada" else "workspace-write")["pane_id"]
        if name in NEW_CONVERSATION:
            say(lab, name, f"{name}-old")
            command(lab, pane, NEW_CONVERSATION[name])
        assert say(lab, name, f"{name}-1") == []
        lab.type(pane, "a draft")
        reach(name, held_because="draft_in_editor")
        waiting[name] = hand(name, f"word-{name}-2")["item_id"]
    before = {name: stored(name) for name in FLEET}

    lab.tmux("kill-server")
    plan = until(lambda: len((found := call("resume", all=True, execute=False))["members"]) == len(FLEET) and found)
    assert {each["outcome"] for each in plan["members"]} == {"planned"}
    assert {row(name)["state"] for name in FLEET} == {"lost"}

    with ThreadPoolExecutor() as pool:
        receipts = list(pool.map(lambda _: call("resume", all=True, wait=180), range(2)))
    resumed = [each for receipt in receipts for each in receipt["members"] if each["outcome"] == "resumed"]
    assert sorted(each["name"] for each in resumed) == list(FLEET)
    assert {(each["route"], each["context_preserved"]) for each in resumed} == {("new_tab", True)}
    assert len(lab.tmux("list-panes", "-a").splitlines()) == len(FLEET)

    for name, was in before.items():
        arrives(waiting[name])
        free(name)
        assert len(lab.model.prompts(f"word-{name}-2")) == 1
        assert history(lab, f"{name}-2") == [f"{name}-1"]
        now = stored(name)
        assert (now.session_id, now.permissions, now.cwd, now.launch) == (was.session_id, was.permissions, was.cwd, 2)
        assert now.token_hash not in (None, was.token_hash)
    tools = {
        name: lab.model.requests("prompt")[lab.model.prompts().index(f"word-{name}-2")]["tools"]
        for name in ("ada", "ben")
    }
    assert ("Bash" in tools["ada"], "Bash" in tools["ben"]) == (False, True)
    assert call("resume", all=True)["reason_code"] == "nothing_to_resume"


@pytest.mark.agents
def test_a_conversation_that_the_codex_daemon_still_holds_is_not_opened(lab):
    pane = lab.pane("codex")
    say(lab, free(pane)["id"], "one")
    member = until(lambda: (found := row(pane))["session_id"] and found)
    call("member stop", target=member["id"])
    refusal = call("resume", 5, target=member["id"])
    assert refusal["reason_code"] == "conversation_open" and "about a minute" in refusal["message"]
