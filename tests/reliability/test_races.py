"""A person's key at the worst moments of a delivery, through an attached client."""

import time

import pytest

from rostra.engine.context import Context
from rostra.engine.fleet import members
from rostra.engine.system.tmux import Tmux
from tests.lab.fleet import arrives, call, free, hand, item
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.reliability.terminal import Terminal

pytestmark = pytest.mark.slow


@pytest.fixture
def terminal(lab):
    """This process keeps the pane's lock, so that it does the typing and not the supervisor."""
    use_standin(lab)
    terminal = Terminal(lab, call("member create", name="a", coding_agent="standin")["pane_id"])
    with Context() as ctx, ctx.locks.hold(members.pane_lock(free("a")["id"])):
        yield terminal


def just_before(monkeypatch, step, act):
    """Once, after our last look and before tmux gets our command."""
    real = getattr(Tmux, step)

    def late(*arguments):
        monkeypatch.setattr(Tmux, step, real)
        act()
        return real(*arguments)

    monkeypatch.setattr(Tmux, step, late)


def types(terminal, keys, shown):
    terminal.type(keys)
    until(lambda: terminal.editor().endswith(shown), terminal.screen)


def test_a_draft_begun_after_the_look_gets_no_paste(lab, terminal, monkeypatch):
    just_before(monkeypatch, "paste", lambda: types(terminal, "mine", "mine"))
    receipt = hand("a", "ours")
    assert (receipt["delivery_state"], receipt["held_because"]) == ("queued_not_sent", "draft_in_editor")
    terminal.type("\r")
    until(lambda: call("inbox deliver")["session_mutated"])
    assert until(lambda: received(lab)[1:] and received(lab)) == ["mine", "ours"]


def test_a_key_after_the_second_look_is_not_sent_along(lab, terminal, monkeypatch):
    just_before(monkeypatch, "press", lambda: types(terminal, "mine", "mine"))
    assert hand("a", "ours", code=7)["delivery_state"] == "delivery_unknown"
    assert terminal.editor().endswith("oursmine") and received(lab) == []


def test_a_prompt_that_a_person_sent_and_called_back_is_not_sent_again(lab, terminal, monkeypatch):
    just_before(monkeypatch, "press", lambda: (terminal.type("\r"), until(lambda: received(lab))))
    real, looks = Tmux.screens, []

    def screens(*arguments):
        looks.extend([1] if received(lab) else [])
        if len(looks) == 12:
            types(terminal, "ours", "ours")
        return real(*arguments)

    monkeypatch.setattr(Tmux, "screens", screens)
    assert hand("a", "ours", code=7)["delivery_state"] == "delivery_unknown"
    assert received(lab) == ["ours"]


def test_a_key_that_leaves_the_editor_alone_only_delays_enter(lab, terminal, monkeypatch):
    just_before(monkeypatch, "press", lambda: terminal.type("\x02[q"))
    assert hand("a", "ours")["delivery_state"] == "submitted_exact_tab"
    assert until(lambda: received(lab)) == ["ours"]


def test_keys_in_another_window_hold_nothing_up(lab, terminal):
    other = lab.tmux("new-window", "-PF", "#{pane_id}", "-t", terminal.value("session_id"), "cat")
    terminal.type("elsewhere")
    lab.see(other, "elsewhere")
    tmux = Tmux()
    assert not tmux.press(tmux.panes()[other], ["x"], quiet_since=time.time() - 600)
    assert tmux.press(tmux.panes()[terminal.pane], ["x"], quiet_since=time.time() - 600)


SLOW_START = """import { existsSync, writeFileSync } from "node:fs"
export const Slow = async () => ({
  "chat.message": async () => {
    writeFileSync("held", "")
    while (!existsSync("go")) await new Promise((done) => setTimeout(done, 100))
  },
})
"""


@pytest.mark.agents
def test_opencode_is_busy_from_a_person_s_enter(lab):
    """It empties its editor at once, and looks idle until its server has taken the prompt up."""
    lab.write(lab.home / ".config/opencode/plugins/slow.js", SLOW_START)
    pane = call("member create", name="a", coding_agent="opencode", wait=90)["pane_id"]
    free("a")
    lab.type(pane, "mine")
    lab.see(pane, "mine")
    lab.keys(pane, "Enter")
    until(lambda: (lab.repo / "held").exists() and "mine" not in (screen := lab.screen(pane)) and "┃" in screen)
    receipt = hand("a", "ours", wait=0)
    assert receipt["held_because"] == "busy"
    lab.write("go", "")
    arrives(receipt["item_id"])
    assert lab.model.prompts() == ["mine", "ours"]


@pytest.mark.parametrize("typed", ["mine", "\x1b[200~mine\x1b[201~"], ids=["keys", "paste"])
def test_what_comes_right_behind_our_enter_begins_the_next_draft(lab, backend, typed, monkeypatch):
    """In a new conversation, and then in one that exists."""
    terminal = Terminal(lab, call("member create", name="a", coding_agent=backend, wait=90)["pane_id"])
    real = Tmux.press
    behind = [f"0x{byte:x}" for byte in typed.encode()]
    monkeypatch.setattr(Tmux, "press", lambda tmux, pane, keys, *rest: real(tmux, pane, [*keys, *behind], *rest))

    def hand_and_clear(prompt):
        free("a")
        item_id = hand("a", prompt, wait=0)["item_id"]
        until(lambda: call("inbox deliver") and item(item_id)["stage"] == "done", lambda: item(item_id))
        assert lab.model.prompts()[-1] == prompt
        until(lambda: terminal.editor() == "mine", terminal.screen)
        terminal.type("\x15")

    with Context() as ctx, ctx.locks.hold(members.pane_lock(free("a")["id"])):
        hand_and_clear("one")
        hand_and_clear("two")
    assert lab.model.prompts() == ["one", "two"]
