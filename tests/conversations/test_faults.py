import os
import shutil
import signal
import subprocess

import psutil
import pytest
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.context.identity import token_hash
from rostra.engine.fleet import conversation_checks
from rostra.engine.lifecycle import launch
from rostra.engine.system.ids import new_id
from tests.conversations.records import ended_member
from tests.conversations.talking import history, say, start, stored, without_tools
from tests.lab.fleet import call, free, hand, item, reach, row
from tests.lab.lab import until
from tests.lab.standin import use_standin


def shadow(lab, monkeypatch, script):
    """Another `claude`, first on PATH."""
    lab.write(lab.dir / "bin/claude", f"#!/bin/sh\n{script}\n").chmod(0o700)
    monkeypatch.setenv("PATH", f"{lab.dir / 'bin'}:{lab.env['PATH']}")


@pytest.mark.agents
def test_a_resume_is_exact_or_says_why_not(lab, monkeypatch):
    without_tools(monkeypatch)
    real = shutil.which("claude")
    start("ada", "claude")
    assert call("resume", target="ada", code=5)["reason_code"] == "member_running"
    assert call("fork", target="ada", code=5)["reason_code"] == "no_conversation"
    call("member stop", target="ada")
    refusal = call("resume", target="ada", code=5)
    assert (refusal["reason_code"], refusal["context_preserved"]) == ("no_conversation", False)
    assert "--blank" in refusal["message"]
    blank = call("resume", target="ada", blank=True)
    assert (blank["reason_code"], blank["context_preserved"], blank["route"]) == ("started_blank", False, "same_tab")
    say(lab, "ada", "one")
    was = stored("ada")
    os.kill(was.pid, signal.SIGKILL)
    reach("ada", state="exited")

    shadow(lab, monkeypatch, "echo broken; exit 3")
    assert call("resume", all=True, code=7)["members"][0]["reason_code"] == "launch_failed"
    shadow(lab, monkeypatch, f"exec {real}")
    assert call("resume", all=True, code=7)["members"][0]["reason_code"] == "wrong_conversation"
    assert (row("ada")["state"], row("ada")["session_id"]) == ("lost", was.session_id)
    monkeypatch.setenv("PATH", lab.env["PATH"])

    lab.tmux("-L", "unwatched", "new-session", "-d", "claude", "--resume", was.session_id)
    until(lambda: "outside the fleet" in call("resume", target="ada", execute=False, code=None)["message"])
    lab.tmux("-L", "unwatched", "kill-server")
    until(lambda: call("resume", target="ada", execute=False, code=None)["reason_code"] == "dry_run")

    # The operator opens it by hand, where it has the same name.
    pane = lab.pane("claude", "--resume", was.session_id)
    found = reach(pane, session_id=was.session_id, state="idle", origin="found")
    assert call("resume", target=was.id, code=5)["open_in"] == found["id"]
    assert hand(was.id, "word-no", headless=True, code=5)["reason_code"] == "conversation_open"
    lab.tmux("kill-pane", "-t", pane)
    reach(found["id"], state="lost")
    assert [each["outcome"] for each in call("resume", all=True, execute=False)["members"]] == ["planned", "skipped"]

    back = call("resume", target=found["id"], model="lab-model")
    assert (back["context_preserved"], back["permissions"], back["warnings"]) == (True, None, ["own_permissions"])
    assert "lab-model" in back["argv"]
    assert "lab-model" not in str(call("member list"))
    assert say(lab, found["id"], "two") == ["one"]
    call("member stop", target=found["id"])
    again = call("resume", target=found["id"], permissions="read-only", execute=False)
    assert ("lab-model" in again["argv"], again["permissions"], again["status"]) == (False, "read-only", "ok")

    hand(was.id, "word-who\nLAB:run=rostra auth list", headless=True)
    assert "Only the operator may do this, and you are ada" in str(lab.model.requests("tool_result"))
    rejected = hand(was.id, "word-rejected LAB:fail=400", headless=True)
    assert (rejected["status"], rejected["reason_code"], rejected["prompt_delivered"]) == (
        "warning",
        "provider_rejected",
        False,
    )

    # Rostra is killed during a headless turn, which goes on without it.
    operation = new_id("op")
    lab.write("prompt.txt", "word-cut LAB:stall=600")
    words = ["handoff", was.id, "--headless", "--prompt-file", "prompt.txt", "--operation-id", operation, "-x"]
    with subprocess.Popen(["rostra", *words], env=lab.env, stdout=subprocess.DEVNULL) as owner:
        until(lambda: lab.model.prompts("word-cut"))
        agents = [each for each in psutil.Process(owner.pid).children() if "--print" in each.cmdline()]
        assert call("inbox list", all=True)["items"][-1]["delivery_state"] == "delivery_unknown"
        owner.kill()
    assert call("resume", target=was.id, code=5)["reason_code"] == "conversation_open"
    agents[0].kill()
    settled = lab.rostra(*words, code=None)
    assert (settled["route"], settled["prompt_delivered"]) == ("headless", False)
    assert settled["status"] != "ok"
    assert len(lab.model.prompts("word-cut")) == 1

    shadow(lab, monkeypatch, "exit 3")
    if settled["delivery_state"] == "delivery_unknown":
        call("inbox resolve", id=settled["item_id"], **{"as": "delivered"})
    unknown = hand(was.id, "word-lost", headless=True, code=7)
    assert item(unknown["item_id"])["delivery_state"] == "delivery_unknown"
    assert hand(was.id, "word-lost", headless=True, code=5)["reason_code"] == "unknown_delivery"


@pytest.mark.agents
def test_a_pane_that_does_not_show_its_conversation_may_hold_ours(lab, monkeypatch):
    without_tools(monkeypatch)
    start("ada", "codex")
    say(lab, "ada", "one")
    call("member stop", target="ada")
    other = reach(lab.pane("codex"), origin="found", state="idle", session_id=None)
    refusal = call("resume", target="ada", code=5)
    assert (refusal["reason_code"], refusal["open_in"]) == ("conversation_may_be_open", other["id"])
    assert hand("ada", "word-no", headless=True, code=5)["reason_code"] == "conversation_may_be_open"
    assert call("fork", target=other["id"], code=5)["reason_code"] == "conversation_unknown"
    assert call("resume", target="ada", assume_closed=True)["route"] == "same_tab"
    free("ada")
    say(lab, "ada", "two")
    assert history(lab, "two") == ["one"]


@pytest.mark.slow
def test_resume_all_leaves_those_that_were_stopped_or_quit(lab):
    use_standin(lab)
    for name in ("stopped", "quit", "killed", "closed", "running"):
        start(name, "standin")
    call("member stop", target="stopped")
    os.kill(stored("quit").pid, signal.SIGINT)
    os.kill(stored("killed").pid, signal.SIGTERM)
    lab.tmux("kill-pane", "-t", row("closed")["pane_id"])
    for name, state in (("quit", "exited"), ("killed", "exited"), ("closed", "lost")):
        reach(name, state=state)
    receipt = call("resume", all=True)
    assert (receipt["status"], receipt["session_mutated"]) == ("warning", False)
    assert {each["name"]: each["reason_code"] for each in receipt["members"]} == dict.fromkeys(
        ("killed", "closed"), "resume_unsupported"
    )
    routes = {each["name"]: each["route"] for each in call("resume", all=True, blank=True)["members"]}
    assert routes == {"killed": "same_tab", "closed": "new_tab"}
    assert call("logs", target="running", code=5)["reason_code"] == "logs_unsupported"
    assert call("summary", target="running")["last_answer"] is None
    call("resume", code=2)
    call("resume", target="quit", all=True, code=2)


@pytest.mark.slow
def test_resume_all_leaves_a_worker_whose_task_has_moved_on(lab):
    use_standin(lab)
    workers = [
        call("spawn", role="worker", task=call("task create", title=title)["task_id"], coding_agent="standin")
        for title in "ab"
    ]
    lab.tmux("kill-server")
    for worker in workers:
        reach(worker["member"], state="lost")
    call("task recover", assignment=workers[0]["assignment_id"], reason="Gone.", acknowledge_lost=True)
    assert [each["name"] for each in call("resume", all=True, blank=True, execute=False)["members"]] == [
        workers[1]["member"]
    ]
    assert call("resume", target=workers[0]["member"], blank=True, execute=False)["warnings"] == ["work_ended"]


def test_a_member_makes_no_fork_that_may_do_more_than_itself(lab):
    ended_member("boss", "claude", capabilities=("task:*",))
    ended_member("ada", "claude", capabilities=("member:*",), token_hash=token_hash("token"))
    call("fork", target="boss", token="token", code=6)
    call("fork", target="ada", permissions="workspace-write", token="token", code=6)
    call("resume", all=True, token="token", code=6)


def test_a_member_that_has_no_agent_yet_holds_no_conversation(lab):
    with Context() as ctx:
        place = {"backend": "claude", "cwd": str(lab.repo), "project": str(lab.repo)}
        ours, other = (launch.new_member(ctx, name=name, **place) for name in ("ours", "other"))
    assert not conversation_checks._may_hold(other, ours)
    assert conversation_checks._may_hold(replace(other, pid=os.getpid(), session_sure=False), ours)
