"""The crash matrix for questions and for unparking. `task land` and `task revert` are in tests/workspace."""

import pytest

from tests.lab import crashes
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received
from tests.reliability.test_crashes import wreck  # noqa: F401
from tests.reliability.wreck import happened, rows
from tests.work import team

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(crashes.FORK_WARNING)]


def test_task_ask(wreck):  # noqa: F811
    token = team.token(team.spawn(team.create()))
    while again := wreck.kill("task ask", token=token, question=(text := f"Is it {len(wreck.matrix.positions)}?")):
        assert wreck.recover(again)["reason_code"] == "question_asked"
        assert [asked.count(text) for (asked,) in rows("SELECT text FROM open_questions")] == [1]
        assert len(rows("SELECT 1 FROM mail WHERE text LIKE ?", f"%{text}%")) == 1
    assert wreck.matrix.reached("questions.ask")


def test_task_answer(wreck, lab):  # noqa: F811
    token = team.token(team.spawn(task := team.create()))
    while True:
        call("task ask", token=token, question="How many?")
        if not (again := wreck.kill("task answer", task=task, answer=(text := f"Take {len(wreck.matrix.positions)}."))):
            break
        assert wreck.recover(again)["reason_code"] == "question_answered"
        until(lambda: text in received(lab)[-1])
        assert sum(text in prompt for prompt in received(lab)) == 1 and not rows("SELECT 1 FROM open_questions")
    assert wreck.matrix.reached("questions.answer")


def test_unpark_all(wreck):  # noqa: F811
    tasks = [team.create(), team.create()]
    while True:
        for task in tasks:
            call("task edit", task=task, park="Later.")
        if not (again := wreck.kill("task edit", all=True, unpark=True)):
            break
        assert len(rows("SELECT DISTINCT parked FROM tasks")) == 1
        assert wreck.recover(again)["reason_code"] == "tasks_unparked" and team.ready() == [1, 2]
        assert happened("task.unparked") == 2 * len(wreck.matrix.positions)
    assert wreck.matrix.reached("task.edit.execute")
