"""A night can have a branch of its own, which follows the target and lands as one change."""

from datetime import datetime, timedelta

import pytest

from rostra.engine.context import Context
from rostra.engine.work.run.drives import DRIVES
from tests.drive import plans
from tests.drive.plans import (
    AWAIT,
    SUBMIT,
    closes,
    drive,
    obstacle,
    report,
    set_up,
    stalls,
    task,
    value,
)
from tests.lab.fleet import call
from tests.lab.lab import until

pytestmark = pytest.mark.slow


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
    # After a long wait for a result, the branch would be judged again only when the supervisor has gone.
    with Context() as ctx:
        ctx.store.change("UPDATE worktrees SET verdict = 'removable', judge_at = 1e12 WHERE name = 'night'")
    (lab.dir / "go").touch()
    closes(second)
    until(lambda: value("SELECT state FROM drives") == "done")
    assert lab.git("rev-parse", "main") == tip and "Results land on night, for main." in report()[0]
    assert [each["path"] for each in call("workspace diff", target="night")["files"]] == ["first", "second"]
    assert "`rostra workspace integrate night -x`" in report()[0]
    assert "`rostra workspace integrate night -x`" in call("run report", format="markdown")["text"]
    until(lambda: "night" in plans.advised(), plans.advised)
    with Context() as ctx:
        in_use = """verdict = 'in_use', judge_at = 1e12, touched = '["first"]'"""
        ctx.store.change(f"UPDATE worktrees SET {in_use} WHERE name = 'night'")
    assert "night" in plans.advised()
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
