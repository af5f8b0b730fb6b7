"""What the operator tells a worker counts, even if the worker has submitted already."""

import pytest

from tests.drive.plans import SUBMIT, attempts, closes, obstacle, set_up, state, task, value
from tests.lab.fleet import call, reach, row
from tests.lab.lab import until
from tests.lab.standin import received

pytestmark = pytest.mark.slow
AWAIT = "touch $LAB_DIR/{0}-began; until test -e $LAB_DIR/{0}; do sleep 0.1; done"


def began(lab, name):
    until((lab.dir / f"{name}-began").exists)


def list_landed(lab):
    return lab.git("log", "--format=", "--name-only", "main").split()[:-1]


def test_a_correction_that_is_queued_before_the_submission_lands_with_it(lab):
    set_up(lab)
    one = task("one", f"{AWAIT.format('go')}; touch wrong; {SUBMIT}")
    call("run drive")
    began(lab, "go")
    call("handoff", target="worker-1", prompt=f"Stop. LAB:run=sleep 4; git mv wrong right; {SUBMIT} #")
    (lab.dir / "go").touch()
    closes(one)
    assert (sorted(lab.git("ls-files").split()), attempts()) == (["README.md", "right"], [])
    assert value("SELECT count(*) FROM integrations WHERE outcome = 'integrated'") == 1


def test_a_correction_during_the_check_stops_the_landing_though_the_worker_forgets_to_submit(lab):
    set_up(lab, f"test ! -e wrong || {{ {AWAIT.format('checked')}; }}", workspace="[sandbox]\nenabled = false")
    one = task("one", f"test -e right || touch wrong; {SUBMIT}")
    call("run drive")
    began(lab, "checked")
    call(
        "handoff",
        target="worker-1",
        prompt="LAB:run=git mv wrong right; git commit -m Rename; touch $LAB_DIR/checked #",
    )
    closes(one)
    assert (sorted(lab.git("ls-files").split()), attempts()) == (["README.md", "right"], [])
    assert "changed since you submitted" in received(lab)[-1]


def test_a_result_is_not_landed_or_done_again_after_a_prompt_to_stop(lab):
    set_up(lab)
    give_up = "rostra finish --status failed --summary 'I was told to stop.' -x"
    one = task("one", f"test ! -e stop || {{ {give_up}; exit; }}; {AWAIT.format('go')}; touch wrong; {SUBMIT}")
    call("run drive")
    began(lab, "go")
    lab.write(".git/info/exclude", "stop")
    call("handoff", target="worker-1", prompt="Do not land this. LAB:run=touch stop #")
    (lab.dir / "go").touch()
    assert "gave up after your prompt: I was told to stop." in obstacle("task_parked")["message"]
    assert (state(one), attempts(), list_landed(lab), value("SELECT count(*) FROM members")) == ("open", [], [], 1)
    call("task edit", task=one, unpark=True)
    until(lambda: value("SELECT count(*) FROM members") == 2)


def test_a_worker_that_does_nothing_after_a_prompt_is_not_told_to_go_on(lab):
    set_up(lab, drive="idle_seconds = 1")
    task("one", f"test ! -e wrong || exit; {AWAIT.format('go')}; touch wrong; {SUBMIT}")
    call("run drive")
    began(lab, "go")
    call("handoff", target="worker-1", prompt="Do not land this.")
    (lab.dir / "go").touch()
    assert "did not submit again after your prompt" in obstacle("task_parked")["message"]
    assert (attempts(), list_landed(lab), len(received(lab))) == ([], [], 3)


def test_a_prompt_for_a_worker_that_has_ended_holds_its_result_and_says_so(lab):
    set_up(lab)
    one = task("one", f"touch one; {SUBMIT}; {AWAIT.format('go')}")
    call("run drive")
    began(lab, "go")
    queued = call("handoff", target="worker-1", prompt="Do not land this.")
    call("member stop", target="worker-1", force=True)
    assert "resume" in obstacle("prompt_waiting")["command"] and state(one) == "submitted"
    call("inbox cancel", id=queued["item_id"])
    closes(one)


def test_an_edit_reaches_the_worker_and_takes_back_its_result(lab):
    set_up(lab)
    one = task("one", "")
    call("spawn", role="worker", task=one)
    reach("worker-1", state="idle")
    assert "worker-1 is told" in call("task edit", task=one, description=f"LAB:run=touch a; {SUBMIT} #")["message"]
    until(lambda: state(one) == "submitted")
    assert call("task edit", task=one, description="Call it b.")["state"] == "in_progress"
    until(lambda: "Call it b." in received(lab)[-1])
    call("task edit", task=one, title="one", priority=3)
    assert row("worker-1")["queued"] == 0 and len(received(lab)) == 3
    call("member stop", target="worker-1")
    assert "worker-1 has ended" in call("task edit", task=one, description="Call it c.")["message"]
