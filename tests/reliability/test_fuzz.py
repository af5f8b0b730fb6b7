"""Damaged plans and cursors are read or refused; they never make a verb fail from within."""

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.context import Context, supervisor_control
from rostra.engine.dispatch.invoke import invoke
from tests.conversations.records import append, ended_member, line, new_record
from tests.lab.fleet import call
from tests.work.test_tasks import PLAN
from tests.workspace.team import Team

ODD = st.sampled_from(["", " ", "-1", "9" * 30, "9" * 5000, "²", "٣", ":", "..", "\n", "\ufeff", "\x1b", "é🙂", "tk-"])
SCRAPS = ODD | st.text(max_size=3)
KEYS = st.sampled_from(["a", "b", "1", 1, 2, 10**30]) | ODD
VALUES = KEYS | st.lists(KEYS, max_size=2) | st.booleans() | st.floats() | st.dates()
TASKS = st.fixed_dictionaries(
    {"title": st.just("T") | VALUES},
    optional={"key": KEYS, "after": VALUES, "description": SCRAPS, "group": SCRAPS, "project": SCRAPS},
)


def damaged(text):
    cuts = st.tuples(st.integers(0, len(text)), SCRAPS, st.integers(0, 9))
    return cuts.map(lambda cut: text[: cut[0]] + cut[1] + text[cut[0] + cut[2] :])


def outcome(verb, arguments, **options):
    with Context() as ctx:
        receipt, code = invoke(ctx, verb, arguments, **options)
    assert code in (0, 2, 4, 5) and (code == 0 or receipt["message"]), receipt
    return receipt, code


@pytest.fixture(autouse=True)
def no_supervisor(monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)


@pytest.mark.slow
def test_a_plan_is_imported_whole_or_not_at_all(lab):
    call("task create", title="First")

    def stored():
        with Context() as ctx:
            return ctx.store.value("SELECT count(*) FROM tasks")

    @settings(max_examples=200)
    @given(damaged(PLAN) | st.lists(TASKS, max_size=3).map(lambda tasks: tomlkit.dumps({"task": tasks})))
    def check(plan):
        before = stored()
        receipt, code = outcome("task import", {"plan": plan}, execute=True)
        assert stored() == before + (0 if code else len(receipt["tasks"]))

    check()


@pytest.mark.slow
def test_any_cursor_gives_a_page_or_a_refusal(lab):
    team = Team(lab)
    worker = team.worker("one", {"big": "a line of text\n" * 20_000})
    team.ctx.close()
    call("task import", plan="[[task]]\ntitle = 'T'\ndescription = 'é🙂 and more'\n" * 60)
    reads = [("workspace diff", "after", {"assignment": worker.id}), ("task show", "after", {"task": "1", "limit": 9})]
    reads += [("prime", "after_task", {}), ("progress", "after", {}), ("events", "after", {})]
    for backend in ("claude", "codex"):
        session_id, path = new_record(backend)
        append(path, line(backend, "prompt", "é🙂"), line(backend, "answer", "ok"))
        ended_member(backend, backend, session_id=session_id)
        reads.append(("logs", "after", {"target": backend}))
    cursors = [call(verb, **arguments)["next_cursor"] for verb, _, arguments in reads]
    assert all(cursors)

    @settings(max_examples=300)
    @given(st.sampled_from(list(zip(reads, cursors, strict=True))), st.data())
    def check(pair, data):
        (verb, field, arguments), good = pair
        near = st.integers(-1, 99) | st.integers() if isinstance(good, int) else damaged(good) | ODD
        outcome(verb, arguments | {field: data.draw(near | st.sampled_from(cursors))})

    check()
