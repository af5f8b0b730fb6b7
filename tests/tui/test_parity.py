"""The screen reads and changes things only through verbs, reaches every verb, and shows commands that do the same."""

import ast
import asyncio
import re
import sqlite3
from pathlib import Path

import pytest

from rostra import tui
from rostra.engine.config import keys
from rostra.engine.context import Context
from rostra.engine.dispatch import catalog
from rostra.engine.errors import Unavailable
from rostra.tui.gateway import Gateway
from rostra.tui.pane import PANES
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.tui import scenes
from tests.tui.harness import SMALL, Fixed, board, drive, dry_run, eventually, play, receipt, see, shell

ROOT = Path(tui.__path__[0])
ALLOWED = {
    r"(dispatch|declaration|config|errors|system\.text)\..*": None,
    r"verbs\.(dash|map|brain|run\.report)\.(?!verb$)\w+": None,
    r"backends(\.(DEFAULT|IN_DEMO))?": None,
    r"context\.Context": {"gateway.py", "launch.py"},
    r"system\.terminal": {"verb_runner.py"},
    r"system\.files\.write_private": {"drafts.py"},
    r"system\.screen\.Screen": {"dash/preview.py"},
    r"system\.desktop": {"gateway.py"},
    r"history\.words": {"dash/search_dialog.py"},
}
"""What the TUI may import from the engine, each with the only files that may; None is any."""
DOORS = r"rostra\.engine\.dispatch\.(invoke|operations|screen_support)|subprocess|sqlite3|psutil"


def test_the_tui_reaches_the_engine_only_through_verbs_and_only_in_the_gateway():
    for path in ROOT.rglob("*.py"):
        name, nodes = str(path.relative_to(ROOT)), list(ast.walk(ast.parse(path.read_text())))
        used = [f"{n.module}.{each.name}" for n in nodes if isinstance(n, ast.ImportFrom) for each in n.names]
        used += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
        allowed = "|".join(pattern for pattern, files in ALLOWED.items() if files is None or name in files)
        for each in used:
            if each.startswith("rostra.engine"):
                assert re.fullmatch(allowed, each.removeprefix("rostra.engine.")), (name, each)
            assert not re.match(DOORS, each) or (name == "gateway.py" and each.startswith("rostra")), (name, each)
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        assert not attributes & {"store", "function"} and (name == "gateway.py" or "tmux" not in attributes), name


def test_a_query_for_the_screen_cannot_write(lab, monkeypatch):
    with Context() as ctx:
        ctx.begin_executing()
    monkeypatch.setattr(catalog.load("dash"), "function", lambda ctx, _: ctx.store.change("DELETE FROM members"))
    with pytest.raises(Unavailable, match="readonly"):
        asyncio.run(Gateway().query("dash"))


def test_each_key_executes_its_verb_only_after_the_confirming_key(lab, clock):
    expected = {
        "auth-api x y": "member stop",
        "auth-api a 2": "member answer",
        "auth-api p =hi enter": "handoff",
        "auth-api e =x enter enter": "member rename",
        "auth-api f enter enter": "fork",
        "auth-api ! =ls enter y": "member exec",
        "billing i enter": "member interrupt",
        "spike r enter": "resume",
        "spike D y": "member delete",
        "lead m": "member seen",
    }
    gateway = scenes.full(**{verb: dry_run("act") for verb in expected.values() if verb != "member answer"})

    async def scenario(pilot):
        for script, verb in expected.items():
            name, *steps, last = script.split()
            await play(pilot, lambda app, name=name: app.pane.fleet.select(f"mb-{name}"), *steps)
            assert not gateway.executed
            await play(pilot, last)
            assert [(each[0], each[1]["target"]) for each in gateway.executed] == [(verb, f"mb-{name}")]
            gateway.executed.clear()
        await play(pilot, "x", "enter")
        assert not gateway.executed, "Enter does not confirm what is dangerous"

    drive(shell(gateway), scenario, SMALL)


@pytest.mark.slow
def test_the_palette_reaches_every_verb_and_its_form_has_every_field(lab):
    verbs = [verb for verb in catalog.load_all() if verb.name not in PANES]
    gateway = Fixed({verb.name: receipt("Asked.") for verb in verbs} | {"receipts": receipt(receipts=[])})
    gateway.answers["dash fleet"] = board(tasks={"tk-1": "One"})

    async def scenario(pilot):
        app = pilot.app
        await play(pilot, ":")
        entries = {entry.id: entry for entry in app.screen._entries if entry.kind == "verb"}
        await play(pilot, "escape")
        assert list(entries) == [verb.name for verb in verbs]
        # One verb of each shape of request, because a form costs a tenth of a second.
        shapes = {
            (field.type, field.many, field.kind, bool(field.choices)): verb for verb in verbs for field in verb.fields
        }
        for verb in {*shapes.values(), next(verb for verb in verbs if not verb.fields)}:
            app.spawn(entries[verb.name].run())
            await eventually(app, lambda: len(app.screen_stack) == 2 and app.screen._ready.is_set())
            assert list(getattr(app.screen, "_editors", {}).values()) == verb.fields
            app.screen.close()

    drive(shell(gateway), scenario, (60, 12))


def test_every_action_id_in_the_keymap_is_an_action(lab):
    async def scenario(pilot):
        for name in PANES:
            await pilot.app.show_pane(name)
            ids = [action.id for action in pilot.app.actions]
            assert len(ids) == len(set(ids))
            # Only someone who plans has mail.
            assert set(keys.DEFAULTS[name]) - {"mail"} <= set(ids)

    drive(shell(Fixed()), scenario, SMALL)


@pytest.mark.slow
def test_the_copied_command_does_the_same_in_a_shell(lab):
    use_standin(lab)
    lab.rostra("member", "create", "api", "--coding-agent", "standin", "-x")
    text = 'it\'s $(touch x) `id` "a" \\ 日本'

    async def scenario(pilot):
        await see(pilot.app, "api")
        await play(pilot, ":", "=handoff", "enter", f"={text}", "ctrl+j", "=-n", "enter", "c")
        assert not received(lab)
        lab.run("bash", "-c", pilot.app.clipboard)
        until(lambda: received(lab))
        await play(pilot, "enter")
        until(lambda: len(received(lab)) == 2)

    drive(shell(), scenario, SMALL)
    assert received(lab) == [f"{text}\n-n"] * 2
    with sqlite3.connect(lab.home / ".local/state/rostra/store.db") as store:
        prints = store.execute("SELECT fingerprint FROM receipts WHERE verb = 'handoff'").fetchall()
    assert len(prints) == 2 and prints[0] == prints[1]
