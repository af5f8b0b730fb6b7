"""Delivery when the clock is set back, and when proof comes late."""

import time

import pytest

from rostra.engine.backends.values import Turn
from rostra.engine.context import Context
from rostra.engine.delivery import guard, prompt_queue, proof
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.fleet.observe import Observer
from rostra.engine.lifecycle import launch
from rostra.tui.dash.receipt_list import format_delivery
from tests.lab.fleet import call, free, hand, item
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.reliability.terminal import Terminal
from tests.tui.terminal import Terminal as Desk


@pytest.mark.slow
def test_the_queue_goes_on_when_the_clock_is_set_back_during_a_turn(lab, monkeypatch):
    """This process is the supervisor here, since only its clock can be set. tmux's stays an hour ahead of it."""
    monkeypatch.setattr("rostra.engine.context.supervisor_control.ensure", lambda *_, **__: None)
    use_standin(lab)
    made = call("member create", name="a", coding_agent="standin")
    hand("a", "LAB:run=until [ -e go ]; do sleep 0.1; done")
    hand("a", "next")
    terminal = Terminal(lab, made["pane_id"])
    until(lambda: "working" in terminal.screen())
    with Context(supervisor=True) as ctx:
        observer, clock = Observer(ctx), time.time
        assert observer.fleet()[0].member.state == "busy"
        monkeypatch.setattr(time, "time", lambda: clock() - 3600)
        lab.write("go", "")
        other = lab.pane(*ctx.config.backends["standin"].command)

        def tick():
            panes = [look.member.pane_id for look in observer.fleet()]
            guard.advance_queue(ctx, made["member_id"], fresh=False)
            return other in panes and received(lab)[1:] == ["next"]

        until(tick, lambda: call("inbox list", all=True))


def test_proof_counts_after_the_queue_has_moved_on(lab, monkeypatch):
    with Context() as ctx:
        ctx.begin_executing()
        member = launch.new_member(ctx, name="a", backend="claude", cwd=ctx.cwd, project=ctx.project, session_id="s")
        member.state, member.state_since, member.session_sure, member.pane_id = "idle", 0, True, "%0"
        MEMBERS.insert(ctx.store, member)
        turns = {}
        monkeypatch.setattr(ctx.backend("claude").records, "turns", lambda _, __, text: turns.get(text, []))

        def submit(text, seconds_ago):
            typed = prompt_queue.mark_typing(ctx, prompt_queue.enqueue(ctx, member, text), member, "s")
            return proof.collect(ctx, prompt_queue.mark_sent(ctx, typed, time.time() - seconds_ago), member)

        turns["slow"] = [Turn(session_id="s", id="1", outcome="submitted", ended=False)]
        assert submit("slow", 5).stage == "sent"
        late, never = submit("late", 31), submit("never", 31)
        assert (late.stage, late.outcome) == ("done", "unproven")
        turns["late"] = [Turn(session_id="s", id="2", outcome="answered", ended=True)]
        assert proof.collect_late(ctx) is True
        assert (item(late.id)["delivery_state"], item(late.id)["outcome"]) == ("accepted_exact_turn", "accepted")
        monkeypatch.setattr(proof, "LATE_SECONDS", 0)
        assert proof.collect_late(ctx) is False
        assert [prompt_queue.get(ctx, each.id).body for each in (late, never)] == ["", ""]


def test_the_dash_does_not_show_what_has_ended_as_submitted():
    shown = [format_delivery("submitted_exact_tab", "done", "unproven", command=each)[0][0] for each in (True, False)]
    assert [each.split()[1] for each in shown] == ["finished", "unproven"]


@pytest.mark.agents
def test_a_finished_shell_command_does_not_stay_submitted_in_the_dash(lab):
    call("member create", name="a", coding_agent="codex")
    free("a")
    desk = Desk(lab, "rostra", size=(160, 48))
    call("member exec", target="a", command="touch ran")
    until((lab.repo / "ran").exists)
    desk.see("●●○ finished")
    assert "submitted" not in desk.screen
