"""The queue and the guard under faults, with the stand-in."""

import os
import signal

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import guard
from rostra.engine.system.ids import new_id
from tests.lab.fleet import arrives, call, free, hand, item, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin

pytestmark = pytest.mark.slow


@pytest.fixture
def pane(lab):
    use_standin(lab)
    return call("member create", name="a", coding_agent="standin")["pane_id"]


def draft(lab, pane):
    lab.type(pane, "draft")
    lab.see(pane, "draft")


def test_an_agent_without_a_record_is_never_called_accepted(lab, pane):
    receipt = hand("a", "/clear")
    assert (receipt["delivery_state"], receipt["prompt_delivered"]) == ("submitted_exact_tab", False)
    arrives(receipt["item_id"], stage="done", delivery_state="submitted_exact_tab")
    assert received(lab) == ["Prompt: /clear"]


def test_the_queue_keeps_its_order_and_drops_what_it_is_told_to(lab, pane):
    draft(lab, pane)
    one, old = hand("a", "one"), hand("a", "old", supersede="k")
    canceled, late = hand("a", "canceled"), hand("a", "late", ttl=1)
    new = hand("a", "new", supersede="k")
    call("inbox cancel", id=canceled["item_id"])
    arrives(late["item_id"], outcome="expired")
    assert item(old["item_id"])["outcome"] == "superseded"
    assert [each["id"] for each in call("inbox list")["items"]] == [one["item_id"], new["item_id"]]
    lab.keys(pane, "C-u")
    until(lambda: len(received(lab)) == 2)
    assert received(lab) == ["one", "new"]
    assert call("inbox cancel", id=one["item_id"], code=5)["reason_code"] == "not_waiting"
    free("a")
    assert call("inbox clean")["removed"] == 5


def test_a_full_queue_refuses_without_using_up_the_id(lab, pane):
    draft(lab, pane)
    first, *_ = [hand("a", f"prompt {n}") for n in range(32)]
    same = new_id("op")
    assert hand("a", "more", code=5, operation_id=same)["reason_code"] == "inbox_full"
    call("inbox cancel", id=first["item_id"])
    assert hand("a", "more", operation_id=same)["route"] == "inbox_queue"
    assert hand("a", "other", code=5, operation_id=same)["reason_code"] == "operation_id_conflict"


def test_a_failed_second_look_presses_no_enter_and_holds_the_queue(lab, pane, monkeypatch):
    hand("a", "LAB:deaf")
    free("a")
    monkeypatch.setattr(guard, "SECOND_LOOK_SECONDS", 0.5)
    with Context() as ctx, ctx.locks.hold(f"{reach('a')['id']}.pane"):
        unknown = hand("a", "unseen", code=7)
    behind = hand("a", "behind")
    assert (unknown["delivery_state"], behind["held_because"]) == ("delivery_unknown", "unknown_delivery")
    call("inbox cancel", id=behind["item_id"])
    call("inbox resolve", id=unknown["item_id"], **{"as": "not-delivered"})
    assert call("inbox list")["items"] == [] and received(lab) == ["LAB:deaf"]


def test_no_one_is_typed_over_while_they_press_keys(lab, pane):
    outer = lab.pane("env", "-u", "TMUX", "tmux", "attach", "-t", pane)
    lab.see(outer, "stand-in")

    def typing():
        lab.keys(outer, "C-u")
        return hand("a", "later", execute=False)["held_because"] == "person_typing"

    until(typing)
    hand("a", "later")
    until(lambda: received(lab) == ["later"])


def test_a_suspended_agent_s_shell_gets_nothing(lab):
    use_standin(lab)
    shell = lab.pane()
    with Context() as ctx:
        lab.keys(shell, " ".join(ctx.config.backends["standin"].command), "Enter")
    reach(shell, state="idle")
    pid = next(process.pid for process in lab.processes() if "-IS" in process.cmdline())
    os.kill(pid, signal.SIGSTOP)
    assert hand(shell, "touch typed")["held_because"] == "state_unknown"
    assert "typed" not in lab.screen(shell)


def test_prompts_outlive_the_supervisor(lab, pane):
    draft(lab, pane)
    hand("a", "kept")
    with Context() as ctx:
        os.kill(until(lambda: supervisor_control.find_running(ctx)).pid, signal.SIGKILL)
        until(lambda: not supervisor_control.find_running(ctx))
    lab.keys(pane, "C-u")
    assert until(lambda: call("active")["freshness"] == "LIVE")
    assert received(lab) == []
    call("member seen", target="a")
    until(lambda: received(lab) == ["kept"])


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [(" \n", "empty_prompt"), ("a\x1b[201~b", "control_character"), ("x" * (256 * 1024 + 1), "input_too_large")],
    ids=["empty", "escape", "large"],
)
def test_a_bad_prompt_is_refused_before_anything_else(lab, prompt, reason):
    assert hand("nobody", prompt, code=2)["reason_code"] == reason
