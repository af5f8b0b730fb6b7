"""The real Claude Code, walked through each of its states."""

import fnmatch
import json
import time

import pytest
from msgspec.structs import replace

from rostra.engine.backends.claude import backend, home_paths, state
from rostra.engine.system.processes import Tree
from tests.backends.claude import captured
from tests.backends.claude.driving import call, close, deliver, eventually, outcomes, subagent
from tests.backends.rig import Rig

pytestmark = [pytest.mark.agents, pytest.mark.usefixtures("any_tool")]
SUGGESTING = "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION"


def shows(rig, name, text, wanted, editor="unknown"):
    """Wait for a screen with that text to read as that state."""

    def check():
        sight = rig.sight()
        reading = backend.look(sight)
        return text in sight.screen.text and (reading.state, reading.editor) == (wanted, editor) and (sight, reading)

    sight, reading = eventually(rig, check)
    captured.keep(name, sight, reading)
    return reading


def answer(rig, dialog, number):
    for key in backend.answer_keys(dialog, number):
        # A dialog takes no answer in its first moments, and nothing on the screen tells when they are over.
        time.sleep(0.7)
        rig.lab.keys(rig.pane, key)


def test_the_editor_and_the_views_over_it(lab):
    rig = Rig.found(lab, backend, f"{SUGGESTING}=1 claude --name billing", size=(50, 30))
    assert shows(rig, "placeholder", 'Try "', "idle", "empty").name == "billing"
    deliver(rig, "One.")
    deliver(rig, "Two.")
    shows(rig, "ghost", "run the tests", "idle", "empty")

    lab.type(rig.pane, "q")
    shows(rig, "draft", "\xa0q", "idle", "draft")
    lab.keys(rig.pane, "Home")
    eventually(rig, lambda: rig.sight().screen.cursor_x == 2)
    shows(rig, "draft-cursor-first", "\xa0q", "idle", "draft")
    rig.paste("\n")
    shows(rig, "draft-second-row", "  q", "idle", "draft")
    lab.keys(rig.pane, "Up")
    eventually(rig, lambda: rig.sight().screen.lines[rig.sight().screen.cursor_y] == "❯\xa0")
    shows(rig, "draft-empty-first-row", "  q", "idle", "draft")
    rig.paste("\n" * 20)
    shows(rig, "draft-scrolled", " more ─", "idle", "draft")
    lab.keys(rig.pane, "C-c")

    for name, key, text, back, wanted in [
        ("shell-mode", "!", "shell mode", "BSpace", ("idle", "unknown")),
        ("commands", "/", "/add-dir", "BSpace", ("idle", "draft")),
        ("search", "C-r", "⌕", "Escape", ("unknown", "unknown")),
        ("transcript", "C-o", "detailed transcript", "C-o", ("unknown", "unknown")),
    ]:
        rig.reach("idle", "empty")
        lab.keys(rig.pane, key)
        shows(rig, name, text, *wanted)
        lab.keys(rig.pane, back)

    before = rig.reach("idle", "empty").session_id
    rig.paste("/clear")
    lab.see(rig.pane, "\xa0/clear")
    lab.keys(rig.pane, "Enter")
    eventually(rig, lambda: rig.look().session_id != before)
    assert not any("One." in text for text in deliver(rig, "Three.")["earlier"])

    # A pid file that a killed agent left behind says nothing about the next process with that pid.
    path = lab.home / f".claude/sessions/{rig.process.pid}.json"
    rig.reach("idle", "empty")
    facts = json.loads(path.read_text())
    for change, wanted in [({"procStart": "1"}, ("starting", "unknown")), ({"status": "dreaming"}, ("unknown",))]:
        path.write_text(json.dumps(facts | change))
        reading = backend.look(rig.sight())
        assert reading.state in wanted and reading.reason and reading.editor == "unknown"


def test_turns_dialogs_and_subagents(lab):
    rig = Rig.spawned(lab, backend, size=(50, 30), permissions="interactive")
    assert rig.session_id == shows(rig, "idle", "", "idle", "empty").session_id

    turns = rig.submit("LAB:slow=90")
    shows(rig, "busy", "tokens", "busy", "empty")
    lab.keys(rig.pane, *backend.interrupt_keys)
    shows(rig, "interrupted", "Interrupted", "idle", "empty")
    assert outcomes(rig, turns) == ["answered"]
    assert outcomes(rig, rig.submit("LAB:fail=400")) == ["rejected"]

    turns = rig.submit("LAB:stall=90")
    eventually(rig, lambda: lab.model.prompts("LAB:stall") and turns())
    assert [(turn.outcome, turn.ended) for turn in turns()] == [("submitted", False)]
    lab.keys(rig.pane, *backend.interrupt_keys)
    rig.reach("idle", "draft")
    assert outcomes(rig, turns) == ["submitted"]
    lab.keys(rig.pane, "C-u")

    turns = rig.submit("LAB:run=touch declined")
    first = shows(rig, "permission", "esc to cancel", "waiting").dialog
    assert "touch declined" in first.question and (first.options[0], first.options[-1]) == ("Yes", "No")
    lab.keys(rig.pane, "Down")
    assert eventually(rig, lambda: (now := rig.look().dialog) and now.selected == 2 and now).id == first.id
    answer(rig, first, len(first.options))
    assert outcomes(rig, turns) == ["answered"] and not (lab.repo / "declined").exists()

    options = [{"label": "Red", "description": "warm"}, {"label": "Blue", "description": "cold"}]
    question = {"question": "Which colour?", "header": "Colour", "multiSelect": False, "options": options}
    turns = rig.submit(call("AskUserQuestion", questions=[question]))
    dialog = shows(rig, "question", "esc to cancel", "waiting").dialog
    assert dialog.question.endswith("Which colour?") and dialog.options[:2] == ("Red warm", "Blue cold")
    answer(rig, dialog, 2)
    outcomes(rig, turns)
    assert "Blue" in lab.model.requests("tool_result")[-1]["results"][-1]

    rig.submit(subagent("LAB:run=touch asked; until [ -e go ]; do sleep 0.2; done"))
    dialog = shows(rig, "subagent-asks", "esc to cancel", "waiting").dialog
    assert dialog.id != first.id
    answer(rig, dialog, 1)
    eventually(rig, (lab.repo / "asked").exists)
    shows(rig, "subagent-works", "◯ general-purpose", "busy", "empty")

    # While a subagent is in view, the editor writes to it.
    for key, text in [("Down", "❯ ● main"), ("Down", "❯ ◯ general"), ("Enter", "Message @")]:
        lab.keys(rig.pane, key)
        lab.see(rig.pane, text)
    lab.write("go", "")
    shows(rig, "subagent-list", "Message @", "unknown")
    lab.keys(rig.pane, "Escape")
    shows(rig, "subagent-in-view", "mode on", "unknown")


def test_trust_a_background_command_and_the_agent_view(lab):
    lab.trust()
    rig = Rig.found(lab, backend, f"NO_COLOR=1 {SUGGESTING}=1 claude --permission-mode manual --allowedTools Bash")
    dialog = shows(rig, "trust", "esc to cancel", "waiting").dialog
    assert str(lab.repo) in dialog.question and dialog.options == ("No, exit", "Yes, I trust this folder")
    answer(rig, dialog, 2)
    assert shows(rig, "colourless-ghost", 'Try "', "idle", "empty").name is None
    lab.type(rig.pane, "mine")
    lab.keys(rig.pane, "Home")
    eventually(rig, lambda: "mine" in (screen := rig.sight().screen).text and screen.cursor_x == 2)
    shows(rig, "colourless-draft", "mine", "idle", "draft")
    lab.keys(rig.pane, "C-k")

    own, home, pid = set(rig.process.env), rig.conversation.home, rig.process.pid
    names = set(deliver(rig, "LAB:run=compgen -e")["results"][0].split())
    marks = {name for name in names if any(fnmatch.fnmatchcase(name, mark) for mark in backend.outer_marks)}
    assert marks == {name for name in names - own if name.startswith(("CLAUDE", "AI_"))} and "CLAUDECODE" in marks

    deliver(rig, call("Bash", command="sleep 500", run_in_background=True))
    eventually(rig, lambda: state.read_pid_file(home, rig.process)["status"] == "shell")
    before = shows(rig, "background-command", "1 shell", "idle", "empty").session_id

    lab.keys(rig.pane, "Left")
    assert "background" in shows(rig, "agent-view", "enter to return", "unknown").reason
    eventually(
        rig, lambda: any(facts.get("jobId") and not facts.get("spare") for facts in home_paths.read_pid_files(home))
    )
    lab.keys(rig.pane, "Escape")
    assert deliver(rig, "Still there?")["earlier"] and rig.session_id != before
    (daemon,) = (each for each in Tree().under(pid) if each.argv[1:3] == ["daemon", "run"])
    helpers = list(Tree().under(daemon.pid))
    assert len(helpers) > 2 and [each.argv for each in helpers if backend.recognises(each)] == []


def test_a_spawned_member_without_colour_shows_no_ghost_text(lab):
    rig = Rig.spawned(lab, backend, env=lab.env | {"NO_COLOR": "1", SUGGESTING: "1"})
    for prompt in ("One.", "Two.", "Two."):
        mark = backend.records.mark(replace(rig.conversation, session_id=None))
        deliver(rig, prompt)
    rig.reach("idle", "empty")
    assert "run the tests" not in lab.screen(rig.pane)
    unknown = replace(rig.conversation, session_id=None)
    assert [turn.session_id for turn in backend.records.turns(unknown, mark, "Two.")] == [rig.session_id]
    close(rig)
