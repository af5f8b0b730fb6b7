"""Search, the conversation tab and cost in the terminal app."""

import time

import pytest

from rostra.tui import markdown_lines
from rostra.tui.dash.conversation_lines import describe_tool_call
from tests.conversations.records import ended_member
from tests.history.records import Rollout, Transcript
from tests.tui.harness import Fixed, drive, dry_run, play, receipt, screen_text, see, shell
from tests.tui.map import scenes

ANSWER = "## Cause\n\nIt is **`round()`** on a Vec<String>:\n\n- first\n\n```python\nx = 1\n```"


def test_markdown_loses_no_words_and_a_tool_call_is_one_line():
    lines = ["".join(text for text, _ in line).strip() for line in markdown_lines.render(ANSWER, 60)]
    assert lines == ["Cause", "", "It is round() on a Vec<String>:", "", "• first", "", "x = 1"]
    assert describe_tool_call('Bash {"description": "d", "command": "a \\"b\\"\\n c"}') == ("Bash", 'a "b" c')
    assert describe_tool_call('Write {"file_path": "/a.py", "content": "cut of\\u00') == ("Write", "/a.py")
    assert describe_tool_call('mcp__rostra__task_show {"task": 3}') == ("rostra task_show", "3")
    assert describe_tool_call("apply_patch *** Begin\nPatch") == ("apply_patch", "*** Begin Patch")


@pytest.mark.slow
def test_search_as_you_type_and_the_conversation_with_its_cost(lab):
    own = Transcript(at=time.time()).prompt("Why is tax off?").tool("pytest -q", "tooloutput", tokens=(0, 0, 0, 0))
    own.answer(ANSWER, tokens=(100_000, 100_000, 0, 0)).save()
    ended_member("ada", "claude", session_id=own.id, home=str(lab.home / ".claude"))
    past = (
        Rollout().prompt("Explain it").answer("filler\n\n" * 90 + "The rounding bug is here.", tokens=(0,) * 4).save()
    )
    gateway = Fixed({"resume": lambda _, execute: receipt("Done.", member_id="x") if execute else dry_run("resume it")})

    async def scenario(pilot):
        app = pilot.app
        await play(pilot, "]")
        for text in ("▌ Why is tax off?", "› Bash pytest -q", "• first", "$1.80 at list prices", "$1.80 today"):
            await see(app, text)
        assert not any(raw in screen_text(app) for raw in ("tooloutput", '"command"', "**"))
        await play(pilot, "3")
        await see(app, "$1.80 in 14d")
        await play(pilot, "1", "F", "=roundi")
        await see(app, "1 conversation for “roundi”")
        await see(app, "  The rounding bug is here.")
        await play(pilot, "=ng bug", "enter")
        await see(app, "resume it")
        await play(pilot, "enter")
        assert gateway.executed == [("resume", {"target": past.id}, None)]

    drive(shell(gateway), scenario)


def test_the_map_shows_a_tasks_cost_and_what_it_lacks(lab):
    def cost(arguments, _):
        total = {"tokens": 9 * (arguments.get("task") == "tk-4"), "usd": 2.5, "partial": True}
        return receipt("", total=total | {"unpriced_models": ["mystery"]})

    async def scenario(pilot):
        await play(pilot, lambda app: app.pane.reveal("task", "tk-4"))
        await see(pilot.app, "≥$2.50, no price for mystery")

    drive(shell(scenes.gateway(scenes.shop(), {"cost": cost}), "map"), scenario)
