"""Random verbs against a simple model of the table of states. Members are rows only: no agent runs."""

import itertools
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.context import Context, supervisor_control
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.fleet import members, observe
from rostra.engine.lifecycle import launch
from rostra.engine.work.assignment import assignment_watch

MOVES = {
    "spawn": ("open", "in_progress"),
    "complete": ("in_progress", "submitted"),
    "fail": ("in_progress", "open"),
    "recover": ("in_progress", "open"),
    "reopen": ("submitted", "in_progress"),
    "close": ("submitted", "closed"),
}
ACTIONS = [*MOVES, "cancel", "depend", "park", "unpark"]
# Without a pull forwards, few random walks would get as far as a close.
FORWARDS = {"in_progress": "complete", "submitted": "close"}
NUMBERS = st.integers(1, 3)


class Model:
    def __init__(self):
        self.state, self.after, self.parked = dict.fromkeys((1, 2, 3), "open"), {1: set(), 2: set(), 3: {1}}, set()

    def ready(self, n):
        return (
            self.state[n] == "open" and n not in self.parked and all(self.state[m] == "closed" for m in self.after[n])
        )

    def reaches(self, n, goal):
        return n == goal or any(self.reaches(m, goal) for m in self.after[n])

    def step(self, action, n, other):
        """Returns whether it is allowed."""
        if self.state[n] in ("closed", "canceled"):
            return False
        if action in MOVES:
            # A worker may finish again until its result has landed.
            if self.state[n] == "submitted" and action in ("complete", "fail"):
                self.state[n] = "in_progress"
            if self.state[n] != MOVES[action][0] or (action == "spawn" and not self.ready(n)):
                return False
            self.state[n] = MOVES[action][1]
        elif action == "depend":
            if self.state[n] != "open" or self.reaches(other, n):
                return False
            self.after[n] = {other}
        elif action == "cancel":
            self.state[n] = "canceled"
        else:
            (self.parked.add if action == "park" else self.parked.discard)(n)
        return True


def act(ctx, action, n, other):
    held = invoke(ctx, "task show", {"task": str(n)}).receipt["task"]
    verb, arguments = {
        "spawn": ("spawn", {"role": "hand", "coding_agent": "standin"}),
        "reopen": ("task reopen", {"reason": "Again"}),
        "close": ("task close", {"summary": "In"}),
        "cancel": ("task cancel", {}),
        "depend": ("task edit", {"after": [str(other)]}),
        "park": ("task edit", {"park": "Stuck"}),
        "unpark": ("task edit", {"unpark": True}),
    }.get(action, (None, {}))
    if verb:
        return invoke(ctx, verb, {"task": str(n), **arguments}, execute=True)
    if action == "recover":
        if held["state"] == "in_progress":
            ctx.store.change("UPDATE members SET state = 'exited' WHERE id = ?", held["member_id"])
        return invoke(ctx, "task recover", {"assignment": held["assignment_id"] or "", "reason": "Died"}, execute=True)
    ctx.caller = members.MEMBERS.get(ctx.store, held["member_id"])
    status = "completed" if action == "complete" else "failed"
    outcome = invoke(ctx, "finish", {"status": status, "summary": "So"}, execute=True)
    ctx.caller = None
    return outcome


@pytest.mark.slow
def test_the_verbs_agree_with_the_model(team, monkeypatch):
    team.configure("[roles.hand]\ncapabilities = ['assignment:finish']")
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    monkeypatch.setattr(launch, "start", lambda ctx, plan, wait: plan.member)
    monkeypatch.setattr(observe, "fleet", lambda ctx, **_options: None)
    monkeypatch.setattr(
        observe, "look_at_member", lambda ctx, member_id: observe.Observation(members.get(ctx.store, member_id))
    )
    monkeypatch.setattr(assignment_watch, "release", lambda ctx, ended: None)
    stores, allowed = itertools.count(), set()

    @settings(max_examples=40)
    @given(st.lists(st.tuples(st.sampled_from([None] * 8 + ACTIONS), NUMBERS, NUMBERS), min_size=25, max_size=40))
    def check(steps):
        model = Model()
        with Context() as ctx:
            ctx.store_path = os.path.join(team.dir, f"store-{next(stores)}.db")
            for after in ([], [], ["1"]):
                invoke(ctx, "task create", {"title": "A task", "after": after}, execute=True)
            for action, n, other in steps:
                step = (action or FORWARDS.get(model.state[n], "spawn"), n, other)
                outcome, expected = act(ctx, *step), model.step(*step)
                assert outcome.exit_code in ((0,) if expected else (4, 5, 6)), (step, outcome)
                allowed.update([step[0]] * expected)
                listed = invoke(ctx, "task list").receipt["tasks"]
                assert {each["number"]: each["state"] for each in listed} == model.state
                ready = [each["number"] for each in invoke(ctx, "task ready").receipt["tasks"]]
                assert ready == [n for n in model.state if model.ready(n)]

    check()
    assert allowed == set(ACTIONS)
