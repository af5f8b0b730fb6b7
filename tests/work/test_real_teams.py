"""Whole team runs with the real agents, judged by git and by what the model received."""

import os
from pathlib import Path

import pytest

from rostra.engine.context import Context
from tests.conftest import each_agent
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.work.team import create, do, reaches, ready, spawn, task, tool

HAND_IN = do("workspace_commit", message="Work") + do("finish", status="completed", summary="Done.")


def results(lab, marker):
    """What the tools answered in the latest turn whose prompt held the marker."""
    rows = [row for row in lab.model.requests("tool_result") if marker in row["text"]]
    return rows[-1]["results"] if rows else []


@each_agent(long=["opencode"])
def test_a_task_is_done_rejected_after_a_restart_done_again_and_landed(lab, backend):
    description = f'Keep "quotes", $HOME and `ticks`.\nLAB:run=echo first > work.txt\n{HAND_IN}'
    first = create("Write the file", description=description)
    create("Use the file", after=[first])
    worker = spawn(first, coding_agent=backend)
    until(lambda: task(first)["state"] == "submitted", lambda: results(lab, "Write the file"))
    assert lab.model.prompts(f"Write the file\n\n{description.strip()}")

    def write(mark):
        return f"{mark}\nLAB:run=echo bad > bad.txt\nLAB:insist\n" + tool("whoami")

    # This scripts the reviewer. With `task edit`, the result would go back to its worker.
    with Context() as ctx:
        ctx.begin_executing()
        ctx.store.change("UPDATE tasks SET description = ? WHERE id = ?", write("before"), first)
    reviewer = spawn(first, "reviewer", coding_agent=backend)
    until(lambda: len(results(lab, "before\nLAB")) == 2, lambda: lab.screen(reviewer["pane_id"]))
    assert Path(reviewer["worktree"], "work.txt").read_text() == "first\n"
    free(reviewer["member"])
    free(worker["member"])

    stopped = call("stop", force=True)
    assert sorted(stopped["stopped"]) == [reviewer["member"], worker["member"]]
    assert call("task create", 5, title="Late")["reason_code"] == "run_stopped"
    call("run recover", run=stopped["run_id"], reason="Go on")
    assert task(first)["state"] == "submitted"
    assert "Write the file" in str(call("logs", target=worker["member"]))

    call("resume", target=reviewer["member"])
    fix = f"Say second.\nLAB:run=echo second >> work.txt\n{HAND_IN}"
    hand(reviewer["member"], write("after") + do("finish", status="failed", summary=fix), wait=0)
    until(lambda: lab.model.prompts("was sent back to you by reviewer-1"), lambda: call("task show", task=first))
    reaches(first, state="submitted", assignment_id=worker["assignment_id"], member_id=worker["member_id"])
    assert "reviewer" in results(lab, "after\nLAB")[1]
    assert not any("bad.txt" in files for _, _, files in os.walk(lab.dir))
    sent_back = next(row for row in lab.model.requests("prompt") if "was sent back" in row["text"])
    assert "You are worker-1" in str(sent_back["earlier"])

    assert call("task close", 5, task=first, summary="In")["reason_code"] == "integration_required"
    call("workspace integrate", assignment=worker["assignment_id"])
    assert (lab.repo / "work.txt").read_text() == "first\nsecond\n"
    assert ready() == []
    call("task close", task=first, summary="In")
    assert ready() == [2]
    reach(worker["member"], state="exited")
    reach(reviewer["member"], state="exited")


@pytest.mark.agents
def test_a_lead_takes_two_conflicting_tasks_to_closed_through_its_own_tools(lab):
    goal = ""
    for number, backend in enumerate(("codex", "opencode"), 1):
        goal += do("task_create", title=backend, description=f"LAB:run=echo {backend} > README.md\n{HAND_IN}")
        goal += do("spawn", role="worker", task=str(number), coding_agent=backend)
    # The workers are told the goal too, so it cannot hold the lead's script.
    lab.model.direct = lambda turn: goal if "Your goal:\nthe goal" in turn.prompt else None
    assert call("run start", lead=True, prompt="the goal")["lead"] == "lead"
    until(lambda: len(results(lab, "Your goal")) == 4, lambda: results(lab, "Your goal"), seconds=180)
    assert all("member_spawned" in each for each in results(lab, "Your goal")[1::2]), results(lab, "Your goal")
    reaches("1", state="submitted")
    reaches("2", state="submitted")
    until(lambda: lab.model.prompts("you have new mail"))
    one, two = task("1")["assignment_id"], task("2")["assignment_id"]

    def lead(mark, *steps):
        hand("lead", f"{mark}\n{''.join(steps)}", wait=0)
        until(lambda: len(results(lab, mark)) == len(steps), lambda: results(lab, mark))
        return results(lab, mark)

    landing = [do("workspace_integrate", assignment=one), do("task_close", task="1", summary="In")]
    inbox, *_ = lead("round one", tool("inbox"), *landing)
    assert "worker-1 finished task 1" in inbox and "worker-2 finished task 2" in inbox

    tip = lab.git("rev-parse", "main")
    refused = lab.rostra("workspace", "integrate", "--assignment", two, "-x", code=5)
    assert "README.md" in refused["message"]
    assert (lab.git("rev-parse", "main"), lab.git("status", "--porcelain")) == (tip, "")

    fix = f"{do('workspace_sync')}LAB:run=echo both > README.md\n{HAND_IN}"
    lead("round two", do("task_reopen", task="2", reason=fix))
    reaches("2", state="submitted")
    lead("round three", do("workspace_integrate", assignment=two), do("task_close", task="2", summary="In"))
    assert [each["state"] for each in call("task list")["tasks"]] == ["closed", "closed"]
    assert (lab.repo / "README.md").read_text() == "both\n"
