"""The real agents, as they behave when a model asks, waits, stays silent or meets an outage or a limit."""

import time

import pytest

from tests.conftest import each_agent
from tests.drive.plans import (
    FINISH,
    advised,
    attempts,
    closes,
    drive,
    is_review,
    obstacle,
    stands,
    state,
    title_of,
    value,
)
from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.reliability.night_model import CALL_TOKENS
from tests.reliability.night_tally import count_tokens, is_server
from tests.work.team import create, do, mail

pytestmark = pytest.mark.agents
APPROVE = do("finish", status="completed", summary="Good.")


def set_up(lab, *backends, drive="", concurrent=8):
    lab.configure(f'[workspace]\nvalidate = "true"\n[roles.worker]\nbackends = {list(backends)}')
    lab.configure(f"[limits]\nconcurrent = {concurrent}\n[drive]\nattempts = 1\nidle_seconds = 2\n{drive}")


def work(name):
    return f"LAB:run=echo done > {name}\n{FINISH}"


@each_agent(long=["codex", "opencode"])
def test_an_outage_uses_no_attempt_and_nothing_new_starts_until_it_ends(lab, backend):
    set_up(lab, backend)
    down = [True]
    lab.model.direct = lambda turn: "LAB:fail=529" if down else work(title_of(turn))
    first = create("first")
    call("run drive")
    assert backend in obstacle("provider_error")["message"]
    second, failed = create("second"), len(lab.model.prompts())
    until(lambda: len(lab.model.prompts()) > failed + 1, stands)
    assert state(second) == "open"
    down.clear()
    closes(first)
    closes(second)
    assert attempts() == []


def test_claude_code_may_wait_for_its_background_tests(lab):
    set_up(lab, "claude")
    tests = f"LAB:background=until test -e {lab.dir}/go; do sleep 0.2; done"
    lab.model.direct = lambda turn: work("one") if (lab.dir / "go").exists() else tests
    one = create("one")
    call("run drive")
    until(lambda: lab.model.requests("tool_result"))
    until(lambda: value("SELECT max(state_since, progress_at) FROM members WHERE state = 'idle'") or 0, stands)
    until(lambda: time.time() - value("SELECT max(state_since, progress_at) FROM members") > 6)
    assert (len(lab.model.prompts()), call("brain")["autopilot"]["state"]) == (1, "driving")
    lab.write(lab.dir / "go", "")
    closes(one)
    assert attempts() == [] and not lab.model.prompts("is not finished")


@each_agent(long=["opencode", "codex"])
def test_a_question_is_shown_holds_no_slot_and_is_answered_and_no_server_or_token_is_left_over(lab, backend):
    set_up(lab, backend, concurrent=1)
    lab.configure("""[notify]\non = ["waiting"]\ncommand = 'echo "$ROSTRA_NOTIFY_TEXT" >> $LAB_DIR/told'""")
    asks = {"tool": do("task_ask", question="Tabs or spaces?"), "text": "LAB:say=Which port shall I use?"}
    serve = "LAB:run=nohup sleep 7777 >/dev/null 2>&1 &\n"
    lab.model.direct = lambda turn: (
        serve + work(title_of(turn)) if "answers your" in turn.prompt else asks[title_of(turn)]
    )
    tool, text = create("tool"), create("text")
    receipt = drive(5, wait=200)
    assert [each["message"] for each in receipt["obstacles"]] == [
        "worker-1 asks about task 1: Tabs or spaces?",
        "worker-2 asks about task 2: Which port shall I use?",
    ]
    shown = [each["evidence"] for each in call("brain")["advice"] if each["rule"] == "question"]
    assert shown == ["Tabs or spaces?", "Which port shall I use?"] and mail("Tabs or spaces?")
    until(lambda: (lab.dir / "told").exists() and "worker-1 has a question" in (lab.dir / "told").read_text())

    call("task answer", task=tool, answer="Spaces.")
    call("task answer", task=text, answer="Any port.")
    drive()
    assert lab.model.prompts("\n\nSpaces.\n") and attempts() == [] and "question" not in advised()
    assert "A: Spaces." in call("task show", task=tool)["text"]

    assert not any(map(is_server, lab.processes()))
    served = count_tokens(lab)
    for row in call("run report")["report"]["tasks"]:
        # A member that is stopped in the middle of a call never records it.
        assert served[row["number"]] - row["tokens"] in (0, CALL_TOKENS) and row["usd"] > 0


@pytest.mark.parametrize("backend", ["claude", pytest.param("codex", marks=pytest.mark.long)])
def test_a_worker_continues_at_the_reset_of_its_limit(lab, backend):
    set_up(lab, backend)
    reset = []

    def direct(turn):
        reset.append(reset[0] if reset else int(time.time()) + 10)
        return f"LAB:limit={reset[0]}" if time.time() < reset[0] else work("one")

    lab.model.direct = direct
    one = create("one")
    call("run drive")
    closes(one)
    assert attempts() == [] and value("SELECT count(*) FROM members") == 1


def test_a_limited_task_moves_with_its_worktree_and_a_summary(lab):
    set_up(lab, "codex", "claude", drive="switch_backend = true")

    def direct(turn):
        if turn.backend == "claude":
            return work("second-half")
        return "LAB:limit" if turn.results else "LAB:run=echo begun > first-half"

    lab.model.direct = direct
    create("one")
    drive()
    assert lab.git("ls-files").split() == ["README.md", "first-half", "second-half"] and attempts() == []
    (told,) = lab.model.prompts("You have its worktree")
    assert "reached its usage limit" in told and "echo begun > first-half" in told
    call("workspace clean")
    assert len(lab.git("worktree", "list").splitlines()) == 1


def test_a_silent_reviewer_is_reminded_then_replaced_and_reviews_run_on_another_backend(lab):
    set_up(lab, "codex", drive="review = true")
    lab.write(lab.config_file, lab.config_file.read_text().replace("attempts = 1", "attempts = 2"))
    lab.configure('[roles.reviewer]\nbackends = ["codex", "claude"]')

    def direct(turn):
        if not is_review(turn):
            return work("one")
        return APPROVE if "reviewer-1-2" in "".join(turn.prompts) else "LAB:say=Looks fine to me."

    lab.model.direct = direct
    one = create("one")
    drive(wait=200)
    assert len(lab.model.prompts("gave no verdict")) == 1 and attempts() == []
    assert [row["backend"] for row in lab.model.requests("prompt") if "Review the result" in row["text"]] == [
        "claude"
    ] * 2
    assert "Looks fine to me." in call("task show", task=one)["text"]


def test_a_lead_is_told_once_that_its_worker_went_idle(lab):
    set_up(lab, "claude")
    one = create("one", description="LAB:say=I will stop here.")
    lab.model.direct = lambda turn: do("spawn", role="worker", task=one) if "Your goal" in turn.prompt else None
    call("run start", lead=True, prompt="Finish it.")
    until(lambda: lab.model.prompts("you have new mail"), stands)
    told = value("SELECT group_concat(text) FROM mail WHERE recipient_id = ?", reach("lead")["id"])
    assert told.count("worker-1 went idle without finishing task 1") == 1 and "I will stop here." in told
    assert "It goes to the lead" in lab.model.prompts("Task 1 (")[0]
