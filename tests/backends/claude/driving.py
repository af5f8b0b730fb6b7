"""Steps that the tests of the real Claude Code share."""

import json

from rostra.engine.system.processes import wait_for_exit
from tests.lab.lab import until

SECONDS = 60


def call(tool, **arguments):
    """A line that makes the model call that tool; it needs the `any_tool` fixture. Directives inside are for later."""
    return f"LAB:call={tool} " + json.dumps(arguments).replace("LAB:", "LAB\\u003a") + "\n"


def subagent(prompt):
    return call("Agent", description="errand", prompt=prompt, subagent_type="general-purpose")


def eventually(rig, condition):
    return until(condition, lambda: f"saw {rig.look()} on\n{rig.lab.screen(rig.pane)}", SECONDS)


def outcomes(rig, turns):
    """Once they have ended."""
    eventually(rig, lambda: rig.look() and any(turn.ended for turn in turns()))
    return [turn.outcome for turn in turns()]


def deliver(rig, prompt):
    """Returns the model's last request in that turn."""
    assert outcomes(rig, rig.submit(prompt)) == ["answered"]
    return [row for row in rig.lab.model.requests() if row["kind"] != "side"][-1]


def close(rig):
    rig.lab.tmux("set", "-s", "exit-empty", "off")
    rig.lab.tmux("kill-pane", "-t", rig.pane)
    assert not wait_for_exit([rig.process], SECONDS)
