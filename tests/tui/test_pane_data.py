"""What each pane holds is what its verb prints with --json."""

import asyncio
import json

import msgspec
import pytest

from rostra.engine.fleet import observe, remote_fleets
from rostra.tui import suggestions
from rostra.tui.gateway import Gateway
from tests.lab.fleet import call
from tests.lab.standin import use_standin
from tests.tui.harness import drive, eventually, play, shell
from tests.work import team


def encoded(result):
    return json.loads(msgspec.json.encode(result))


def printed(verb, **arguments):
    receipt = call(verb, **arguments)
    del receipt["schema"]
    return encoded(receipt)


@pytest.mark.slow
def test_each_pane_holds_what_its_verb_prints(lab):
    use_standin(lab)
    first = team.create("Invoices", description="Round once.")
    second = team.create("Refunds", after=[first])
    worker = team.spawn(first)
    team.submit(worker)

    async def scenario(pilot):
        app = pilot.app

        async def agrees(held, verb, **arguments):
            def same():
                app.poller.refresh()
                return encoded(held()) == printed(verb, **arguments)

            await eventually(app, same)

        await play(pilot)
        await agrees(lambda: app.poller.board, "dash", part=["fleet"])
        assert app.poller.board.tasks == {first: "Invoices"}
        assert app.pane.installed == call("dash")["installed"] and "standin" in app.pane.installed

        await play(pilot, "2")
        await eventually(app, lambda: app.pane.work.touches)
        await agrees(lambda: app.pane.work, "map")
        assert encoded(app.pane.work.touches) == [{"path": "work.txt", "member": worker["member"], "task_id": first}]
        details = await eventually(app, lambda: app.pane.detail.known.details)
        assert encoded(details) == printed("map", task="1")["details"]
        assert (details.description, details.attempt.summary) == ("Round once.", "All done.")

        await play(pilot, "3")
        await agrees(lambda: app.pane.result, "brain")

        kinds = {"task": [first, second], "assignment": [details.attempt.id], "member": [worker["member"]], "host": []}
        assert {kind: await suggestions.read_names(app.gateway, kind) for kind in kinds} == kinds

    drive(shell(), scenario)
    assert call("map", 6, token=team.token(worker), task=first)["reason_code"] == "capability_denied"
    assert call("member capture", target=worker["member_id"], cached=True, lines=5)["text"].strip()


def test_reads_for_the_screen_neither_observe_tmux_nor_wait_for_hosts(lab, monkeypatch):
    monkeypatch.setattr(observe, "fleet", lambda *_, **_options: 1 / 0)
    monkeypatch.setattr(remote_fleets, "wait_for_hosts", lambda *_: 1 / 0)
    dash, map_, brain = (asyncio.run(Gateway().query(name)) for name in ("dash", "map", "brain"))
    assert (dash.freshness, map_.tasks, brain.freshness) == ("STALE", [], "STALE")
