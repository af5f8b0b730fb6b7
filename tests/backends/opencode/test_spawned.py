"""A real opencode that Rostra started: prompts, profiles, resume, fork and a headless turn."""

import json
from fnmatch import fnmatchcase

import pytest

from rostra.engine.backends.opencode import agent_preset, backend, plugin_state
from rostra.engine.backends.values import Launch
from rostra.engine.system.processes import wait_for_exit
from tests.backends.opencode.driving import MCP, converse, dialog, ended, interrupt, own_tool, press, subagent
from tests.backends.rig import Rig
from tests.lab.lab import until

pytestmark = pytest.mark.agents

LONG = "".join(f"{number}: größe\t日本語 🙂 e\u0301 line\n" for number in range(1100)) + "the end"
CHANGED = {"/clear": " /clear", "/init": " /init", "exit": "exit.", "ask @x": "ask @x "}
UNCHANGED = ["!touch x", "pay $x", "ends in \\", "logo.png", "a\nb\nc d", "  日本 " + "wide " * 40 + "logo.png", LONG]


def test_one_conversation_through_every_launch(lab, own_tools):
    lab.write("logo.png", "not really")
    first = backend.as_text("/init is for @x")
    users = {"OPENCODE_CONFIG_CONTENT": '{"agent": {"title": {"disable": true}}, /* mine */ }'}
    rig = Rig.spawned(lab, backend, mcp=MCP, model="lab/m1", env=lab.env | users)
    converse(rig, "/init is for @x")
    assert lab.model.prompts() == [first]
    assert plugin_state.read(rig.sight()).session_id == rig.session_id
    assert agent_preset.path(lab.env).read_text() == agent_preset.SHIPPED.read_text()

    send_prompts(rig)
    work_unattended(rig)
    read_the_record(rig)
    assert not lab.model.requests("side"), "the user's own settings turn titles off"

    older = rig.session_id
    lab.keys(rig.pane, "C-x", "n")
    lab.see(rig.pane, "Ask anything")
    rig.session_id = None
    converse(rig, "remember me")
    assert rig.session_id not in (None, older)
    stop(rig)

    add_a_headless_turn(lab, rig.session_id)
    review(lab, rig)
    fork(lab, rig.session_id)


def stop(rig):
    rig.lab.tmux("new-session", "-d")
    rig.lab.tmux("kill-pane", "-t", rig.pane)
    assert not wait_for_exit([rig.process], 60)


def send_prompts(rig):
    assert len(LONG.encode()) > 40_000
    for prompt, arrives in [*CHANGED.items(), *zip(UNCHANGED, UNCHANGED, strict=True)]:
        before = rig.lab.model.prompts()
        converse(rig, prompt)
        assert rig.lab.model.prompts() == [*before, arrives]
    assert not (rig.lab.repo / "x").exists()

    # On the screen, a draft of spaces with the cursor at its start looks empty.
    rig.lab.keys(rig.pane, "Space", "Left")
    until(lambda: plugin_state.read(rig.sight()).editor_is(" ") and rig.sight().screen.cursor_x == 5)
    assert rig.look().editor == "draft"
    rig.lab.keys(rig.pane, "C-c")

    rig.reach("idle", "empty")
    command = "/bin/echo ran > by-shell"
    keys, text = backend.shell_input(command)
    rig.lab.keys(rig.pane, *keys)
    rig.paste(text)
    until(lambda: backend.holds_shell(rig.sight(), command), lambda: rig.lab.screen(rig.pane))
    assert not backend.holds(rig.sight(), text)
    rig.lab.keys(rig.pane, "Enter")
    until((rig.lab.repo / "by-shell").exists)

    turns = rig.submit("LAB:limit")
    rig.reach("limited")
    interrupt(rig)
    assert ended(turns).outcome != "answered"


def work_unattended(rig):
    lab = rig.lab
    steps = [f"LAB:run=env -0 > {lab.home}/env", "LAB:run=git clean -fd", "LAB:tool=rostra.echo {}"]
    _, denied, echoed, _ = converse(rig, "\n".join([*steps, subagent("LAB:run=git clean -fd")]))
    assert "rule" in denied and echoed == "key made-up"
    assert (lab.repo / "logo.png").exists(), "the deny list holds for a subagent too"

    inherited = dict(pair.split("=", 1) for pair in (lab.home / "env").read_text().split("\0")[:-1])
    marks = set(inherited) - set(rig.process.env) - {"PWD", "SHLVL", "_"}
    assert marks and all(any(fnmatchcase(name, glob) for glob in backend.outer_marks) for name in marks), marks


def read_the_record(rig):
    records = backend.records
    entries = records.page(rig.conversation, None, 10**6).entries
    assert [entry.kind for entry in entries[:2]] == ["prompt", "answer"]
    assert ("tool_result", "key made-up") in [(entry.kind, entry.text) for entry in entries]
    assert records.tail(rig.conversation, 10**6).entries == entries
    usage = records.usage(rig.conversation, None)
    assert usage.tokens > 0 and usage.tokens % 1230 == 0 and usage.context_pct == 0.6


def add_a_headless_turn(lab, session_id):
    command = backend.headless(Launch(name="h", cwd=str(lab.repo), env=lab.env, folder="", resume=session_id))
    done = lab.run(*command.argv, env=command.env, stdin='/init "headless"\nturn')
    result = backend.headless_result(done.stdout, done.returncode)
    assert (result.completed, result.session_id) == (True, session_id)
    request = lab.model.requests("prompt")[-1]
    assert (request["earlier"], request["text"]) == (["remember me"], '/init "headless"\nturn')


def review(lab, earlier):
    """Resumes, as a reviewer, a conversation that could write."""
    options = {"permissions": "read-only", "mcp": MCP, "folder": earlier.folder}
    rig = Rig.spawned(lab, backend, size=(50, 30), resume=earlier.session_id, **options)
    steps = [
        "LAB:run=touch written",
        own_tool("write", filePath=str(lab.repo / "written"), content="x"),
        subagent("LAB:run=touch written"),
        own_tool("read", filePath=str(lab.repo / "README.md")),
        "LAB:tool=rostra.echo {}",
    ]
    *_, read, echoed = converse(rig, "\n".join(["LAB:insist", *steps]))
    assert not (lab.repo / "written").exists()
    assert "lab" in read and echoed == "key made-up"
    request = lab.model.requests("prompt")[-1]
    assert request["earlier"][0] == "remember me" and not {"bash", "edit", "write", "task"} & set(request["tools"])
    assert rig.session_id == earlier.session_id
    stop(rig)


def fork(lab, parent):
    tui = lab.write(lab.home / "tui.json", json.dumps({"keybinds": {"command_list": "ctrl+o"}}))
    env = lab.env | {"OPENCODE_TUI_CONFIG": str(tui)}
    rig = Rig.spawned(lab, backend, resume=parent, fork=True, permissions="interactive", env=env)
    assert rig.reach("idle", "empty").session_id not in (None, parent)
    assert "ctrl+o commands" in lab.screen(rig.pane)
    assert backend.records.turns(rig.conversation, "0", "remember me") == [], "a copy of a turn is no proof"
    turns = rig.submit("LAB:run=touch approved")
    asked = dialog(rig, "touch approved")
    assert not (lab.repo / "approved").exists()
    press(rig, backend.answer_keys(asked, 1))
    assert ended(turns).session_id == rig.session_id
    assert (lab.repo / "approved").exists() and lab.model.requests("prompt")[-1]["earlier"][0] == "remember me"
