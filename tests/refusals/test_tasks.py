"""Runs, tasks and assignments."""

from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.drive import waiting
from rostra.engine.work.assignment import assignments
from rostra.engine.work.run import drives
from rostra.engine.work.task import tasks
from tests.lab.fleet import call, free
from tests.lab.standin import use_standin
from tests.refusals.asserting import raises, refuse
from tests.work import team as crew


def test_a_wrong_name_or_plan_adds_no_task(lab, unsupervised):
    use_standin(lab)
    first = crew.create("First")
    second = crew.create("Second", after=[first])
    refuse("task_not_found", "no task `9`", "task create", title="Third", after=["9"])
    refuse("project_not_found", "no project `shop`", "task create", title="Third", project="shop")
    refuse("invalid_plan", "", "task import", plan="[[task]]\ntitle = 3")
    refuse("assignment_not_found", "as-1", "assignment show", assignment="as-1")
    refuse("revision_changed", "from the start", "task show", task=first, revision="0" * 16)
    refuse("no_one_to_answer", "task edit", "task answer", task=first, answer="Yes")
    refuse("not_assignee", "assignment", "task ask", question="Which?")
    refuse("role_not_found", "no role `cook`", "spawn", role="cook", task=first, coding_agent="standin")
    refuse("task_blocked", "waits for task 1", "spawn", role="worker", task=second, coding_agent="standin")
    refuse("place_not_found", "`far`", "spawn", role="worker", task=first, coding_agent="standin", on="far")
    refuse("night_not_found", "", "run report", night=7)
    refuse("already_attached", "`repo`", "project attach", path=str(lab.repo), alias="shop")
    assert len(call("task list")["tasks"]) == 2 and call("member list")["members"] == []


def test_results_have_nowhere_to_land_from_a_detached_commit(lab, unsupervised):
    use_standin(lab), lab.git("switch", "-q", "--detach")
    refuse("no_target_branch", "git switch", "spawn", role="worker", task=crew.create(), coding_agent="standin")


def test_a_change_to_what_was_read_earlier_is_refused(team):
    worker = team.worker("one", {"a": "1\n"})
    earlier = worker.assignment
    worker.submit()
    with raises("assignment_changed", "meanwhile"):
        assignments.update(team.ctx, earlier, "closed", state="closed")
    assert worker.assignment.state == "submitted"
    task = tasks.get(team.ctx, crew.create())
    call("task cancel", task=task.id, reason="Not needed")
    with raises("task_changed", ""):
        tasks.change_state(team.ctx, task, "in_progress", "claimed")
    assert crew.task(task.id)["state"] == "canceled"


def test_waiting_for_an_autopilot_that_is_off(team):
    drive = drives.Drive(run_id=team.run.id, project=team.ctx.project, socket="", state="off", since=0, started_at=0)
    drives.turn_on(team.ctx, drive)
    with Context() as ctx, raises("drive_off", "turned off"):
        waiting.wait_until_done(ctx, team.run.id, 5)


@pytest.mark.slow
def test_each_wrong_step_of_a_task(lab):
    use_standin(lab)
    worker = crew.spawn(task := crew.create())
    token, folder, work = crew.token(worker), Path(worker["worktree"]), worker["assignment_id"]
    again = {"assignment": work, "summary": "More", "reason": "A typo"}
    free(worker["member_id"])
    refuse("already_in_run", "keeps its role", "member adopt", target=worker["member_id"], role="lead")
    refuse("invalid_report", "not JSON", "task recover", assignment=work, reason="Gone", report="{")
    refuse("wrong_assignment_state", "not submitted", "task resubmit", expected_result="HEAD", result="HEAD", **again)
    (folder / "work.txt").write_text("done\n")
    refuse("worktree_dirty", "work.txt", "finish", token=token, status="completed", summary="Done.")
    assert crew.task(task)["state"] == "in_progress"

    crew.submit(worker)
    result = lab.git("rev-parse", "HEAD", cwd=folder)
    refuse("commit_not_found", "nothing", "task resubmit", expected_result="nothing", result=result, **again)
    refuse("result_mismatch", result, "task resubmit", expected_result="main", result=result, **again)
    refuse("result_not_tip", result, "task resubmit", expected_result=result, result="main", **again)
    refuse("result_not_descendant", "later commit", "task resubmit", expected_result=result, result=result, **again)
    refuse("not_held", "touches nothing", "task edit", task=task, release=True)
    refuse("not_stopped", "work.txt", "task edit", task=task, allow=["work.txt"])
    refuse("invalid_comments", "Line 1", "task reopen", task=task, reason="No", comments="just words")
    lab.git("branch", "other")
    refuse("task_target", "its run's target", "workspace integrate", assignment=work, onto="other")
    refuse("task_result", "--commit and --clean", "workspace integrate", assignment=work, clean=True)
    assert crew.task(task)["state"] == "submitted" and not (lab.repo / "work.txt").exists()

    call("workspace integrate", assignment=work, no_validate=True)
    refuse("already_finished", "has landed", "finish", token=token, status="completed", summary="Again.")
    call("task close", task=task, summary="Landed")
    lab.git("reset", "-q", "--hard", "other")
    refuse("nothing_to_revert", "", "task revert", task=task, reason="Wrong", no_validate=True)


@pytest.mark.slow
def test_a_member_stays_within_its_run(lab, monkeypatch):
    use_standin(lab)
    other = lab.make_repo(lab.dir / "other")
    lab.configure('[roles.lead]\ncapabilities = ["project:attach", "send:*"]')
    call("member create", name="far", coding_agent="standin", dir=str(other))
    token = crew.token({"member_id": call("run start", lead=True, coding_agent="standin")["member_id"]})
    refuse("untrusted_root", "trusted_roots", "project attach", token=token, path=str(other))
    refuse("other_run", "not in your run", "send", token=token, target="far", message="Hello")
    assert len(call("project list")["projects"]) == 1
