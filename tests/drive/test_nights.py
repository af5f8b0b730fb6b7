"""A night survives a restart and a sleep, can have a branch of its own, and is followed by the next."""

import os
import plistlib
import shlex
import subprocess
import time
from datetime import datetime, timedelta
from pathlib import Path

import psutil
import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import prompt_queue
from rostra.engine.drive import failed_attempts
from rostra.engine.fleet import members
from rostra.engine.system import user_service
from rostra.engine.work.run import pauses
from rostra.engine.work.run.drives import DRIVES
from tests.conftest import unavailable
from tests.drive import plans
from tests.drive.plans import SUBMIT, attempts, closes, drive, events, obstacle, set_up, state, task, value
from tests.lab import machine
from tests.lab.fleet import call, free, reach
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = pytest.mark.slow
AWAIT = "touch $LAB_DIR/began; until test -e $LAB_DIR/go; do sleep 0.1; done"


def report(**options):
    receipt = call("run report", **options)
    return receipt["text"], {row["number"]: row for row in receipt["report"]["tasks"]}


def stalls(**options):
    return [each["message"] for each in call("run drive", execute=False, **options)["preflight"]]


def fake_programs(lab, *names):
    for name in names:
        log = f">> {lab.dir}/calls"
        script = f'#!/bin/sh\necho {name} "$@" {log}\ncase "$*" in *cat) cat; echo released {log};; esac'
        lab.write(lab.dir / "system" / name, script).chmod(0o755)
    os.environ["PATH"] = lab.env["PATH"] = f"{lab.dir}/system:{lab.env['PATH']}"


@pytest.mark.agents
def test_after_a_reboot_the_service_brings_workers_back_in_their_conversations(lab):
    fake_programs(lab, "systemctl", "loginctl", "systemd-inhibit")
    lab.configure('[workspace]\nvalidate = "true"')

    def direct(turn):
        if "cut off by a restart" in turn.prompt:
            return f"LAB:run=test -e early && touch late\n{plans.FINISH}"
        return "LAB:run=touch early\nLAB:slow=600"

    lab.model.direct = direct
    one = call("task create", title="One", coding_agent="claude")["task_id"]
    assert any("After a crash or a reboot nothing goes on" in each for each in stalls())
    unit = Path(call("service install")["path"]).read_text()
    assert any("A service brings" in each for each in stalls())
    call("run drive")
    until(lambda: lab.model.requests("tool_result"))
    reach("worker-1", state="busy")
    machine.crash(lab)
    text, rows = report()
    assert "The autopilot stopped at" in text and "was cut off" in rows[1]["why"]

    settings = dict(line.split("=", 1) for line in unit.splitlines() if "=" in line)
    env = dict(each.split("=", 1) for each in shlex.split(settings["Environment"]))
    with subprocess.Popen(shlex.split(settings["ExecStart"]), env=env, cwd="/") as keeper:
        try:
            until(lambda: state(one) == "closed", lambda: report()[0])
        finally:
            keeper.kill()
    assert {"early", "late"} <= set(lab.git("ls-files").split())
    assert (attempts(), value("SELECT count(*) FROM members")) == ([], 1) and lab.model.requests("prompt")[-1][
        "earlier"
    ]
    until(lambda: (lab.dir / "calls").read_text().endswith("released\n"))
    assert "systemctl --user enable --now rostra.service" in (lab.dir / "calls").read_text()
    assert not os.path.exists(call("service install", remove=True)["path"])


def test_a_worker_with_no_conversation_to_resume_is_replaced_in_its_worktree_at_no_attempt(lab):
    set_up(lab, drive="attempts = 1")
    one = task("one", f"test -e early || {{ touch early; {AWAIT}; }}; {SUBMIT}")
    call("run drive")
    until((lab.dir / "began").exists)
    machine.crash(lab)
    drive()
    assert (state(one), attempts(), (lab.repo / "early").exists()) == ("closed", [], True)


def test_the_unit_passes_systemds_own_check_and_the_launchd_agent_parses(lab):
    if not os.path.exists("/usr/bin/systemd-analyze"):
        unavailable("systemd-analyze is missing.")
    env = lab.env | {"XDG_STATE_HOME": '/a b/100%/"c"'}
    path = lab.write(lab.dir / user_service.UNIT, user_service.write_unit(env))
    done = lab.run("systemd-analyze", "--user", "verify", path, env={"XDG_RUNTIME_DIR": str(lab.tmp)})
    assert user_service.UNIT not in done.stderr
    agent = plistlib.loads(user_service.write_plist(env).encode())
    assert agent["ProgramArguments"] == list(user_service.ARGV) and agent["KeepAlive"]


def test_time_asleep_counts_for_no_budget_and_no_idleness(lab):
    seconds = pauses.SHORTEST_SECONDS + 8
    set_up(lab, drive=f"attempts = 1\nidle_seconds = {seconds - 1}\ntask_minutes = {(seconds - 1) / 60}")
    busy, idle = task("busy", f"{AWAIT}; touch a; {SUBMIT}"), task("idle", "")
    call("run drive")
    until((lab.dir / "began").exists)
    reach("worker-2", state="idle")
    machine.suspend(lab, seconds)
    until(lambda: events("drive.paused"))
    time.sleep(1)
    call("task cancel", task=idle)
    (lab.dir / "go").touch()
    closes(busy)
    assert not events("task.parked") and report()[1][1]["busy_seconds"] < seconds


def test_a_parked_task_gives_the_cause_first_and_one_next_step(lab):
    failing = "test ! -e bad || { echo FAILED tests/test_a.py::test_total - assert 1; echo 1 failed; exit 1; }"
    set_up(lab, failing, "attempts = 1\nidle_seconds = 1")
    task("one", "touch bad")
    (held,) = drive(5)["obstacles"]
    row = report()[1][1]
    assert row["why"].startswith("Its work fails `validate`. It says: FAILED tests/test_a.py::test_total")
    assert row["command"] == held["command"] == plans.advised()["parked"]["command"]
    assert "Parked, and so left alone: task 1." in stalls()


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


def test_an_urgent_task_and_what_it_waits_for_go_first_and_closed_worktrees_are_cleaned(lab):
    set_up(lab, limits="concurrent = 1")
    _, low, needed = task("plain"), task("low", priority=-1), task("needed")
    call("task edit", task=task("urgent", after=[needed]), priority=5)
    assert [each["number"] for each in call("task ready", limit=1, after="3")["tasks"]] == [2]
    drive()
    started = [value("SELECT number FROM tasks WHERE id = ?", each.task_id) for each in events("task.claimed")]
    assert started[0] == 3 and started.index(1) < started.index(2) and state(low) == "closed"
    assert lab.git("branch", "--format=%(refname:short)") == "main" and not call("workspace list")["worktrees"]
    assert "+low" in call("workspace diff", assignment="2")["text"]
    call("workspace restore", name="worker-2")
    text, rows = report()
    assert (rows[2]["summary"], rows[2]["added"]) == ("Done", 1) and "Results land on main." in text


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
    task("one", f"touch bad; {SUBMIT}"), task("two", f"echo A=1 > .env; {SUBMIT}")
    drive(5)
    first, second = (report()[1][number]["why"] for number in (1, 2))
    assert first.startswith("Its commit was refused: ") and "No bad files" in first, first
    assert second.startswith("Its commit was refused: ") and ".env" in second, second


def test_a_night_that_has_not_begun_keeps_its_branch_and_its_time(lab):
    set_up(lab)
    task("one")
    start = f"{datetime.now() + timedelta(hours=3):%H:%M}"
    call("run drive", branch="night", at=start)
    with Context() as ctx:
        assert DRIVES.first(ctx.store, "1").arguments["at"] == start
    assert "for night" in call("run drive")["message"]
    drive()
    assert lab.git("ls-files") == "README.md" and "one" in lab.git("ls-tree", "night")


def test_a_night_on_its_own_branch_follows_the_target_and_lands_as_one_change(lab):
    set_up(lab)
    first = task("first")
    second = task("second", f"{AWAIT}; touch second; {SUBMIT}", after=[first])
    lab.write("README.md", "uncommitted\n")
    assert not any("No result can land" in each for each in stalls(branch="night"))
    call("run drive", branch="night")
    until((lab.dir / "began").exists)
    lab.git("commit", "-qam", "Meanwhile")
    tip = lab.git("rev-parse", "main")
    until(lambda: tip in lab.git("rev-list", "night"), plans.stands)
    call("run drive")
    (lab.dir / "go").touch()
    closes(second)
    until(lambda: value("SELECT state FROM drives") == "done")
    assert lab.git("rev-parse", "main") == tip and "Results land on night, for main." in report()[0]
    assert [each["path"] for each in call("workspace diff", target="night")["files"]] == ["first", "second"]
    assert "`rostra workspace integrate night -x`" in report()[0]
    assert "`rostra workspace integrate night -x`" in call("run report", format="markdown")["text"]
    until(lambda: "night" in plans.advised(), plans.advised)
    assert "belongs to no member" not in str(call("doctor", None))
    call("workspace integrate", target="night", clean=True)
    assert "night has landed." in report()[0]
    assert lab.git("log", "--format=%s").split() == ["Work", "Work", "Meanwhile", "Start"]

    task("third")
    drive()
    assert [each["path"] for each in call("workspace diff", target="night")["files"]] == ["third"]
    assert (list(report()[1]), list(report(night=1)[1])) == ([3], [1, 2])
    task("fourth")
    drive()
    assert [each["path"] for each in call("workspace diff", target="night")["files"]] == ["fourth", "third"]
    task("fifth")
    assert "night_not_landed" in drive(branch="main")["warnings"] and "night has not landed" in report()[0]
    until(lambda: "night" in plans.advised(), plans.advised)
    assert sorted(lab.git("ls-files").split()) == ["README.md", "fifth", "first", "second"]


def test_an_edit_in_the_nights_worktree_is_shown_by_the_command_that_the_report_gives(lab):
    set_up(lab)
    task("first")
    drive(branch="night")
    folder = call("workspace diff", target="night")["worktree"]
    lab.write(f"{folder}/README.md", "edited\n")
    task("second")
    call("run drive")
    until(lambda: f"$ rostra workspace diff {folder}" in report()[0], lambda: report()[0])
    assert "+edited" in call("workspace diff", target=folder)["text"]


@pytest.mark.parametrize(("strategy", "clean"), [("rebase", False), ("rebase", True), ("merge", False), (None, False)])
def test_a_revert_acts_on_the_target_once_the_night_has_landed(lab, strategy, clean):
    set_up(lab)
    ids = [task(name) for name in ("one", "two", "three")]
    drive(branch="night")
    assert " on night." in call("task revert", task=ids[0], then="drop")["message"]
    lab.git("add", lab.write("mine", ""))
    lab.git("commit", "-qm", "Mine")
    if strategy:
        call("workspace integrate", target="night", strategy=strategy, clean=clean)
    else:
        lab.run("sh", "-c", "git merge --squash night && git commit -m Night")
    assert " on main." in call("task revert", task=ids[1], then="drop")["message"]
    assert "night has landed." in report()[0]
    task("four")
    drive(branch="night")
    call("workspace integrate", target="night")
    assert sorted(lab.git("ls-files").split()) == ["README.md", "four", "mine", "three"]


def test_the_results_of_a_discarded_night_are_not_called_landed(lab):
    set_up(lab)
    task("one")
    drive(branch="night")
    call("workspace discard", target="night")
    text, rows = report()
    assert "night was discarded" in text and rows[1]["outcome"] == "missing"
    task("two")
    assert call("run drive", 5)["reason_code"] == "no_target"
    assert "will lack its results" in call("run drive", branch="next", execute=False)["message"]
    assert "comes back" in call("run drive", branch="night", execute=False)["message"]
    call("workspace restore", name="night")
    assert "night has not landed" in report()[0] and report()[1][1]["outcome"] == "landed"


def test_a_target_that_conflicts_with_the_night_is_an_obstacle_and_leaves_no_open_merge(lab):
    set_up(lab)
    task("waits", f"{AWAIT}; touch waits; {SUBMIT}", after=[task("shared")])
    call("run drive", branch="night")
    until((lab.dir / "began").exists)
    lab.git("add", lab.write("shared", "mine\n"))
    lab.git("commit", "-qm", "Mine")
    assert "night conflicts with main in shared" in obstacle("branch_conflict")["message"]
    synced = call("workspace sync", target="night")
    assert synced["worktree"] in synced["message"]
    until(lambda: "until you resolve the merge" in obstacle("branch_conflict")["message"])
    lab.git("merge", "--abort", cwd=synced["worktree"])
    assert "autopilot_on" in call("task import", plan="- [ ] Later", execute=False)["warnings"]
    (lab.dir / "go").touch()
    drive()
    assert lab.git("ls-tree", "--name-only", "night").split() == ["README.md", "shared", "waits"]
    assert "night conflicts with main in shared" in report()[0] and "$ rostra workspace sync night" in report()[0]
    assert "workspace return" not in call("workspace integrate", 5, target="night")["message"]
    assert any("night conflicts with main" in each for each in stalls())
    call("workspace sync", target="night"), lab.git("checkout", "main", "shared", cwd=synced["worktree"])
    call("workspace integrate", target="night", commit=True)
    assert {number: each["outcome"] for number, each in report()[1].items()} == {1: "missing", 2: "landed"}


def test_the_nights_pull_request_has_the_report_as_its_body(lab, gitea):
    set_up(lab)
    task("first")
    drive(branch="night")
    opened = call("pr create", target="night")
    assert opened["files"] == ["first"] and "## Landed" in opened["body"] and "Worker: Done" in opened["body"]


def test_a_night_begins_at_its_time_with_fresh_budgets(lab):
    set_up(lab, drive="task_minutes = 0.02")
    one = task("one", f"test -e $LAB_DIR/go || sleep 600; touch one; {SUBMIT}")
    assert drive(5)["parked"] == [one]
    call("run drive", off=True)
    call("task edit", task=one, unpark=True)
    assert any("At their budget" in each for each in stalls())
    assert not any("At their budget" in each for each in stalls(at="now"))
    lab.write(lab.config_file, lab.config_file.read_text().replace("0.02", "5"))
    call("run reload")
    (lab.dir / "go").touch()
    start = (datetime.now() + timedelta(seconds=5)).replace(microsecond=0)
    assert call("run drive", at=f"{start:%H:%M:%S}")["state"] == "scheduled" and "starts at" in report()[0]
    closes(one)
    assert events("task.claimed")[-1].at >= start.timestamp() and "This is night 2" in report()[0]
    assert report(night=1)[1][1]["busy_seconds"] >= 1
    assert call("run drive", at="25:00", code=2)["message"].startswith("--at takes a time of day")


def test_a_project_can_only_tighten_the_autopilot(lab):
    lab.configure('[drive]\nhold = ["a"]\nrun_usd = 10')
    lab.write("rostra.toml", '[drive]\nhold = ["b"]\nreview = true\nrun_usd = 5\ntask_usd = 1')
    call("task create", title="One")
    frozen = value("SELECT json_extract(policy, '$.drive') FROM runs")
    assert all(each in frozen for each in ('"hold":["a","b"]', '"review":true', '"run_usd":5', '"task_usd":1'))
    for looser in ("run_usd = 11", "hold_checks = false", "attempts = 9", "merge = true"):
        lab.write("rostra.toml", f"[drive]\n{looser}")
        assert f"drive.{looser.split()[0]}" in call("config check", code=3)["message"]


@pytest.mark.agents
@pytest.mark.parametrize("pasted", [True, False])
def test_a_reminder_whose_typing_was_cut_off_arrives_once(lab, pasted):
    call("spawn", role="worker", task=call("task create", title="One")["task_id"], coding_agent="claude")
    member = free("worker-1")
    with Context() as ctx, ctx.locks.hold(members.pane_lock(member["id"])):
        ctx.begin_executing()
        stored = members.get(ctx.store, member["id"])
        item = prompt_queue.enqueue(ctx, stored, "Go on with it.", key="rostra:reminder")
        item = prompt_queue.mark_typing(ctx, item, stored, stored.session_id)
        if pasted:
            lab.tmux("set-buffer", item.body, ";", "paste-buffer", "-dp", "-t", member["pane_id"])
            until(lambda: item.body in lab.screen(member["pane_id"]))
        prompt_queue.update_item(ctx, item, typed_at=time.time() - 25)
        ctx.store.change("UPDATE members SET state_since = state_since - 25")
    until(lambda: value("SELECT outcome FROM items WHERE id = ?", item.id) == "accepted", seconds=90)
    assert len(lab.model.prompts("Go on with it.")) == 1


def test_a_result_is_not_blamed_for_a_target_that_was_mended_during_its_check(lab):
    broken = f"touch {lab.dir}/failing; until test -e {lab.dir}/mended; do sleep 0.1; done; exit 1"
    set_up(lab, f"if test -e broken; then {broken}; fi")
    one = task("one", f"{AWAIT}; touch one; {SUBMIT}")
    call("run drive")
    until((lab.dir / "began").exists)
    lab.git("add", lab.write("broken", "")), lab.git("commit", "-qm", "Break"), (lab.dir / "go").touch()
    until((lab.dir / "failing").exists)
    lab.git("revert", "--no-edit", "HEAD"), (lab.dir / "mended").touch()
    closes(one)
    assert value("SELECT count(*) FROM failed_attempts") == 0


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
