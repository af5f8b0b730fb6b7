"""The autopilot with `land = "pr"`. The test plays the forge's CI and the reviewer."""

import pytest

from tests.drive import plans
from tests.drive.plans import SUBMIT, attempts, obstacle, stands, state, task, value
from tests.forge.work import clone, push_as_colleague, remote_tip
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["gitea", pytest.param("github", marks=pytest.mark.long)])
def test_six_tasks_land_through_pull_requests(request, lab, kind):
    site = request.getfixturevalue(kind)
    plans.set_up(lab, "test -e ahead && ! grep -qs '^<<<<' shared", drive='land = "pr"\nmerge = true')
    local = lab.git("rev-parse", "main")
    push_as_colleague(lab, "main", {"ahead": ""})
    site.protect_main("tests", strict=True)
    # These two write the same file, so the later one is sent back with a conflict.
    share = "if test -e {0}; then rostra workspace sync -x; echo both > shared; else echo {0} | tee {0} > shared; fi; "
    a, b = (task(name, share.format(name) + SUBMIT) for name in "ab")
    c = task("c", after=[a, b])
    d = task("d", f"cat shared c > d; {SUBMIT}", after=[c])
    task("e", f"cp d e; {SUBMIT}", after=[d])
    issue = site.add_issue("Write f", f"LAB:run=echo f > f; {SUBMIT}", "agent")
    call("task import", label="agent")
    checks = call("run drive")["preflight"]
    assert any(each["check"] == "forge" and "autopilot merges" in each["message"] for each in checks)
    judged, failed = set(), []

    def play_ci():
        pulls = site.list_pulls()
        # Nothing is merged before both rivals have their pull request.
        for pull in pulls if len(pulls) >= 3 else ():
            if pull["state"] == "open" and pull["head"] not in judged:
                judged.add(pull["head"])
                red = pull["title"].startswith("c ") and not failed
                failed.extend([pull["head"]] * red)
                site.set_check(pull["head"], "tests", not red, "Say it twice.")
        return value("SELECT state FROM drives") == "done"

    until(play_ci, lambda: (stands(), call("pr list")), seconds=500, pause=0.7)
    assert [each["state"] for each in site.list_pulls()] == ["merged"] * 6 and not site.is_issue_open(issue)
    fresh = clone(lab)
    assert lab.git("show", "main:e", cwd=fresh) == "both\nc\nc" and attempts() == []
    trailers = lab.git("log", "--no-merges", "--format=%(trailers:key=Rostra-Task,valueonly)", cwd=fresh).split()
    assert set(trailers) == {each["id"] for each in call("task list")["tasks"]}
    assert sum("> tests\n> Say it twice." in prompt for prompt in received(lab)) == 1
    assert lab.git("rev-parse", "main") == local and "behind origin/main" in plans.drive()["message"]
    assert [each["outcome"] for each in call("run report")["report"]["tasks"]] == ["landed"] * 6


def test_it_pushes_only_checked_results_and_merges_only_if_told(lab, github):
    plans.set_up(lab, "test ! -e broken", drive='land = "pr"\nhold = ["secret"]')
    first = task(
        "a", f"if test -e broken; then rm broken; elif test -e a; then touch secret; else touch a broken; fi; {SUBMIT}"
    )
    second = task("b", after=[first])
    call("run drive")
    assert "pr merge" in obstacle("pull_request_ready")["command"]
    (pull,) = github.list_pulls()
    assert attempts() == ["validate_failed"] and "broken" not in github.git("ls-tree", "--name-only", pull["head"])

    github.comment(pull["number"], "reviewer", "One more file.")
    obstacle("result_held")
    assert [each["status"] for each in call("receipts")["receipts"] if each["verb"] == "pr forward"] == ["ok"]
    assert remote_tip(lab, pull["branch"]) == pull["head"]
    call("task edit", task=first, release=True)
    until(lambda: remote_tip(lab, pull["branch"]) != pull["head"], stands)
    obstacle("pull_request_ready")
    assert (state(first), state(second), github.pull(pull["number"])["state"]) == ("submitted", "open", "open")
    github.merge_by_hand(pull["number"])
    plans.closes(first)
    until(lambda: len(github.list_pulls()) == 2, stands)
    assert github.git("rev-parse", github.list_pulls()[1]["head"] + "~") == remote_tip(lab, "main")
