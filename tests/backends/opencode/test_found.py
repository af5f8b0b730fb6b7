"""A real opencode that was started by hand: only its screen and its database speak."""

import pytest

from rostra.engine.backends.opencode import backend
from tests.backends.opencode.driving import check, dialog, ended, interrupt, own_tool, press, resize, subagent
from tests.backends.rig import Rig
from tests.lab.lab import until

pytestmark = pytest.mark.agents


def test_a_found_agent_through_every_state(lab, own_tools):
    rig = Rig.found(lab, backend, "opencode")
    walk_the_editor(rig)
    walk_a_turn(rig)
    walk_the_dialogs(rig)
    walk_the_failures(rig)

    # The scripted model gives every conversation the same title.
    first = rig.look().session_id
    lab.keys(rig.pane, "C-x", "n")
    lab.see(rig.pane, "Ask anything")
    rig.session_id = None
    assert ended(rig.submit("in a new conversation")).session_id != first
    until(lambda: rig.sight().screen.title.startswith("OC | "), "the title")
    assert rig.look().session_id is None

    for theme in ("lucent-orng", "matrix"):
        lab.keys(rig.pane, "C-x", "t")
        lab.see(rig.pane, "Themes")
        lab.type(rig.pane, theme)
        until(lambda theme=theme: lab.screen(rig.pane).count(theme) == 2, lambda: lab.screen(rig.pane))
        lab.keys(rig.pane, "Enter")
        check(rig, f"theme-{theme}", "idle", "empty")


def walk_the_editor(rig):
    lab, pane = rig.lab, rig.pane
    check(rig, "home", "idle", "empty")
    assert rig.look().session_id is None
    lab.tmux("resize-window", "-t", pane, "-x", 50)
    until(lambda: "╹" + "▀" * 45 in lab.screen(pane).split(), lambda: lab.screen(pane))
    check(rig, "home-narrow", "idle", "empty")
    lab.type(pane, 'Ask anything… "a draft"')
    lab.see(pane, "a draft")
    lab.keys(pane, "C-a")
    until(lambda: rig.sight().screen.cursor_x == 5, "the cursor at the start")
    check(rig, "draft-like-the-placeholder", "idle", "draft")
    lab.keys(pane, "C-c")
    lab.tmux("resize-window", "-t", pane, "-x", 120)

    turn = ended(rig.submit("first"))
    assert until(lambda: rig.look().session_id) == turn.session_id
    check(rig, "idle", "idle", "empty")
    lab.keys(pane, "C-j", "second", "Up")
    until(lambda: "second" in rig.sight().screen.lines[rig.sight().screen.cursor_y + 1], "the cursor on the first line")
    check(rig, "draft-under-an-empty-line", "idle", "draft")
    for name, key, sign, leave in [
        ("shell-mode", "!", "Shell", "BSpace"),
        ("command-menu", "/", "/exit", "BSpace"),
        ("palette", "C-p", "Suggested", "Escape"),
    ]:
        if rig.look().editor == "draft":
            lab.keys(pane, "C-c")
        rig.reach("idle", "empty")
        lab.keys(pane, key)
        lab.see(pane, sign)
        check(rig, name, "idle", "unknown")
        assert not backend.holds(rig.sight(), key)
        lab.keys(pane, leave)

    rig.reach("idle", "empty")
    text = "日本語 and 🙂 wrap, " * 7
    rig.paste(text)
    until(lambda: backend.holds(rig.sight(), text), lambda: lab.screen(pane))
    assert not backend.holds(rig.sight(), text + "more")
    lab.type(pane, "zz")
    lab.see(pane, "zz")
    assert not backend.holds(rig.sight(), text)
    lab.keys(pane, "C-c")


def walk_a_turn(rig):
    turns = rig.submit("LAB:slow=90")
    until(lambda: [turn for turn in turns() if turn.outcome == "answered"])
    for width in (120, 170, 50):
        resize(rig, width)
        check(rig, f"busy-{width}", "busy", "empty")
    assert not turns()[0].ended
    interrupt(rig)
    assert ended(turns).outcome == "answered"
    for width in (50, 170):
        resize(rig, width)
        check(rig, f"idle-{width}", "idle", "empty")


def walk_the_dialogs(rig):
    turns = rig.submit(f"LAB:run=touch {rig.lab.home}/declined")
    asked = dialog(rig, "external directory")
    check(rig, "permission-170", "waiting", "unknown")
    assert (asked.options, asked.selected) == (("Allow once", "Allow always", "Reject"), 1)
    rig.lab.tmux("resize-window", "-t", rig.pane, "-x", 50)
    until(lambda: "┃  ctrl+f" in rig.lab.screen(rig.pane))
    check(rig, "permission-50", "waiting", "unknown")
    assert rig.look().dialog.id == asked.id
    press(rig, backend.answer_keys(asked, 3))
    ended(turns)
    assert not (rig.lab.home / "declined").exists()

    resize(rig, 120)
    options = [{"label": colour, "description": "a colour"} for colour in ("Red", "Blue")]
    question = own_tool("question", questions=[{"question": "Which?", "header": "Colour", "options": options}])
    turns = rig.submit(question)
    asked = dialog(rig, "Which?")
    check(rig, "question", "waiting", "unknown")
    assert (asked.options, asked.selected) == (("Red", "Blue", "Type your own answer"), 1)
    press(rig, backend.answer_keys(asked, 2))
    ended(turns)
    assert "Blue" in rig.lab.model.requests("tool_result")[-1]["results"][0]

    turns = rig.submit(question)
    dialog(rig, "Which?")
    rig.lab.keys(rig.pane, "Escape")
    ended(turns)

    turns = rig.submit(subagent(f"LAB:run=touch {rig.lab.home}/allowed; until test -e stop; do sleep 0.1; done"))
    asked = dialog(rig, "external directory")
    check(rig, "subagent-asks", "waiting", "unknown")
    press(rig, backend.answer_keys(asked, 2))
    press(rig, backend.answer_keys(dialog(rig, "Always allow"), 1))
    until((rig.lab.home / "allowed").exists)
    check(rig, "subagent-works", "busy", "empty")
    assert not turns()[0].ended
    rig.lab.write("stop", "")
    ended(turns)


def walk_the_failures(rig):
    assert ended(rig.submit("LAB:fail=400")).outcome == "rejected"
    check(rig, "after-an-error", "idle", "empty")
    turns = rig.submit("LAB:limit")
    check(rig, "limit", "limited", "unknown")
    interrupt(rig)
    assert ended(turns).outcome != "answered"
    rig.reach("idle", "empty")
