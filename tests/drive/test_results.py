"""What lands deserves it, and the report says what happened."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.drive import plans
from tests.drive.plans import (
    SUBMIT,
    advised,
    attempts,
    closes,
    drive,
    events,
    reasons,
    set_up,
    state,
    task,
    title_of,
    value,
)
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received
from tests.tui.terminal import Terminal
from tests.work import team
from tests.workspace.ideas import STRIPE_KEY

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("destination")]


def test_holds_flags_and_results_without_a_change_reach_the_report(lab, destination):
    lab.write("tests/test_a.py", "def test_one():\n    pass\ndef test_two():\n    pass\n")
    lab.write("big.txt", "".join(f"{line}\n" for line in range(300)))
    lab.write("tests/test_moved.py", "def test_three():\n    pass\n")
    lab.run("sh", "-c", "git add . && git commit -qm More")
    set_up(lab, drive='attempts = 1\nhold = ["*.lock"]\nhold_checks = false')
    nothing = task("nothing", "rostra finish --status completed --summary 'It was <b>done</b> already.' -x")
    held = task("held", f"touch uv.lock; {SUBMIT}")
    task("deletes", f"rm big.txt; sed -i 1,2d tests/test_a.py; {SUBMIT}")
    task("moves", f"mv tests/test_moved.py tests/test_b.py; {SUBMIT}")
    task("asks", "rostra task ask --question 'Which *one*?' -x")
    task("quits", "rostra finish --status failed --summary Cannot -x")
    task("behind", after=[held])
    assert reasons(drive(5)) == ["result_held", "task_parked", "worker_asking"]
    assert ["changes no file" in prompt for prompt in received(lab, "worker-1")] == [False, True]
    assert attempts(nothing) == [] and not (lab.repo / "uv.lock").exists()

    report = call("run report")
    rows = {each["number"]: each for each in report["report"]["tasks"]}
    outcomes = [rows[number]["outcome"] for number in range(1, 8)]
    assert outcomes == ["no_change", "held", "landed", "landed", "asking", "parked", "waiting"]
    assert (rows[2]["held_paths"], rows[2]["command"]) == (["uv.lock"], "rostra task edit 2 --release --execute")
    flags = [(each["reason_code"], each["paths"][0]) for each in rows[3]["flags"]]
    assert flags == [("deleted_tests", "tests/test_a.py"), ("large_deletion", "big.txt")] and not rows[4]["flags"]
    assert "test_b.py" in lab.git("show", "--name-only", "--first-parent", rows[4]["commit"])
    for words in (
        "Which *one*?",
        "rostra task answer 5 --answer TEXT --execute",
        "rostra workspace diff --assignment 2",
        "The autopilot cannot go on without you.",
        "gave up: Cannot",
        "rostra task revert 3" if destination == "local" else "rostra task show 3",
        "waits for task 2",
        "2 landed (1 flagged), 1 no change",
    ):
        assert words in report["text"]
    (asking,) = (each for each in call("brain")["autopilot"]["obstacles"] if each["reason_code"] == "worker_asking")
    assert asking["command"] == advised()["question"]["command"] and "--answer TEXT" in asking["command"]
    assert "answer" not in advised()["question"]["arguments"]
    assert [each["body"].split()[:2] for each in call("inbox")["messages"]] == [["worker-5", "asks"]]
    page = MarkdownIt().render(call("run report", format="markdown")["text"])
    assert "Which *one*?" in page and "&lt;b&gt;done" in page and "<h2>Held for you</h2>" in page

    desk = Terminal(lab, "rostra brain", size=(130, 60))
    assert "uv.lock, which `[drive] hold` covers" in rows[2]["why"]
    for words in ("7 tasks: 1 asking, 1 held, 1 parked", "Which *one*?", "Flagged: It deletes or skips tests in"):
        desk.see(words)
    desk.keys("2"), desk.see("! autopilot needs you"), desk.keys("3"), desk.see("Held for you")
    desk.keys("Tab", "Down"), desk.see("enter review"), desk.keys("Enter"), desk.see("next task"), desk.see("uv.lock")
    desk.keys(">"), desk.see("big.txt")
    desk.keys("X"), desk.see("Drop the task")
    desk.tmux("kill-server")
    desk = Terminal(lab, "rostra brain", "narrow", size=(60, 70))
    until(lambda: re.search(r"It touches uv.lock.*\n.*…", desk.screen), lambda: desk.screen)
    desk.tmux("kill-server")

    lead = team.token(team.spawn(role="lead"))
    for verb, arguments in (
        ("task edit", {"task": held, "release": True}),
        ("workspace integrate", {"assignment": held}),
    ):
        assert call(verb, None, token=lead, **arguments)["status"] == "blocked"
    assert state(held) == "submitted"
    call(advised()["held"]["verb"], **advised()["held"]["arguments"])
    closes(held)
    assert (lab.repo / "uv.lock").exists()


@pytest.mark.parametrize("destination", ["local"], indirect=True)
def test_eight_good_results_need_three_runs_of_validate_at_most(lab):
    set_up(lab, "echo run >> $LAB_DIR/runs; test ! -e $LAB_DIR/go || until test -e $LAB_DIR/in; do sleep 0.1; done")
    for name in "abcdefgh":
        task(name, f"touch {name}; until test -e $LAB_DIR/go; do sleep 0.2; done; {SUBMIT}")
    call("run drive")
    until(lambda: len(received(lab)) == 8)
    lab.write(lab.dir / "go", "")
    # The check is slow: it lasts until the last result is in.
    until(lambda: value("SELECT count(*) FROM inspections") == 8)
    lab.write(lab.dir / "in", "")
    drive()
    assert len((lab.dir / "runs").read_text().split()) <= 3 and len(lab.git("ls-files").split()) == 9


@pytest.mark.agents
@plans.FORGE_IS_LONG
def test_rejections_use_attempts_and_reviewers_that_stay_silent_are_reported(lab):
    set_up(lab, drive="attempts = 1\nidle_seconds = 1\nreview = true")
    lab.configure('[roles.reviewer]\nbackends = ["standin", "claude"]')
    reject = team.do("finish", status="failed", summary="Ugly")
    lab.model.direct = lambda turn: reject if title_of(turn).startswith("rejected") else ""
    rejected, unjudged = task("rejected"), task("unjudged")
    receipt = drive(5)
    assert (receipt["parked"], attempts()) == ([rejected, unjudged], ["rejected"])
    assert "rejected it: Ugly" in receipt["message"] and "No reviewer gave a verdict" in receipt["message"]
    assert events("assignment.integrated") == []


@plans.FORGE_IS_LONG
def test_budgets_in_minutes_stop_a_task_and_the_run(lab):
    lab.configure("")
    usual = lab.config_file.read_text()
    set_up(lab, drive="task_minutes = 0.1")
    slow = task("slow", f"test -e begun || {{ touch begun; sleep 600; }}; {SUBMIT}")
    assert "task_minutes = 0.1" in drive(5)["message"]
    assert value("SELECT state FROM members") == "exited" and attempts() == []

    def configure(budget):
        lab.write(lab.config_file, usual)
        set_up(lab, drive=budget)
        call("run reload")

    configure("task_minutes = 60")
    call("task edit", task=slow, unpark=True)
    drive()
    assert (lab.repo / "begun").exists()

    late = task("late")
    configure("run_minutes = 0.000001")
    assert (reasons(drive(5)), state(late)) == (["budget_reached"], "open")
    configure("run_usd = 5")
    assert drive(5)["reason_code"] == "unpriced_model"


@plans.FORGE_IS_LONG
def test_a_worker_is_told_the_goal_its_predecessors_the_check_and_whom_to_ask(lab):
    set_up(lab, "test -e README.md")
    first = f"[[task]]\nkey = 'a'\ntitle = 'Lay the base'\ndescription = 'LAB:run=touch base; {SUBMIT}'"
    second = f"[[task]]\ntitle = 'Build'\nafter = 'a'\ndescription = 'LAB:run=touch top; {SUBMIT}'"
    call("task import", plan=f"goal = 'A tall tower.'\n{first}\n{second}")
    drive()
    (told,) = received(lab, "worker-2")
    for words in ("A tall tower.", "Lay the base\nDone\nIt changed base.", "test -e README.md", "goes to the operator"):
        assert words in told
    assert "`lead`" not in told


@plans.FORGE_IS_LONG
def test_a_question_does_not_let_a_task_pass_its_budget(lab):
    set_up(lab, drive="task_minutes = 0.01")
    asks = task("asks", "sleep 3; rostra task ask --question 'More?' -x")
    call("spawn", role="worker", task=asks)
    until(lambda: value("SELECT count(*) FROM open_questions"))
    assert reasons(drive(5)) == ["task_parked"] and "question" not in advised()
    (row,) = call("run report")["report"]["tasks"]
    assert row["outcome"] == "parked" and "task_minutes = 0.01" in row["why"] and "More?" in row["why"]
    assert call("task answer", 5, task=asks, answer="Yes.")["reason_code"] == "budget_reached"
    assert len(received(lab)) == 1


def test_a_result_that_changes_its_check_or_deletes_the_failing_test_is_held(lab, destination):
    lab.write("check.sh", "for each in tests/*; do sh $each || exit; done\n")
    lab.write("tests/test_clean.sh", "! ls bad*\n"), lab.write("tests/test_other.sh", "")
    lab.run("sh", "-c", "git add . && git commit -qm Checks")
    set_up(lab, "sh check.sh")
    edits = task("edits", f"touch bad1; echo 'exit 0' > check.sh; {SUBMIT}")
    task("deletes", f"touch bad2; rm tests/test_clean.sh; {SUBMIT}")
    task("workflow", f"mkdir -p .github/workflows; touch .github/workflows/ci.yml; {SUBMIT}")
    task("adds", f"echo true > tests/test_new.sh; {SUBMIT}")
    assert reasons(drive(5)) == ["result_held"] * 3 and not list(lab.repo.glob("bad*"))
    held = [each["held_paths"] for each in call("run report")["report"]["tasks"]]
    assert held == [["check.sh"], ["tests/test_clean.sh"], [".github/workflows/ci.yml"], []]
    assert "check.sh, on which the checks or the workers' rules depend" in call("run report")["text"]
    seen, other = (call("task edit", task=each, release=True, execute=False)["change_id"] for each in (edits, "2"))
    assert call("task edit", 5, task=edits, release=True, expect=other)["reason_code"] == "change_differs"
    call("task edit", task=edits, release=True, expect=seen)
    closes(edits)
    if destination == "local":
        call("task revert", task=edits, then="retry")
        assert reasons(drive(5)) == ["result_held"] * 3 and not list(lab.repo.glob("bad*"))


def test_a_result_that_fails_after_the_budget_is_spent_starts_no_turn(lab):
    set_up(lab, "test ! -e bad", "run_minutes = 0.000001")
    call("spawn", role="worker", task=(bad := task("bad")))
    until(lambda: state(bad) == "submitted")
    assert reasons(drive(5)) == ["budget_reached"]
    assert [each.data["outcome"] for each in events("integration.failed")] == ["validate_failed"]
    assert (state(bad), len(received(lab))) == ("submitted", 1)


def test_a_result_with_a_key_waits_for_the_operator(lab):
    set_up(lab)
    lab.write(lab.dir / "key", STRIPE_KEY)
    one = task("one", f"cp $LAB_DIR/key .; git add key; git commit -m Key; {SUBMIT}")
    (stopped,) = drive(5)["obstacles"]
    assert stopped["reason_code"] == "inspection_stopped" and "key has a key on line 1" in stopped["message"]
    assert lab.git("ls-files") == "README.md" and attempts() == []
    assert stopped["command"] == "rostra task edit 1 --allow key --execute"
    assert call("task edit", 5, task=one, allow=["key"], expect="ch-" + "0" * 16)["reason_code"] == "change_differs"
    call("task edit", task=one, allow=["key"])
    closes(one)


def test_comments_on_a_submitted_result_reopen_its_task(lab):
    set_up(lab)
    call("spawn", role="worker", task=(one := task("one")))
    until(lambda: state(one) == "submitted")
    worker = call("task show", task=one)["task"]["member"]
    call("workspace return", target=worker, comments="one:1: Name it better.")
    until(lambda: "Name it better." in received(lab)[-1])
    assert len(events("task.reopened")) == 1


def test_a_result_with_conflict_markers_is_to_be_sent_back_and_not_let_through(lab):
    set_up(lab)
    task("one", f"echo '<<<<<<< HEAD' > a; git add a; git commit -m Merge; {SUBMIT}")
    (stopped,) = drive(5)["obstacles"]
    assert stopped["command"] == "rostra task reopen 1 --reason 'Resolve the conflict markers in a.' --execute"
