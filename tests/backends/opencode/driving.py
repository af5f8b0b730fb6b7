"""What the tests of the real opencode share."""

import json
import os
import sys
from pathlib import Path

from rostra.engine.backends.opencode import backend
from rostra.engine.backends.values import McpServer
from rostra.engine.system.screen import Screen
from tests.lab.lab import until

SCREENS = Path(__file__).with_name("screens")
MCP = McpServer("rostra", [sys.executable, str(Path(__file__).with_name("echo_server.py"))], ["LAB_KEY"])


def own_tool(name, **arguments):
    """A directive that calls one of opencode's own tools; see the fixture `own_tools`."""
    return f"LAB:tool=own.{name} {json.dumps(arguments)}"


def subagent(prompt):
    return own_tool("task", description="help", prompt=prompt, subagent_type="general")


def ended(turns):
    (turn,) = until(lambda: [turn for turn in turns() if turn.ended], lambda: f"the turn's end: {turns()}")
    return turn


def converse(rig, prompt):
    """One whole turn. Returns what its tools gave the model."""
    assert ended(rig.submit(prompt)).outcome == "answered"
    rig.reach("idle", "empty")
    return [row for row in rig.lab.model.requests() if row["kind"] != "side"][-1]["results"]


def press(rig, keys):
    for key in keys:
        before = rig.sight().screen.rows
        rig.lab.keys(rig.pane, key)
        until(lambda before=before: rig.sight().screen.rows != before, f"an effect of {key}")


def interrupt(rig):
    first, second = backend.interrupt_keys
    rig.lab.keys(rig.pane, first)
    until(lambda: "again" in "".join(rig.lab.screen(rig.pane).split()), lambda: rig.lab.screen(rig.pane))
    rig.lab.keys(rig.pane, second)


def dialog(rig, containing):
    def shown():
        found = rig.look().dialog
        return found and found.selected and containing in found.question and found

    return until(shown, lambda: f"a dialog; saw {rig.look()} on\n{rig.lab.screen(rig.pane)}")


def resize(rig, width):
    """Returns once the agent has drawn its editor at that width."""
    rig.lab.tmux("resize-window", "-t", rig.pane, "-x", width)
    rule = "╹" + "▀" * (width - (47 if width > 120 else 5))
    until(lambda: rule in rig.lab.screen(rig.pane).split(), lambda: rig.lab.screen(rig.pane))


def check(rig, name, state, editor):
    """Wait for that reading. With LAB_KEEP_SCREENS set, the screen becomes a fixture of test_screens.py."""

    def matching():
        sight = rig.sight()
        reading = backend.look(sight)
        return (reading.state, reading.editor) == (state, editor) and sight.screen

    screen = until(matching, lambda: f"{name}: saw {rig.look()} on\n{rig.lab.screen(rig.pane)}")
    if os.environ.get("LAB_KEEP_SCREENS"):
        fields = ("cursor_x", "cursor_y", "cursor_visible", "width", "rows")
        kept = {"state": state, "editor": editor} | {field: getattr(screen, field) for field in fields}
        SCREENS.mkdir(exist_ok=True)
        (SCREENS / f"{name}.json").write_text(json.dumps(kept, ensure_ascii=False, indent=0) + "\n")


def kept_screen(name, **changes):
    """A kept screen, with the state and editor that it showed."""
    kept = json.loads((SCREENS / f"{name}.json").read_text()) | changes
    shown = kept.pop("state"), kept.pop("editor")
    return Screen(**kept), shown
