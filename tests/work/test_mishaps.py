"""What people do to their repository while a run is open."""

import re
import shutil
from pathlib import Path

import pytest

from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.work.team import create, mail, spawn, submit, task

pytestmark = pytest.mark.slow


def test_a_renamed_target_is_named_and_work_follows_the_new_one(team):
    submit(spawn(create()))
    create("Second")
    assert "No worker has taken task 2" in call("workspace integrate", 4, assignment="2")["message"]
    team.git("branch", "-m", "trunk")
    for refusal in (spawn("2", code=4), call("workspace integrate", 4, assignment="1")):
        assert refusal["reason_code"] == "branch_missing" and "run reload --target" in refusal["message"]
    assert "run reload --target" in call("doctor")["text"]
    call("run reload", 4, target="trunc")
    assert call("run reload", target="trunk")["changed"] == ["target"]
    assert call("workspace integrate", assignment="worker-1")["target_branch"] == "trunk"
    assert (team.repo / "work.txt").exists() and spawn("2")["status"] == "ok"


def test_the_dry_run_of_the_autopilot_does_not_say_that_it_drives(team, lab):
    create()
    printed = lab.run("rostra", "run", "drive", "--no-validate").stdout
    assert "This would start driving" in printed and printed.count("driving") == 1, printed
    assert call("run drive", execute=False, no_validate=True)["state"] == "driving", "as released"


def test_an_operator_on_another_branch_is_warned_and_begun_work_keeps_its_target(team):
    submit(spawn(create()))
    team.git("switch", "-qc", "feature")
    assert call("task import", plan="[[task]]\ntitle = 'Second'")["warnings"] == ["target_differs"]
    assert spawn("2", execute=False)["warnings"] == ["target_differs"]
    assert call("run drive", execute=False, no_validate=True)["warnings"] == ["target_differs"]
    call("run reload", target="feature")
    submit(spawn("2"), "other.txt")
    landed = [call("workspace integrate", assignment=number)["target_branch"] for number in "12"]
    assert landed == ["main", "feature"]


def test_a_deleted_worktree_is_named_with_the_command_that_brings_it_back(team):
    submit(worker := spawn(create()))
    shutil.rmtree(worker["worktree"])
    refusals = [call(f"workspace {verb}", 4, target="worker-1") for verb in ("diff", "sync")]
    refusals += [call("task reopen", 4, task="1", reason="Again.")]
    call("member stop", target="worker-1")
    refusals += [call("resume", 4, target="worker-1", blank=True)]
    (command,) = {re.search("`(rostra workspace restore .*?)`", each["message"])[1] for each in refusals}
    assert command in call("doctor")["text"] and task("1")["state"] == "submitted"
    team.run("sh", "-c", command)
    assert Path(worker["worktree"], "work.txt").read_text() == "done\n"


def test_work_that_is_given_up_as_clean_says_leaves_nothing(team):
    submit(worker := spawn(create()))
    call("task cancel", task="1")
    # Its worker ends a moment later, and until then the worktree is in use.
    until(lambda: "workspace discard NAME" in call("workspace clean")["message"], lambda: call("workspace clean"))
    team.git("worktree", "remove", "--force", worker["worktree"])
    team.git("branch", "-D", worker["branch"])
    assert call("workspace clean")["kept"] == []


@pytest.mark.agents
def test_a_stopped_reviewer_and_a_closed_task_leave_no_stale_signs(team):
    submit(spawn(create()))
    reviewer = spawn("1", "reviewer", coding_agent="claude")
    assert call("task list")["tasks"][0]["stage"] == "reviewing"
    call("member stop", target=reviewer["member_id"])
    assert call("task list")["tasks"][0]["stage"] == "submitted"
    call("workspace integrate", assignment="1")
    # One tells of the worker's finish, and one of the reviewer's end.
    until(lambda: call("status")["unread"] == 2)
    call("task close", task="1", summary="Done.")
    assert call("status")["unread"] == 1 and mail("finished task 1")[0]["project"] == team.repo.name
    assert not reach("worker-1", state="exited")["unseen"]


def test_doctor_says_how_to_come_back_from_a_lost_server(team):
    spawn(create())
    team.tmux("kill-server")
    reach("worker-1", state="lost")
    assert "rostra resume --all -x" in (remedies := call("doctor")["text"]) and "--acknowledge-lost" in remedies


@pytest.mark.slow
def test_a_lost_worker_asks_for_no_attention_once_its_task_is_over(team):
    worker = spawn(first := create())
    team.tmux("kill-server"), reach(worker["member_id"], state="lost")
    call("task cancel", task=first, reason="Not needed")
    reach(worker["member_id"], state="exited", unseen=False)
