"""A member's side of a lost connection, and actions of the dash that do not apply."""

import asyncio
from types import SimpleNamespace

from rostra.engine.context import Context
from rostra.engine.dispatch import catalog, guest_calls
from rostra.tui.dash import race, tabs
from tests.refusals.asserting import raises


def test_a_read_is_not_kept_for_a_home_that_is_away(lab):
    with Context() as ctx:
        with raises("operator_away", "Go on without this"):
            guest_calls.call_home(ctx, "mb-1", catalog.load("whoami"), {}, False, None)
        assert guest_calls.list_calls(ctx, "mb-1", set()) == []


def test_a_race_of_another_project_is_not_compared():
    async def show(*_):
        return {"entries": [{"worktree": "/here/one"}]}

    dash = SimpleNamespace(shell=SimpleNamespace(gateway=SimpleNamespace(receipt=show)))
    row = SimpleNamespace(project="/there", worktree=SimpleNamespace(race="sprint", path="/there/one"))
    with raises("race_elsewhere", "Open Rostra in /there"):
        asyncio.run(race.compare_entries(dash, row))


def test_the_last_turn_is_not_shown_before_one_has_changed_a_file(monkeypatch):
    async def read_history(*_):
        return [{"kind": "start", "files": 0, "number": 1}]

    monkeypatch.setattr(tabs, "_read_history", read_history)
    with raises("no_turn", "No turn has changed a file"):
        asyncio.run(tabs.read_changes(None, SimpleNamespace(target="ada"), None, only_turn=True))
