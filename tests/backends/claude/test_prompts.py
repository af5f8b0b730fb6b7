"""Prompts reach the real Claude Code's model whole, and as text."""

import pytest

from rostra.engine.backends.claude import backend
from tests.backends.rig import Rig
from tests.lab.lab import until

pytestmark = pytest.mark.agents

LONG = "".join(f"{n}: Grüße, 日本語 😀 {'and so on ' * (n % 19)}end\n" for n in range(340)) + "The last line."
COMMANDS = ["!touch x", "/clear", "exit", " :q ", "see @README", "costs $x", "a \\", "a :smi", "try /cle", "?", "# x"]


def deliver(rig, prompt):
    turns = rig.submit(prompt)
    until(lambda: [turn for turn in turns() if turn.ended], lambda: f"{prompt[:50]} on\n{rig.lab.screen(rig.pane)}", 20)
    assert [turn.outcome for turn in turns()] == ["answered"]
    return rig.lab.model.prompts()[-1]


def test_prompts_arrive_exact(lab):
    rig = Rig.spawned(lab, backend)
    assert len(LONG.encode()) > 40_000
    for prompt in ["Hello.", LONG, "😀" * 900, "same\n" * 99 + "same"]:
        assert deliver(rig, prompt) == prompt
    for prompt in COMMANDS:
        assert deliver(rig, prompt).removeprefix("Message: ").strip() == prompt.strip()
    assert len(lab.model.prompts()) == 4 + len(COMMANDS)
    assert not (lab.repo / "x").exists()
