"""Claims, deaths, reviews and the ways in which an assignment ends."""

import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.lab.standin import received
from tests.work.team import create, mail, process, reaches, ready, spawn, submit, task, token

pytestmark = pytest.mark.slow


def race(tasks):
    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(lambda each: spawn(each, code=None), tasks))


def reasons(receipts):
    return Counter(each["reason_code"] for each in receipts)


def test_twenty_racers_for_one_task_have_one_winner(team):
    found = reasons(race([create()] * 20))
    assert found == {"member_spawned": 1, "task_claimed": 19}
    assert len(call("member list")["members"]) == 1
    assert len(team.git("worktree", "list").splitlines()) == 2


@pytest.mark.parametrize("limit", ["concurrent", "per_run", "spawns_per_minute"])
def test_racers_never_pass_a_ceiling(team, limit):
    call("run start", limit=[f"{limit}=2"])
    receipts = race([create() for _ in range(8)])
    assert reasons(receipts) == {"member_spawned": 2, "ceiling_reached": 6}
    assert {each.get("limit") for each in receipts} == {None, limit}
    assert len(ready()) == 6
    submit(next(each for each in receipts if "member" in each))
    spawn(str(ready()[0]), code=0 if limit == "concurrent" else 5)


def test_a_killed_workers_files_stay_and_the_next_attempt_gets_the_report(team):
    worker = spawn(first := create())
    draft = Path(worker["worktree"], "draft.txt")
    draft.write_text("half")
    stale, recover = token(worker), {"assignment": worker["assignment_id"], "reason": "It was killed."}
    assert call("task recover", 5, **recover)["reason_code"] == "member_running"
    process(worker).kill()
    assert worker["assignment_id"] in str(mail("before it finished task 1"))
    assert task(first)["state"] == "in_progress"
    assert call("whoami", 6, token=stale)["reason_code"] == "invalid_token"
    assert call("member delete", 5, target=worker["member"])["reason_code"] == "assignment_open"
    call("task recover", 2, **recover, report="{no")
    call("task recover", **recover, report='{"left": "the tests"}')
    second = spawn(first)
    prompt = until(lambda: received(team, second["member"]))[0]
    assert '{"left": "the tests"}' in prompt and "It was killed." in prompt and worker["worktree"] in prompt
    assert second["worktree"] != worker["worktree"] and draft.read_text() == "half"
    assert len(mail("before it finished")) == 1

    team.tmux("kill-server")
    reach(second["member"], state="lost")
    recover["assignment"] = second["assignment_id"]
    assert call("task recover", 5, **recover)["reason_code"] == "member_lost"
    call("task recover", **recover, acknowledge_lost=True)
    assert ready() == [1]


def test_a_spawn_that_fails_or_is_cut_off_frees_its_task(team):
    team.configure("[workspace]\nsetup = 'touch $LAB_DIR/began; test -e $LAB_DIR/hang && sleep 60'")
    first = create()
    spawn(first, code=5)
    assert ready() == [1] and call("status")["slots_used"] == 0
    (team.dir / "began").unlink()
    (team.dir / "hang").touch()
    with subprocess.Popen(["rostra", "spawn", "worker", "--task", "1", "--coding-agent", "standin", "-x"]) as spawner:
        until((team.dir / "began").exists)
        spawner.kill()
    call("run start")
    mail("was cut off")
    assert ready() == [1]


@pytest.mark.agents
def test_a_result_is_sent_back_replaced_approved_and_closed_by_override(team):
    worker = spawn(first := create())
    folder, finish = Path(worker["worktree"]), {"status": "completed", "summary": "Done"}
    call("finish", 6, **finish)
    (folder / "work.txt").write_text("x")
    assert call("finish", 5, token=token(worker), **finish)["files"] == ["work.txt"]
    assert spawn(first, "reviewer", code=5)["reason_code"] == "wrong_task_state"
    submit(worker)
    call("finish", 5, token=token(worker), **finish)

    assert "Line 2" in call("task reopen", 2, task=first, reason="No", comments="a.py:1: ok\nnonsense")["message"]
    call("task reopen", task=first, reason="Not yet", comments="\ufeffsrc/a b.py:12: use x: y\r\n  and z\r\n\r\n")
    until(lambda: "src/a b.py:12: use x: y\n  and z" in "".join(received(team, worker["member"])))
    old = submit(worker, text="better\n")["result"]

    outdated = spawn(first, "reviewer", coding_agent="claude")
    team.git("commit", "--allow-empty", "-m", "More", cwd=folder)
    new = team.git("rev-parse", "HEAD", cwd=folder)
    again = {"assignment": worker["assignment_id"], "summary": "More", "reason": "Forgot"}
    call("task resubmit", 5, **again, expected_result=new, result=new)
    call("task resubmit", 5, **again, expected_result=old, result=old)
    assert call("task resubmit", **again, expected_result=old[:8], result=new)["result"] == new
    reach(outdated["member"], state="exited")
    call("finish", token=token(spawn(first, "reviewer", coding_agent="claude")), **finish)
    assert task(first)["stage"] == "approved"

    override = {"task": first, "summary": "In", "override": True, "reason": "By hand", "evidence": "git log"}
    assert call("task close", 5, **override, result=new, target=new)["reason_code"] == "target_mismatch"
    team.git("merge", new)
    call("task close", **override, result=new, target=new)
    assert task(first)["member_state"] == "exited"
    assert "By hand" in call("assignment show", assignment=worker["assignment_id"])["text"]


def test_failing_and_canceling_stop_the_worker_and_keep_its_files(team):
    worker = spawn(first := create())
    Path(worker["worktree"], "kept").touch()
    call("finish", token=token(worker), status="failed", summary="No access to the API.")
    mail("No access to the API.")
    reach(worker["member"], state="exited")
    second = spawn(first)
    assert "No access to the API." in until(lambda: received(team, second["member"]))[0]
    call("task cancel", task=first)
    reaches(first, state="canceled", member_state="exited")
    assert Path(worker["worktree"], "kept").exists()
