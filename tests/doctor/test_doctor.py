"""Each check with its thing broken."""

import os
import shutil
import signal
import sqlite3
from pathlib import Path

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import prompt_queue
from rostra.engine.doctor import programs
from rostra.engine.doctor.members import check_records
from rostra.engine.fleet import members
from tests.lab.fleet import call, hand, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin


def files(lab):
    found = [path for top in (lab.home, lab.repo) for path in top.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in found if not path.name.endswith("-shm")}


def check(name, status, remedy):
    found = [each for each in call("doctor")["checks"] if each["name"] == name]
    assert [each["status"] for each in found] == [status], found
    assert remedy in found[0]["remedy"], found
    return found[0]["message"]


def program(lab, monkeypatch, name, script):
    lab.write(lab.dir / "bin" / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.dir / 'bin'}:{os.environ['PATH']}")


@pytest.fixture
def unsupervised(lab, monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    use_standin(lab)


@pytest.mark.agents
def test_a_healthy_machine_passes_and_no_file_changes(lab, unsupervised):
    lab.env["ROSTRA_WARM"] = "0"
    for _ in ("without a store", "with one"):
        before = files(lab)
        report = lab.rostra("doctor")
        assert {each["status"] for each in report["checks"]} == {"ok"}, report
        assert files(lab) == before
        call("inbox clean")


def test_an_outdated_preset(lab, monkeypatch):
    program(lab, monkeypatch, "opencode", "echo 1.0.0")
    lab.write(lab.home / ".opencode/agents/rostra.md", "---\nmode: primary\n---\n")
    assert any("rostra.md" in each["remedy"] for each in call("doctor")["checks"] if each["status"] != "ok")


def test_old_missing_and_untested_programs(lab, monkeypatch):
    program(lab, monkeypatch, "git", "echo git version 2.30.1")
    program(lab, monkeypatch, "tmux", "exit 1")
    program(lab, monkeypatch, "codex", "echo codex-cli 9.0.0")
    check("git", "error", "2.38")
    check("tmux", "error", "apt install tmux")
    assert "9.0.0" in check("codex", "warning", "install codex")
    check("claude", "unavailable", "npm install")


def test_a_broken_config_an_untrusted_one_and_a_stale_lock(lab, unsupervised):
    call("config lock")
    lab.write("rostra.toml", '[limits]\nconcurrent = 1\n[workspace]\nsetup = "true"\n')
    check("lock", "error", "rostra config lock")
    check("config", "warning", "rostra config trust")
    lab.configure("[limitz]")
    assert "limitz" in check("config", "error", "rostra config check")


@pytest.mark.parametrize("fault", ["damaged", "newer", "readable"])
def test_a_store_in_trouble(lab, unsupervised, fault):
    call("inbox clean")
    store = lab.home / ".local/state/rostra/store.db"
    if fault == "damaged":
        store.write_bytes(store.read_bytes()[:4096] + b"x" * 8192)
    elif fault == "newer":
        with sqlite3.connect(store) as db:
            db.execute("PRAGMA user_version = 99")
        db.close()
    else:
        store.chmod(0o644)
    before = files(lab)
    check(
        "store",
        *{"damaged": ("error", "Restore"), "newer": ("error", "Upgrade"), "readable": ("warning", "chmod")}[fault],
    )
    assert files(lab) == before


def test_a_screen_that_no_rule_matches_gets_nothing_typed(lab, unsupervised):
    call("member create", name="a", coding_agent="standin")
    lab.write(lab.config_file, lab.config_file.read_text().replace("'^> '", "'^an older prompt'"))
    assert hand("a", "hello")["held_because"] == "state_unknown" and received(lab) == []
    assert "does not match" in check("screens", "warning", "upgrade Rostra")
    check("supervisor", "warning", "inbox deliver")


def test_records_that_prove_nothing(lab, unsupervised):
    member_id = call("member create", name="a", coding_agent="standin")["member_id"]
    with Context() as ctx:
        # A prompt that was interrupted before its answer has a turn.
        for turn_id in ("a", "b", "c", None, None, None):
            assert "records" not in [each.name for each in check_records(ctx)]
            item = prompt_queue.enqueue(ctx, members.get(ctx.store, member_id), "x")
            prompt_queue.finish(ctx, item, "unproven", mark="0", turn_id=turn_id)
    check("records", "warning", "new format")


def test_a_supervisor_that_hangs(lab):
    with Context() as ctx:
        supervisor_control.ensure(ctx)
        stamp = until(lambda: next(Path(ctx.path()).glob("observed-*"), None))
        pid = supervisor_control.find_running(ctx).pid
        os.kill(pid, signal.SIGSTOP)
        os.utime(supervisor_control.info_path(ctx), (1, 1))
        os.utime(stamp, (2, 2))
    check("supervisor", "error", f"kill -9 {pid}")


def test_a_dead_worker_and_its_worktree(lab, unsupervised):
    task = call("task create", title="Work")["task_id"]
    spawned = call("spawn", role="worker", task=task, coding_agent="standin")
    lab.tmux("kill-server")
    reach(spawned["member"], state="lost")
    check("assignments", "warning", spawned["assignment_id"])
    shutil.rmtree(spawned["worktree"])
    check("worktrees", "warning", "workspace clean")


def test_a_host_that_is_down(lab, unsupervised):
    settings = lab.write(lab.home / "ssh_config", "Host box\nHostName 127.0.0.1\nProxyCommand false\n")
    lab.configure(f'[hosts]\nssh_config = "{settings}"')
    call("host add", name="box", ssh_target="box")
    check("host:box", "unavailable", "rostra host remove box")


@pytest.mark.slow
def test_it_tries_the_tools_and_leaves_no_server(lab, monkeypatch):
    def check():
        monkeypatch.setattr(programs, "_working", set())
        return next(each["status"] for each in call("doctor")["checks"] if each["name"] == "mcp")

    assert check() == "ok"
    until(lambda: not list(lab.processes()))
    monkeypatch.setenv("PYTHONPATH", str(lab.write(lab.dir / "broken/mcp.py", "raise ImportError").parent))
    assert check() == "error"
