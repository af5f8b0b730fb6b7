"""Prompts reach the real Codex as text, and its record proves what became of them."""

import base64

import pytest

from rostra.engine.backends.codex import backend
from tests.backends.codex.driving import say
from tests.backends.rig import Rig
from tests.lab.lab import until

pytestmark = pytest.mark.agents

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
LONG = "\n".join(f"{number}\tZeile mit Größe, 日本語 und 🙂 e\u0301" for number in range(900))


def test_prompts_arrive_exact_and_as_text(lab):
    (lab.repo / "dot.png").write_bytes(base64.b64decode(PIXEL))
    rig = Rig.spawned(lab, backend, size=(50, 24))
    assert len(LONG.encode()) > 40_000
    prompts = [
        *("one line", "one line", LONG, "!touch x", "/clear", "/quit", "exit", "quit", "?", "see @READ", "pay $x"),
        *("see (@READ", "a@b $", "end \\", "\n!touch x", "  /new", "\t!touch x", "!touch x\n" + LONG, "/new\n" + LONG),
        *("/new " + "x" * 1200, "x" * 1200 + " @READ", "\n".join(map(str, range(60))), "1. Yes\n\n2. No\n"),
        *(str(lab.repo / "dot.png"), "dot.png", "x" * 47, "x" * 48, "x" * 1000, "🙂 👩‍👩‍👧 ❤️ e\u0301 日本語 " * 8),
    ]
    for count, prompt in enumerate(prompts, 1):
        turn = say(rig, prompt)
        assert (turn.outcome, turn.session_id) == ("answered", rig.session_id)
        assert [text.strip() for text in lab.model.prompts()[count - 1 :]] == [prompt.strip()]
    assert not (lab.repo / "x").exists()

    for command, made in [("touch ran", "ran"), ("touch ran2 $x", "ran2"), (f"touch ran3 # {'x' * 1200}", "ran3")]:
        rig.reach("idle", "empty")
        keys, text = backend.shell_input(command)
        lab.keys(rig.pane, *keys)
        rig.paste(text)
        until(lambda c=command: backend.holds_shell(rig.sight(), c), lambda: lab.screen(rig.pane), 30)
        assert not backend.holds(rig.sight(), text)
        lab.keys(rig.pane, "Enter")
        until((lab.repo / made).exists, lambda: lab.screen(rig.pane), 30)
    assert len(lab.model.prompts()) == len(prompts)


def test_it_is_not_idle_before_a_prompt_of_its_command_line_is_answered(lab):
    rig = Rig.spawned(lab, backend, words=["--", text := backend.as_text("!touch x @y")])
    rig.reach("idle", "empty")
    assert lab.model.prompts() == [text], "it was idle before its first prompt was answered"
    assert not (lab.repo / "x").exists()
