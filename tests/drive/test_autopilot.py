import os

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.drive import failed_attempts
from tests.drive import plans
from tests.drive.plans import SUBMIT, advised, attempts, drive, events, reasons, set_up, state, task, value
from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("destination")]
IN_A_CHECK = "! git symbolic-ref -q HEAD"


def test_it_refuses_to_land_unchecked_work_unless_told_to(lab, destination):
    set_up(lab, validate=None)
    assert drive(4)["reason_code"] == "run_not_found"
    one = task("one")
    assert drive(5)["reason_code"] == "validate_required"
    lab.write("rostra.toml", '[workspace]\nvalidate = "false"\n')
    assert drive(5)["reason_code"] == "validate_untrusted"
    (lab.repo / "rostra.toml").unlink()
    assert drive(5, role="reviewer", no_validate=True)["reason_code"] == "role_unfit"
    assert drive(5, coding_agent="codex", no_validate=True)["reason_code"] == "backend_not_allowed"
    assert drive(2, off=True)["reason_code"] == "invalid_arguments"
    assert drive(execute=False, no_validate=True)["reason_code"] == "dry_run"
    assert call("run drive", off=True)["reason_code"] == "drive_already_off"
    assert call("brain")["autopilot"] is None

    assert drive(no_validate=True)["reason_code"] == "all_closed"
    assert state(one) == "closed"
    assert drive(no_validate=True, wait=0)["reason_code"] == "all_closed"
    verbs = [each["verb"] for each in call("receipts")["receipts"]]
    assert {"spawn", "pr merge" if destination == "pr" else "workspace integrate", "task close"} <= set(verbs)
    assert sum(hour["closed"] for hour in call("brain")["closed_per_hour"]) == 1


def test_a_task_that_can_never_pass_is_parked_and_the_others_land(lab):
    set_up(lab, "test ! -e bad || test -e $LAB_DIR/lenient || { echo bad is forbidden; exit 1; }", "attempts = 2")
    lab.configure("""[notify]\non = ["autopilot"]\ncommand = 'echo "$ROSTRA_NOTIFY_TEXT" >> $LAB_DIR/told'""")
    bad, good = task("bad"), task("good")
    behind = task("behind", after=[bad])
    receipt = lab.rostra("run", "drive", "--wait", "240", "-x", code=5)
    assert (receipt["reason_code"], receipt["parked"], reasons(receipt)) == ("needs_person", [bad], ["task_parked"])
    assert [state(each) for each in (bad, good, behind)] == ["submitted", "closed", "open"]
    assert attempts() == ["validate_failed"] * 2
    assert "Its last line: bad is forbidden" in call("run report")["text"]
    assert "task reopen 1" in call("task answer", 5, task=bad, answer="Remove it.")["message"]
    assert call("inbox")["messages"] == []
    # An interrupted `finish` is settled by its mail, so that is stored even so.
    assert value("SELECT count(DISTINCT operation_id) FROM mail") == 3
    assert "bad is forbidden" in received(lab, "worker-1")[1]
    plans.catch_up()
    assert lab.git("ls-files").split() == ["README.md", "good"]
    assert "bad is forbidden" in advised()["parked"]["evidence"]

    told = lab.dir / "told"
    until(told.exists)
    plans.restart_supervisor()
    lab.write(lab.dir / "lenient", "")
    call("task edit", task=bad, unpark=True)
    until(lambda: len(told.read_text().splitlines()) > 1)
    assert told.read_text().splitlines() == [
        "The autopilot needs you: see `rostra brain` (repo)",
        "The autopilot has closed every task (repo)",
    ]
    assert (state(behind), len(attempts())) == ("closed", 2)
    assert "parked" not in advised()


@plans.FORGE_IS_LONG
def test_idleness_death_and_giving_up_use_attempts_and_a_parked_worker_frees_its_slot(lab):
    set_up(lab, drive="attempts = 2\nidle_seconds = 1", limits="concurrent = 1")
    idle = task("idle", "")
    quitter = task("quitter", "rostra finish --status failed --summary Cannot -x")
    mortal = task("mortal", "kill -9 $PPID")
    receipt = drive(5)
    assert receipt["parked"] == [idle, quitter, mortal]
    assert [attempts(each) for each in receipt["parked"]] == [["idle"] * 2, ["gave_up"] * 2, ["died"] * 2]
    assert [state(each) for each in receipt["parked"]] == ["in_progress", "open", "in_progress"]
    assert ["is not finished" in prompt for prompt in received(lab, "worker-1")] == [False, True]


@pytest.mark.long
@pytest.mark.parametrize("destination", ["local"], indirect=True)
def test_what_is_no_fault_of_a_worker_uses_no_attempt_and_is_said(lab):
    moves = f"test ! -e one || ! mkdir $LAB_DIR/moved || git -C {lab.repo} commit --allow-empty -m Mine"
    set_up(lab, moves, "attempts = 1\nidle_seconds = 1", "per_run = 1")
    lab.configure("[sandbox]\nenabled = false")
    one = task("one", "", description=f"LAB:ask=touch one; {SUBMIT}")
    two = task("two", after=[one])
    lab.write("README.md", "edited\n")

    warned = [each["message"] for each in drive(execute=False)["preflight"] if each["check"] == "checkout"]
    assert len(warned) == 1 and "No result can land on main" in warned[0] and "README.md" in warned[0]
    receipt = drive(5)
    assert (reasons(receipt), list(advised())) == (["worker_waiting"], ["dialog"])
    lab.keys(reach("worker-1")["pane_id"], "1")
    until(lambda: state(one) == "submitted")
    receipt = drive(5)
    assert reasons(receipt) == ["dirty_checkout"]
    assert "README.md" in receipt["message"] and "README.md" in advised()["autopilot"]["evidence"]
    assert "+edited" in call(advised()["autopilot"]["verb"])["text"]
    assert len(events("integration.failed")) <= 2

    lab.git("checkout", "README.md")
    until(lambda: state(one) == "closed")
    assert "checkout" not in [each["check"] for each in drive(execute=False)["preflight"]]
    assert events("integration.failed")[-1].data["outcome"] == "target_moved"
    assert reasons(drive(5)) == ["ceiling_reached"]
    assert "per_run" in advised()["autopilot"]["evidence"]

    call("run drive", off=True)
    lab.write("rostra.toml", '[workspace]\nvalidate = "true"\n')
    call("config trust")
    lab.write(lab.config_file, lab.config_file.read_text().replace("per_run = 1", ""))
    call("run reload")
    call("spawn", role="worker", task=two)
    until(lambda: state(two) == "submitted")
    lab.write("README.md", "edited\n")
    drive(5)
    lab.write("rostra.toml", '[workspace]\nvalidate = ":"\n')
    lab.git("checkout", "README.md")
    until(lambda: advised().get("autopilot", {}).get("verb") == "config trust", advised)
    call("config trust")
    until(lambda: state(two) == "closed")
    assert attempts() == []
    until(lambda: "autopilot" not in advised())


def test_a_long_check_holds_up_nothing_else_and_a_kill_in_it_lands_once(lab, monkeypatch):
    gate = "test -e root || exit 0; touch $LAB_DIR/checking; until test -e $LAB_DIR/go; do sleep 0.1; done"
    set_up(lab, gate, "attempts = 1\nidle_seconds = 1", "concurrent = 1")
    leaf = task("leaf", f"until test -e $LAB_DIR/checking; do sleep 0.1; done; sleep 3; echo $FLAVOUR > leaf; {SUBMIT}")
    root = task("root")
    last = task("last", after=[root])
    with Context() as ctx:
        until(lambda: supervisor_control.ensure(ctx) or supervisor_control.find_running(ctx))
    monkeypatch.setenv("FLAVOUR", "mint")
    assert drive(7, wait=0)["reason_code"] == "wait_timeout"

    until(lambda: state(leaf) == "submitted", lambda: call("brain"))
    assert [each.task_id for each in events("task.claimed")] == [root, leaf]
    assert state(root) == "submitted"
    assert call("brain")["advice"] == []

    plans.kill_supervisor()
    lab.write(lab.dir / "go", "")
    revive = until(lambda: advised().get("autopilot"))
    assert reasons(call("run report")["report"]) == ["no_supervisor"]
    call(revive["verb"], **revive["arguments"])
    plans.closes(last), plans.closes(leaf)
    assert attempts() == []
    assert [(lab.repo / name).read_text() for name in ("root", "leaf", "last")] == ["root\n", "mint\n", "last\n"]
    assert lab.git("rev-list", "--count", "--no-merges", "main") == "4"
    with Context() as ctx:
        until(lambda: not os.listdir(ctx.path("drives")))


@plans.FORGE_IS_LONG
def test_a_cut_off_spawn_a_declined_dialog_and_a_stop_use_no_attempt(lab):
    gate = f"setup = '{IN_A_CHECK} || test -e $LAB_DIR/once || {{ touch $LAB_DIR/once; sleep 600; }}'"
    set_up(lab, drive="attempts = 1\nidle_seconds = 1", workspace=gate)
    one = task("one", "", description="LAB:ask=true")
    call("run drive")
    until((lab.dir / "once").exists)
    plans.restart_supervisor()

    def at_dialog(launched):
        sql = "SELECT id FROM members WHERE state = 'waiting' AND (SELECT sum(launch) FROM members) = ?"
        return reach(until(lambda: value(sql, launched), lambda: call("brain")))

    call("member stop", target=at_dialog(1)["id"])
    second = at_dialog(2)
    assert attempts() == []
    lab.keys(second["pane_id"], "2")
    until(lambda: value("SELECT parked FROM tasks"))
    assert (len(received(lab, second["name"])), attempts(one)) == (2, ["idle"])

    assert call("run drive", off=True)["reason_code"] == "drive_stopped"
    call("run drive")
    call("stop")
    until(lambda: call("brain")["autopilot"]["state"] == "off")


@plans.FORGE_IS_LONG
def test_a_failing_setup_stops_it_without_using_up_the_run(lab):
    set_up(lab, workspace=f"setup = '{IN_A_CHECK} || test -e $LAB_DIR/mended || {{ echo no network; exit 1; }}'")
    one = task("one")
    receipt = drive(5)
    assert reasons(receipt) == ["setup_failed"] and "no network" in receipt["message"]
    assert value("SELECT count(*) FROM spawns") <= 2
    lab.write(lab.dir / "mended", "")
    drive()
    assert (state(one), attempts()) == ("closed", [])


@pytest.mark.parametrize("destination", ["local"], indirect=True)
def test_a_cause_counts_once_however_often_its_step_is_taken(lab):
    with Context(supervisor=True) as ctx:
        noted = [
            failed_attempts.record_attempt(ctx, "run", "task", "died", cause, "It died.", counted=True)
            for cause in "aab"
        ]
        failed_attempts.record_attempt(ctx, "run", "task", "idle", "c", "A limit ended its turn.", counted=False)
        assert noted[0] == noted[1]
        assert failed_attempts.list_counted(ctx, "task") == noted[1:]
