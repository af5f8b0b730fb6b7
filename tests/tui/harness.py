"""Driving the app in this process, and snapshots with a fixed clock and fixed data.

    def test_help(snap):
        snap(Fixed({"dash fleet": board(members=...), "member stop": receipt("…")}), "?", size=SMALL)

`pytest --snapshot-update` writes snapshots/MODULE/TEST.svg; `python -m tests.lab.picture` shows them.
"""

import asyncio
import os
import time

from msgspec.structs import replace

from rostra.engine.config.schema import Config, Ui
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.dispatch.screen_support import Pulse
from rostra.engine.system import checkout
from rostra.engine.verbs.dash import DashResult
from rostra.tui.app import Shell
from rostra.tui.gateway import Gateway
from rostra.tui.stray_typing import PAUSE_SECONDS
from tests.lab.lab import WAIT_SECONDS

NOW = 1_790_000_000.0
SMALL, LARGE = (80, 24), (160, 48)


def receipt(message="", code=0, **fields):
    head = {"schema": "", "status": "blocked" if code else "ok", "reason_code": "ok", "next_action": "none"}
    return Outcome(head | {"message": message} | fields, code)


def board(**fields):
    return replace(DashResult.empty(), **fields)


def dry_run(what, **fields):
    would = f"This would {what}."
    return receipt(f"Nothing was done. {would}", reason_code="dry_run", would=would, **{"notes": ""} | fields)


class Fixed(Gateway):
    """Answers by verb name; the rest goes to the lab's real engine. It starts no supervisor.

    The narrower queries of the panes are called `dash PART` and `map task`.
    An answer may be an exception, or a function of the call's arguments. `executed` lists the mutations.
    """

    def __init__(self, answers=None):
        super().__init__()
        self.answers, self.executed, self.version = dict(answers or {}), [], 1

    def _answer(self, key, *arguments):
        answer = self.answers[key]
        if isinstance(answer, Exception):
            raise answer
        return answer(*arguments) if callable(answer) else answer

    async def verb(self, name, arguments=None, *, execute=False, host=None):
        if execute:
            self.executed.append((name, dict(arguments), host))
        if name in self.answers:
            return self._answer(name, arguments, execute)
        return await super().verb(name, arguments, execute=execute, host=host)

    async def query(self, name, **arguments):
        key = " ".join([name, *arguments.get("part", ()), *arguments.keys() & {"task"}])
        return self._answer(key, arguments) if key in self.answers else await super().query(name, **arguments)

    async def pulse(self):
        return Pulse(self.version, True)

    async def supervise(self):
        pass

    async def start_ahead(self, arguments):
        pass


def shell(gateway=None, pane="dash", theme="rostra", keys=None):
    project = "/src/shop" if isinstance(gateway, Fixed) else checkout.locate(os.getcwd()).project
    return Shell(gateway or Gateway(), Config(ui=Ui(theme=theme), keys=keys or {}), pane, project=project)


def screen_text(app):
    update = app.screen._compositor.render_full_update()
    return "\n".join("".join(strip.text for strip in line) for line in update.strips)


async def eventually(app, condition, seconds=WAIT_SECONDS):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain, on\n{screen_text(app)}"
        await asyncio.sleep(0.02)
    return value


async def see(app, text):
    await eventually(app, lambda: text in screen_text(app))


async def settle(pilot):
    """Until every task has ended or waits for a dialog, and all is painted."""
    app = pilot.app
    for _ in range(2):
        await eventually(app, lambda: _at_rest(app))
        await pilot.pause(0.001)


def _waits_for_a_dialog(app, task):
    return any(task._fut_waiter is getattr(screen, "answer", 0) for screen in app.screen_stack)


def _at_rest(app):
    return app.poller.observed and app.pane.settled and all(_waits_for_a_dialog(app, task) for task in app.tasks)


async def play(pilot, *steps):
    """A step is a key, `=text` to type, or a function of the app. To the app, a pause comes before each."""
    from textual.events import Key
    from textual.keys import _character_to_key

    await settle(pilot)
    for step in steps:
        if callable(step):
            step(pilot.app)
        else:
            pilot.app.typing.last_at -= PAUSE_SECONDS
            for key in step[1:] if step[0] == "=" and step[1:] else [step]:
                name = _character_to_key(key) if len(key) == 1 else key
                pilot.app.post_message(Key(name, key if len(key) == 1 else " " if key == "space" else None))
            done = asyncio.Event()
            pilot.app.call_later(done.set)
            await asyncio.wait_for(done.wait(), WAIT_SECONDS)
        await settle(pilot)


def drive(app, scenario, size=LARGE):
    """Run `async scenario(pilot)` against the app."""

    async def run():
        async with app.run_test(size=size) as pilot:
            await scenario(pilot)

    asyncio.run(run())
