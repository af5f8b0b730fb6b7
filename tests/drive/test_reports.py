"""The preflight names what will stall, and the report why a task did not land."""

import psutil
import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.drive import failed_attempts
from tests.drive import plans
from tests.drive.plans import (
    SUBMIT,
    closes,
    drive,
    report,
    set_up,
    stalls,
    task,
)
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = pytest.mark.slow


def test_a_parked_task_gives_the_cause_first_and_one_next_step(lab):
    failing = "test ! -e bad || { echo FAILED tests/test_a.py::test_total - assert 1; echo 1 failed; exit 1; }"
    set_up(lab, failing, "attempts = 1\nidle_seconds = 1")
    task("one", "touch bad")
    (held,) = drive(5)["obstacles"]
    row = report()[1][1]
    assert row["why"].startswith("Its work fails `validate`. It says: FAILED tests/test_a.py::test_total")
    assert row["command"] == held["command"] == plans.advised()["parked"]["command"]
    assert "Parked, and so left alone: task 1." in stalls()
    assert "0 unfinished tasks and 1 parked" in call("run drive", execute=False)["message"]


@pytest.mark.parametrize(
    "line", ["FAIL: test_a (t.A)", " FAIL  src/a.test.ts > adds", "--- FAIL: TestA (0.00s)", "test a::b ... FAILED"]
)
def test_the_failing_test_is_found_in_a_runners_output(line):
    assert failed_attempts.quote_failure(f"running\n{line}\nFAILED (failures=1)\n").endswith(line.strip())


def test_the_preflight_names_the_stalls_that_are_certain(lab):
    set_up(lab, limits="per_run = 2\nconcurrent = 3")
    first, *_ = [task(name) for name in "abcd"]
    task("e", after=[first])
    call("task cancel", task=first)
    said = " ".join(stalls())
    for words in ("at least 4 spawns", "leaves 2", "At most 3 members", "standin will work on tasks", "no review"):
        assert words in said
    assert "Waiting for a canceled task: task 5." in said


def test_a_revert_waits_for_a_decision_and_is_in_the_report(lab):
    set_up(lab)
    ids = [task(name) for name in ("one", "two", "three")]
    drive()
    for each, then in zip(ids, (None, "drop", "retry"), strict=True):
        call("task revert", task=each, reason="We do not want this.", then=then)
    _, rows = report()
    assert [rows[number]["outcome"] for number in (1, 2, 3)] == ["parked", "reverted", "waiting"]
    assert all(rows[number]["reverted"] == "We do not want this." for number in (1, 2, 3))
    assert lab.git("ls-files") == "README.md"
    assert "so it does not start them.\n      $ rostra run drive" in report()[0]


def test_a_refused_commit_is_the_cause_of_a_parked_task(lab):
    set_up(lab, drive="attempts = 1\nidle_seconds = 1")
    lab.write(".git/hooks/pre-commit", "#!/bin/sh\ntest ! -e bad || { echo No bad files; exit 1; }").chmod(0o755)
    task("one", f"touch bad; {SUBMIT}"), task("two", f"mkdir 'a. b'; echo A=1 > 'a. b/.env'; {SUBMIT}")
    drive(5)
    first, second = (report()[1][number]["why"] for number in (1, 2))
    assert first.startswith("Its commit was refused: ") and "No bad files" in first, first
    assert second.startswith("Its commit was refused: ") and "a. b/.env" in second, second


def test_the_next_worker_is_told_why_a_task_was_parked_and_no_folder_that_is_gone(lab):
    set_up(lab, f"test -e {lab.dir}/lenient || test ! -e bad || {{ echo bad is forbidden; exit 1; }}", "attempts = 1")
    bad = task("bad")
    drive(5), call("member stop", target="worker-1", force=True), lab.write(lab.dir / "lenient", "")
    call("task edit", task=bad, unpark=True), closes(bad)
    assert "bad is forbidden" in received(lab)[-1]
    until(lambda: len(call("workspace list")["worktrees"]) == 1)
    call("task revert", task=bad, then="retry"), drive()
    assert "was reverted. Its last commit was " in received(lab)[-1]


def test_a_parked_task_names_work_that_is_missing_or_not_committed(lab):
    set_up(lab, drive="attempts = 1\nidle_seconds = 1")
    task("nothing", "true"), task("uncommitted", "touch left")
    drive(5)
    causes = [each["why"].partition(". ")[0] for each in report()[1].values()]
    assert causes == ["Its work changes no file", "It has not committed left"]


def test_the_report_does_not_call_the_autopilot_stuck_before_it_has_seen_a_ready_task(lab):
    set_up(lab)
    parked = task("a")
    call("task edit", task=parked, park="Not yet"), drive(5)
    assert "cannot go on without you" in report()[0]
    with Context() as ctx:
        supervisor = psutil.Process(supervisor_control.find_running(ctx).pid)
        # It must not stop while it writes to the store.
        with ctx.store.transaction():
            supervisor.suspend(), until(lambda: supervisor.status() == psutil.STATUS_STOPPED)
        try:
            call("task edit", task=parked, unpark=True)
            assert "The autopilot is driving." in report()[0]
        finally:
            supervisor.resume()
    closes(parked)
