"""An idle member sleeps only if that loses nothing, and goes on in its conversation when it is wanted."""

import json
import time

import pytest

from rostra.engine.context import Context
from rostra.engine.lifecycle import sleeping
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until

pytestmark = pytest.mark.agents
BACKGROUND = {
    "claude": "LAB:background=sleep 600",
    "codex": 'LAB:own=exec_command {"cmd": "sleep 600", "yield_time_ms": 500}',
}


def start(name, backend, prompt="First words"):
    call("member create", name=name, coding_agent=backend, worktree=True)
    free(name), arrives(hand(name, prompt)["item_id"], stage="done")
    return free(name)


def try_sleep(name):
    with Context(supervisor=True) as ctx:
        sleeping.put_idle_to_sleep(ctx, 0)
    return row(name)["state"] == "asleep"


@pytest.mark.parametrize("backend", ["claude", "codex", "opencode"])
def test_it_sleeps_and_the_next_prompt_or_attach_wakes_it(lab, backend):
    lab.configure("[members]\nsleep_after_minutes = 0.1")
    before = start("ada", backend)
    assert reach("ada", state="asleep")["unseen"] and call("wait", target="ada", **{"for": ["idle"]})
    assert [each["reason"] for each in call("workspace clean")["kept"]] == ["asleep"]
    assert "must be woken" in call("handoff", target="ada", prompt="No", execute=False)["message"]
    assert row("ada")["state"] == "asleep"
    arrives(hand("ada", "Second words")["item_id"], delivery_state="accepted_exact_turn")
    assert row("ada")["session_id"] == before["session_id"]
    reach("ada", state="asleep")
    if backend == "claude":
        call("member exec", target="ada", command=f"touch {lab.dir}/ran"), until((lab.dir / "ran").exists)
        reach("ada", state="asleep")
    assert call("attach", target="ada")["state"] == "idle"
    reach("ada", state="asleep"), call("member stop", target="ada")
    assert call("handoff", 5, target="ada", prompt="No")["reason_code"] == "target_not_alive"


@pytest.mark.parametrize("backend", BACKGROUND)
def test_a_draft_or_a_background_command_keeps_it_awake(lab, backend):
    pane = start("ada", backend)["pane_id"]
    lab.type(pane, "x"), reach("ada", held_because="draft_in_editor")
    assert not try_sleep("ada")
    lab.keys(pane, "BSpace"), free("ada")
    arrives(hand("ada", BACKGROUND[backend])["item_id"], stage="done"), free("ada")
    assert not try_sleep("ada")
    for each in lab.processes():
        if each.cmdline() == ["sleep", "600"]:
            each.kill()
    until(lambda: try_sleep("ada"))


def test_a_subagent_in_the_background_keeps_it_awake(lab):
    start("ada", "claude")
    order = {"description": "Look", "prompt": "LAB:stall=25", "run_in_background": True}
    hand("ada", "LAB:own=Agent " + json.dumps(order).replace("LAB:", "LAB\\u003a"))
    lab.see(row("ada")["pane_id"], "background")
    for _ in range(20):
        assert not try_sleep("ada"), lab.screen(row("ada")["pane_id"])
        time.sleep(0.4)


def test_one_that_rostra_did_not_start_never_sleeps(lab):
    pane = lab.pane("claude")
    free(pane), arrives(hand(pane, "First words")["item_id"], stage="done"), free(pane)
    assert not try_sleep(pane)


def test_discard_ends_what_a_member_left_running_and_nothing_of_the_persons(lab):
    folder = start("ada", "claude", "LAB:run=nohup setsid sleep 601 >/dev/null 2>&1 &")["cwd"]
    lab.pane("sleep", "602", cwd=folder), call("member stop", target="ada")

    def list_sleepers():
        return sorted(each.cmdline()[1] for each in lab.processes() if each.cmdline()[:1] == ["sleep"])

    assert list_sleepers() == ["601", "602"]
    assert "left running there: sleep" in call("workspace discard", target="ada", execute=False)["message"]
    call("workspace discard", target="ada")
    assert list_sleepers() == ["602"]
