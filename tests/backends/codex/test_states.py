"""The real Codex, walked through its states."""

import json
import time

import pytest
from msgspec.structs import replace

from rostra.engine.backends.codex import backend, state
from rostra.engine.system.processes import Process
from tests.backends.codex.driving import answer, close, ended, say, slash
from tests.backends.rig import Rig
from tests.lab import model_requests
from tests.lab.fleet import call
from tests.lab.lab import until

pytestmark = pytest.mark.agents

SPAWN = 'LAB:tool=collaboration.spawn_agent {"task_name": "kid", "message": "%s", "fork_turns": "none"}'


@pytest.fixture
def subagents(monkeypatch):
    """Lets the scripted model call Codex's own subagent tool, and take a subagent's task for its prompt."""
    read, scripted_call = model_requests.read_codex, model_requests.Turn.scripted_call

    def read_task(body):
        for item in body["input"]:
            if item.get("type") == "agent_message" and item["recipient"] != "/root":
                item.update(role="user", content=item["content"][-1]["encrypted_content"].replace("LAB.", "LAB:"))
        return read(body)

    def own_tool(turn):
        if (call := scripted_call(turn)) and call[0].get("namespace") == "mcp__collaboration":
            call[0]["namespace"] = "collaboration"
        return call

    monkeypatch.setattr(model_requests, "read_codex", read_task)
    monkeypatch.setattr(model_requests.Turn, "scripted_call", own_tool)


def start(lab, how):
    if how == "spawned":
        return Rig.spawned(lab, backend, permissions="interactive")
    return Rig.found(lab, backend, how, size=(50, 24))


@pytest.mark.usefixtures("subagents")
@pytest.mark.parametrize(
    "how", ["spawned", pytest.param("codex --no-daemon", marks=pytest.mark.long), "NO_COLOR=1 codex"]
)
def test_states(lab, how):
    rig = start(lab, how)
    seen, look = set(), rig.look

    def watched():
        seen.add((reading := look()).session_id)
        return reading

    rig.look = watched
    first = say(rig, "hello").session_id
    until(lambda: rig.look().session_id == first, "the conversation's id")
    assert [each.pid for each in lab.processes() if backend.recognises(Process(each.pid))] == [rig.process.pid]

    turns = rig.submit("LAB:slow=60")
    lab.see(rig.pane, "tick")
    assert rig.look().state == "busy"
    lab.keys(rig.pane, *backend.interrupt_keys)
    assert ended(rig, turns).outcome != "rejected"

    turns = rig.submit("LAB:ask=touch declined")
    dialog = until(lambda: rig.look().dialog, "the approval")
    assert "touch declined" in dialog.question
    assert not backend.holds(rig.sight(), "LAB:ask=touch declined")
    answer(rig, len(dialog.options))
    assert ended(rig, turns).outcome == "answered"

    rig.reach("idle", "empty")
    rig.paste("\nmine")
    until(lambda: backend.holds(rig.sight(), "\nmine"), "the paste")
    lab.keys(rig.pane, "x")
    lab.see(rig.pane, "minex")
    assert not backend.holds(rig.sight(), "\nmine")
    row = rig.sight().screen.cursor_y
    lab.keys(rig.pane, "Up")
    until(lambda: rig.sight().screen.cursor_y < row, "the cursor on the empty line")
    assert rig.look().editor == "draft"
    lab.keys(rig.pane, "C-c")

    say(rig, SPAWN % "LAB.ask=until test -e go; do sleep 0.1; done; touch allowed")
    assert "/root/kid" in until(lambda: rig.look().dialog, "the subagent's approval").question
    answer(rig, 1)
    until(lambda: rig.look().editor == "empty", "the editor")
    assert rig.look().state == "busy"
    lab.write("go", "")
    rig.reach("idle", "empty")
    assert (lab.repo / "allowed").exists()
    assert not (lab.repo / "declined").exists()

    assert say(rig, "LAB:fail=500").outcome == "rejected"
    assert say(rig, "LAB:limit").outcome == "rejected"
    reset = rig.reach("limited").limited_until
    assert reset == pytest.approx(time.time() + 3600, abs=120)
    assert state.read_state(rig.sight(), now=reset + 1).state == "idle"
    assert seen - {None} == {first}

    rig.paste("/new")
    rig.reach("limited", "draft")
    lab.keys(rig.pane, "Enter")
    until(lambda: rig.look().dialog, lambda: lab.screen(rig.pane))
    answer(rig, 1)
    if "NO_COLOR" in how:
        # Under the daemon, a conversation is known only by its name, which it gets with its first turn.
        assert rig.reach("idle", "empty").session_id is None
        return
    until(lambda: rig.look().session_id not in (None, first), "the new conversation")
    second = rig.session_id
    assert say(rig, "again").session_id == second
    slash(rig, "/rename Second")
    lab.see(rig.pane, "Second")
    slash(rig, f"/resume {first}")
    until(lambda: rig.look().session_id == first, "the first conversation again", 40)


def test_two_agents_under_one_daemon_are_not_confused(lab):
    one = Rig.found(lab, backend, "codex")
    first = say(one, "from one").session_id
    until(lambda: one.look().session_id == first, "the id")
    two = Rig.found(lab, backend, "codex")
    turns = two.submit("from two LAB:slow=1")
    ids = set()
    until(lambda: ids.add(two.look().session_id) or "Scripted" in two.sight().screen.title, "the same name")
    second = ended(two, turns).session_id
    assert first != second
    assert ids == {None}
    assert two.look().session_id is None

    say(two, "LAB:limit")
    assert two.reach("limited").limited_until == pytest.approx(time.time() + 3600, abs=120)
    assert one.look().state == "idle"
    slash(one, "/rename Billing")
    until(lambda: (one.look().session_id, two.look().session_id) == (first, second), "both ids")
    assert backend.records.turns(replace(one.conversation, session_id=first), "0 0 ", "LAB:limit") == []


def test_dialogs_at_the_start(lab):
    elsewhere = lab.make_repo(lab.dir / "elsewhere")
    home = lab.home / ".codex"
    lab.write(
        home / "version.json", json.dumps({"latest_version": "99.0.0", "last_checked_at": "2099-01-01T00:00:00Z"})
    )
    assert not backend.logins.trusts(str(home), str(elsewhere), str(elsewhere), lab.env)

    # A member gets neither the offer of an update, nor that of a newer model.
    member = call("member create", name="ada", coding_agent="codex", model="gpt-5.5")
    assert member["state"] == "idle", lab.screen(member["pane_id"])
    rig = Rig.found(lab, backend, f"cd {elsewhere}; codex --no-daemon")
    states = set()

    def reach(reason):
        until(lambda: states.add((r := rig.look()).state) or r.reason == reason, lambda: lab.screen(rig.pane), 60)

    reach("update dialog")
    answer(rig, rig.look().dialog.options.index("Skip") + 1)
    reach("folder trust dialog")
    assert "idle" not in states
    answer(rig, 1)
    rig.reach("idle", "empty")
    assert backend.logins.trusts(str(home), str(elsewhere), str(elsewhere), lab.env)
    assert not backend.records.exists(rig.conversation)
    close(rig)
