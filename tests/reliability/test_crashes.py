"""The crash matrix. Each test kills one verb at each of its effects; `integrate` is in tests/workspace."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import guard, proof
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import members, state_rules
from tests.backends.claude.logins import make_login
from tests.lab import crashes
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.reliability.wreck import Wreck, happened, rows
from tests.work import team

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(crashes.FORK_WARNING)]


@pytest.fixture
def wreck(lab, monkeypatch):
    use_standin(lab)
    lab.configure("[limits]\nspawns_per_minute = 200")
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    monkeypatch.setattr(proof, "QUIET_SECONDS", 0)
    monkeypatch.setattr(state_rules, "_is_settling", lambda member, sight: False)
    return Wreck(lab)


def at_work(wreck, task):
    """A worker with one commit, and one file that is not committed."""
    worker = team.spawn(task)
    wreck.supervise()
    folder = Path(worker["worktree"])
    wreck.lab.run("sh", "-c", "echo done > done; git add done; git commit -qm Work; echo half > half", cwd=folder)
    return worker | {"tip": wreck.lab.git("rev-parse", worker["branch"])}


def has_its_work(wreck, worker):
    half = Path(worker["worktree"], "half").read_text()
    return (wreck.lab.git("rev-parse", worker["branch"]), half) == (worker["tip"], "half\n")


@pytest.mark.parametrize("supervisor_first", [True, False])
def test_handoff(wreck, lab, supervisor_first):
    pane = call("member create", name="ada", coding_agent="standin")["pane_id"]
    arrived, endings = [], set()
    while again := wreck.kill("handoff", target="ada", prompt=(prompt := f"prompt {len(wreck.matrix.positions)}.")):
        if not supervisor_first:
            again()
        receipt = wreck.recover(again)
        assert len(rows("SELECT 1 FROM items")) == len(wreck.matrix.positions) and not receipt["prompt_delivered"]
        if receipt["delivery_state"] == "submitted_exact_tab":
            endings.add("submitted")
            arrived.append(prompt)
        else:
            assert receipt["reason_code"] == "delivery_unknown"
            # As a person would: see what is there. The echo of a key shows that all before it was read.
            lab.type(pane, "?")
            lab.see(pane, "?")
            ending = "delivered" if prompt in received(lab) else "drafted" if prompt in lab.screen(pane) else "untyped"
            endings.add(ending)
            arrived += [prompt] * (ending == "delivered")
            lab.keys(pane, "C-u")
            until(lambda: "?" not in lab.screen(pane))
            call("inbox resolve", id=receipt["item_id"], **{"as": ending if ending == "delivered" else "not-delivered"})
            wreck.supervise()
    until(lambda: prompt in received(lab))
    assert received(lab) == [*arrived, prompt]
    assert endings == {"submitted", "untyped", "drafted", "delivered"} and len(wreck.matrix.positions) >= 7


def test_spawn(wreck, lab):
    started = []
    while again := wreck.kill("spawn", role="worker", task=(task := team.create()), coding_agent="standin"):
        receipt = wreck.recover(again)
        assert receipt["reason_code"] == "member_spawned"
        mine = "SELECT a.id, m.id, pane_id FROM members m JOIN assignments a ON member_id = m.id WHERE m.state = 'idle'"
        assert rows(mine) == [(receipt["assignment_id"], receipt["member_id"], receipt["pane_id"])]
        assert lab.git("branch", "--show-current", cwd=receipt["worktree"]) == receipt["branch"]
        started.append(receipt["member"])
        until(lambda: len(received(lab)) >= len(started))
        assert len(received(lab)) == len(started) and task in received(lab, receipt["member"])[0]
        call("member stop", target=receipt["member_id"])
    assert len(started) >= 12 and wreck.matrix.reached("Git.attempt", "os.replace", "Tmux.open_window")


@pytest.mark.parametrize("status", ["completed", "failed"])
def test_finish(wreck, lab, status):
    completed = status == "completed"
    while True:
        worker = at_work(wreck, task := team.create())
        if completed:
            Path(worker["worktree"], "half").unlink()
        if not (again := wreck.kill("finish", token=team.token(worker), status=status, summary=f"Of {task}.")):
            break
        # A worker that has given up is stopped, and its token ends with it, so it must be quicker than the supervisor.
        receipt = wreck.recover(again) if completed else again()
        assert (receipt["status"], receipt["reason_code"]) == ("ok", "task_submitted" if completed else "task_failed")
        assert team.task(task)["state"] == ("submitted" if completed else "open")
        assert len(rows("SELECT 1 FROM mail WHERE text LIKE ?", f"%Of {task}.")) == 1
        assert receipt["result"] == worker["tip"] if completed else has_its_work(wreck, worker)
        call("member stop", target=worker["member_id"])
    assert len(wreck.matrix.positions) >= 3


def test_task_recover(wreck):
    task = team.create()
    while True:
        worker = at_work(wreck, task)
        team.process(worker).kill()
        until(lambda: wreck.supervise() or not rows("SELECT 1 FROM members WHERE state = 'idle'"))
        if not (again := wreck.kill("task recover", assignment=worker["assignment_id"], reason="It died.")):
            break
        assert wreck.recover(again)["reason_code"] == "assignment_recovered"
        assert team.task(task)["state"] == "open" and has_its_work(wreck, worker)
        assert happened("assignment.recovered") == len(wreck.matrix.positions)
    assert len(wreck.matrix.positions) >= 3


def test_run_recover(wreck):
    worker = at_work(wreck, team.create())
    while again := call("stop") and wreck.kill("run recover", run=worker["run_id"], reason="A reboot."):
        receipt = wreck.recover(again)
        assert [each["assignment_id"] for each in receipt["interrupted"]] == [worker["assignment_id"]]
        assert rows("SELECT state, leased FROM runs JOIN run_projects ON run_id = id") == [("active", 1)]
        assert happened("run.recovered") == len(wreck.matrix.positions) and has_its_work(wreck, worker)
    assert len(wreck.matrix.positions) >= 3


def test_stop(wreck):
    workers = [at_work(wreck, team.create()) for _ in range(2)]
    while again := wreck.kill("stop"):
        assert wreck.recover(again)["state"] == "stopped" and not wreck.agents()
        assert rows("SELECT state, leased FROM runs JOIN run_projects ON run_id = id") == [("stopped", 0)]
        assert rows("SELECT DISTINCT state, reason FROM members") == [("exited", "stopped")]
        assert happened("run.stopped") == len(wreck.matrix.positions)
        call("run recover", run=workers[0]["run_id"], reason="Once more.")
        for worker in workers:
            assert has_its_work(wreck, worker)
            call("resume", target=worker["member_id"], blank=True)
    assert len(wreck.matrix.positions) >= 9 and wreck.matrix.reached("Process.send")


def test_auth_rotate(wreck, lab):
    for label in ("one", "two"):
        make_login(lab, lab.dir / label, label)
        call("auth save", label=label, coding_agent="claude", home=str(lab.dir / label))
    endings = []
    while again := call("auth use", label="one") and wreck.kill("auth rotate"):
        receipt = wreck.recover(again)
        # It is not run anew once it has begun: with two accounts, a second rotation would lead back to the first.
        endings.append((receipt["reason_code"], *rows("SELECT label FROM account_choices")[0]))
    assert endings[0] == ("rotated_to_healthiest", "two") and len(endings) >= 3
    assert set(endings[1:]) == {("operation_interrupted", "one"), ("operation_interrupted", "two")}


def test_a_first_prompt_is_not_called_submitted_if_its_agent_never_started(wreck, lab, monkeypatch):
    """It waits for a resume. The agent is never reached, so any program will do."""
    lab.write(lab.dir / "bin/claude", "#!/bin/sh\n").chmod(0o700)
    monkeypatch.setenv("PATH", f"{lab.dir / 'bin'}:{lab.env['PATH']}")
    while not wreck.matrix.reached("Tmux.open_window"):
        assert wreck.kill("member create", name="ada", coding_agent="claude", prompt="Begin.")
    wreck.supervise()
    assert rows("SELECT state FROM members") == [("lost",)]
    assert rows("SELECT delivery_state, stage FROM items") == [("queued_not_sent", "waiting")]
    assert not [path for path in wreck.private.rglob("*") if path.is_file() and b"LAB_KEY" in path.read_bytes()]


def test_a_launcher_that_comes_between_two_looks_keeps_its_member(wreck):
    made = call("member create", name="ada", coding_agent="standin")
    with Context() as ctx:
        as_intended = replace(members.get(ctx.store, made["member_id"]), pane_id=None, pid=None, state="starting")
        assert state_rules.changes_without_agent(ctx, as_intended, {}) == {}


def test_a_failure_to_settle_does_not_free_the_operation_id(wreck, lab, monkeypatch):
    def unavailable(*_, **__):
        raise Unavailable("tmux_timeout", "tmux did not answer.")

    call("member create", name="ada", coding_agent="standin")
    while not wreck.matrix.reached("mark_typing"):
        again = wreck.kill("handoff", target="ada", prompt="Once.")
    with monkeypatch.context() as patch:
        patch.setattr(guard, "advance_queue", unavailable)
        assert again()["reason_code"] == "tmux_timeout"
    assert again()["delivery_state"] == "submitted_exact_tab"
    assert len(rows("SELECT 1 FROM items")) == 1


def test_an_agent_that_is_newer_than_a_restored_store_is_found(wreck, lab):
    team.create("Kept")
    store, backup = wreck.private.with_name("store.db"), lab.dir / "backup.db"
    with closing(sqlite3.connect(store)) as db, closing(sqlite3.connect(backup)) as copy:
        db.backup(copy)
    pane = call("member create", name="ada", coding_agent="standin")["pane_id"]
    backup.replace(store)
    wreck.supervise()
    assert rows("SELECT origin, pane_id, state FROM members") == [("found", pane, "idle")]
    assert team.task("1")["title"] == "Kept"
