"""What is not a worker's own failure uses no attempt. These cases concern git and processes, so stand-ins serve."""

import psutil
import pytest
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.drive import obstacles, run_snapshot
from rostra.engine.work.run import runs
from tests.drive import plans
from tests.drive.plans import SUBMIT, attempts, closes, drive, events, reasons, set_up, state, task, value
from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("destination")]
ALL_STARTED = "touch $LAB_DIR/up-$ROSTRA_MEMBER; until test $(ls $LAB_DIR | grep -c ^up-) = {}; do sleep 0.1; done"
HAS_LANDED = "git cat-file -e main:{0} || git cat-file -e origin/main:{0}"


@plans.FORGE_IS_LONG
def test_six_tasks_that_add_to_one_changelog_all_land_with_one_conflict_each(lab):
    lab.write("CHANGES", "")
    lab.run("sh", "-c", "git add . && git commit -qm Changes")
    set_up(lab, "! grep -q '^<<<<' CHANGES", "attempts = 1")
    script = f"""{ALL_STARTED.format(6)}
        if grep -q $1 CHANGES; then rostra workspace sync -x; sed -i '/^[<=>]/d' CHANGES; else echo $1 >> CHANGES; fi
        {SUBMIT}"""
    lab.write(lab.dir / "add.sh", script)
    for name in "abcdef":
        task(name, f"sh $LAB_DIR/add.sh line-{name}")
    drive(wait=300)
    assert sorted((lab.repo / "CHANGES").read_text().split()) == [f"line-{name}" for name in "abcdef"]
    assert attempts() == []
    turns = sorted(events("task.reopened") + events("assignment.integrated") + events("pr.merged"), key=lambda e: e.seq)
    assert [each.kind == "task.reopened" for each in turns] == [False, *[True, False] * 5]


def test_a_conflict_left_unresolved_uses_an_attempt_and_a_check_broken_by_another_landing_does_not(lab):
    set_up(lab, "! { test -e left && test -e right; }", "attempts = 1")
    landed = f"{ALL_STARTED.format(3)}; until {HAS_LANDED.format('left')}; do sleep 0.2; done"
    task("first", f"{ALL_STARTED.format(3)}; echo first > shared; touch left; {SUBMIT}")
    stubborn = task("stubborn", f"{landed}; echo mine > shared; {SUBMIT}")
    mend = "if test -e right; then rostra workspace sync -x; git mv right mended; else touch right; fi"
    unlucky = task("unlucky", f"{landed}; {mend}; {SUBMIT}")
    assert drive(5)["parked"] == [stubborn]
    assert (attempts(stubborn), attempts(unlucky), state(unlucky)) == (["integration_conflict"], [], "closed")
    assert "passes without what has landed on main" in received(lab, "worker-3")[1]


def test_a_result_that_fails_by_itself_after_the_target_moved_uses_an_attempt(lab):
    set_up(lab, "test ! -e bad", "attempts = 1")
    task("first", f"{ALL_STARTED.format(2)}; touch first; {SUBMIT}")
    bad = task(
        "bad", f"{ALL_STARTED.format(2)}; until {HAS_LANDED.format('first')}; do sleep 0.2; done; touch bad; {SUBMIT}"
    )
    assert (drive(5)["parked"], attempts(), len(received(lab))) == ([bad], ["validate_failed"], 2)


def test_a_target_that_fails_is_an_obstacle_before_the_first_spawn_and_later(lab):
    set_up(lab, "test ! -e $LAB_DIR/broken || { echo the target is broken; exit 1; }", "attempts = 1")
    broken = lab.write(lab.dir / "broken", "")
    one = task("one", f"touch one $LAB_DIR/broken; {SUBMIT}")
    receipt = drive(5)
    assert reasons(receipt) == ["target_fails"] and "the target is broken" in receipt["message"]
    assert value("SELECT count(*) FROM members") == 0

    broken.unlink()
    assert (reasons(drive(5)), state(one)) == (["target_fails"], "submitted")
    broken.unlink()
    lab.git("commit", "--allow-empty", "-m", "Mend")
    plans.publish()
    closes(one)
    assert (attempts(), len(received(lab))) == ([], 1)


@plans.FORGE_IS_LONG
def test_a_submission_unparks_what_the_autopilot_parked_but_not_what_the_operator_did(lab):
    set_up(lab, drive="attempts = 1\nidle_seconds = 1")
    late = f"touch $ROSTRA_MEMBER; (until test -e $LAB_DIR/go; do sleep 0.1; done; {SUBMIT}) >/dev/null 2>&1 & true"
    one, two = task("one", late), task("two", late)
    assert drive(5)["parked"] == [one, two]
    call("task edit", task=two, park="I want to look first.")
    lab.write(lab.dir / "go", "")
    closes(one)
    until(lambda: state(two) == "submitted")
    assert drive(5)["parked"] == [two]
    assert call("task edit", all=True, unpark=True)["message"] == "Unparked 1 task: 2."
    closes(two)


@plans.FORGE_IS_LONG
def test_a_server_started_with_nohup_ends_with_the_assignment_but_the_shared_mcp_server_does_not(lab):
    set_up(lab)
    server = "(trap '' HUP TERM; setsid sleep 600 >/dev/null 2>&1 & echo $! > $LAB_DIR/server)"
    task("one", f"{server}; rostra mcp </dev/null; touch one; {SUBMIT}")
    drive()
    commands = [each.as_dict(["cmdline"], ad_value=[])["cmdline"] for each in lab.processes()]
    assert any("rostra.cli.mcp_server" in each for each in commands)
    pid = int((lab.dir / "server").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    call("workspace clean")
    assert len(lab.git("worktree", "list").splitlines()) == 1


@plans.FORGE_IS_LONG
def test_the_run_stops_after_tasks_fail_in_a_row(lab):
    set_up(lab, drive="attempts = 1\nfailures_in_a_row = 2", limits="concurrent = 1")
    *quitters, good = [task(name, "rostra finish --status failed --summary Cannot -x") for name in "ab"] + [
        task("good")
    ]
    receipt = drive(5)
    assert (receipt["parked"], state(good)) == (quitters, "open") and "failures_in_a_row" in reasons(receipt)
    assert "gave up: Cannot" in receipt["message"]
    call("run drive")
    closes(good)


@pytest.mark.parametrize("destination", ["local"], indirect=True)
def test_a_prompt_that_rostra_is_typing_is_not_taken_for_a_persons_draft(lab, monkeypatch):
    set_up(lab)
    call("spawn", role="worker", task=task("one", ""))
    reach("worker-1")
    monkeypatch.setattr(obstacles, "RELEASE_SECONDS", 0)
    # One transaction, so that the supervisor never sees the prompt.
    with Context() as ctx, ctx.store.transaction():
        (job,) = run_snapshot.take_snapshot(ctx, runs.get(ctx, ctx.store.value("SELECT id FROM runs"))).jobs
        job.member = replace(job.member, state="idle", state_since=0, blocker="draft_in_editor")
        assert obstacles.for_worker(ctx, job, 60).reason_code == "worker_held"
        item = prompt_queue.update_item(ctx, prompt_queue.enqueue(ctx, job.member, "Go on."), stage="typing")
        assert obstacles.for_worker(ctx, job, 60) is None
        prompt_queue.finish(ctx, prompt_queue.mark_sent(ctx, item), "accepted")
        assert obstacles.for_worker(ctx, job, 60).reason_code == "worker_held"
        monkeypatch.setattr(obstacles, "RELEASE_SECONDS", 600)
        assert obstacles.for_worker(ctx, job, 60) is None


@pytest.mark.parametrize("destination", ["local"], indirect=True)
def test_without_the_autopilot_the_report_says_why_a_task_does_not_advance(lab):
    set_up(lab, "false")
    bad, dead = task("bad"), task("dead", "")
    for each in (bad, dead):
        call("spawn", role="worker", task=each)
    until(lambda: state(bad) == "submitted")
    call("workspace integrate", 5, assignment=bad)
    call("member stop", target="worker-2", force=True)
    assert [each["why"] for each in call("run report")["report"]["tasks"]] == [
        "worker-1 has submitted it, but it did not land: `validate` exited with 1 on the combined result.",
        "worker-2 was stopped before it finished, and no one works on it.",
    ]
