"""A night survives a restart and a sleep, and is followed by the next."""

import os
import plistlib
import shlex
import subprocess
import time
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet import members
from rostra.engine.system import user_service
from rostra.engine.work.run import pauses
from tests.conftest import unavailable
from tests.drive import plans
from tests.drive.plans import (
    AWAIT,
    SUBMIT,
    attempts,
    closes,
    drive,
    events,
    report,
    set_up,
    stalls,
    state,
    task,
    value,
)
from tests.lab import machine
from tests.lab.fleet import call, free, reach
from tests.lab.lab import until

pytestmark = pytest.mark.slow


def fake_programs(lab, *names):
    for name in names:
        log = f">> {lab.dir}/calls"
        script = f'#!/bin/sh\necho {name} "$@" {log}\ncase "$*" in *cat) cat; echo released {log};; esac'
        lab.write(lab.dir / "system" / name, script).chmod(0o755)
    os.environ["PATH"] = lab.env["PATH"] = f"{lab.dir}/system:{lab.env['PATH']}"


@pytest.mark.agents
def test_after_a_reboot_the_service_brings_workers_back_in_their_conversations(lab):
    fake_programs(lab, "systemctl", "loginctl", "systemd-inhibit")
    lab.configure('[workspace]\nvalidate = "true"')

    def direct(turn):
        if "cut off by a restart" in turn.prompt:
            return f"LAB:run=test -e early && touch late\n{plans.FINISH}"
        return "LAB:run=touch early\nLAB:slow=600"

    lab.model.direct = direct
    one = call("task create", title="One", coding_agent="claude")["task_id"]
    assert any("After a crash or a reboot nothing goes on" in each for each in stalls())
    unit = Path(call("service install")["path"]).read_text()
    assert any("A service brings" in each for each in stalls())
    call("run drive")
    until(lambda: lab.model.requests("tool_result"))
    reach("worker-1", state="busy")
    machine.crash(lab)
    text, rows = report()
    assert "The autopilot stopped at" in text and "was cut off" in rows[1]["why"]

    settings = dict(line.split("=", 1) for line in unit.splitlines() if "=" in line)
    env = dict(each.split("=", 1) for each in shlex.split(settings["Environment"]))
    with subprocess.Popen(shlex.split(settings["ExecStart"]), env=env, cwd="/") as keeper:
        try:
            until(lambda: state(one) == "closed", lambda: report()[0])
        finally:
            keeper.kill()
    assert {"early", "late"} <= set(lab.git("ls-files").split())
    assert (attempts(), value("SELECT count(*) FROM members")) == ([], 1) and lab.model.requests("prompt")[-1][
        "earlier"
    ]
    until(lambda: (lab.dir / "calls").read_text().endswith("released\n"))
    assert "systemctl --user enable --now rostra.service" in (lab.dir / "calls").read_text()
    assert not os.path.exists(call("service install", remove=True)["path"])


def test_a_worker_with_no_conversation_to_resume_is_replaced_in_its_worktree_at_no_attempt(lab):
    set_up(lab, drive="attempts = 1")
    one = task("one", f"test -e early || {{ touch early; {AWAIT}; }}; {SUBMIT}")
    call("run drive")
    until((lab.dir / "began").exists)
    machine.crash(lab)
    drive()
    assert (state(one), attempts(), (lab.repo / "early").exists()) == ("closed", [], True)


def test_the_unit_passes_systemds_own_check_and_the_launchd_agent_parses(lab):
    if not os.path.exists("/usr/bin/systemd-analyze"):
        unavailable("systemd-analyze is missing.")
    env = lab.env | {"XDG_STATE_HOME": '/a b/100%/"c"'}
    path = lab.write(lab.dir / user_service.UNIT, user_service.write_unit(env))
    done = lab.run("systemd-analyze", "--user", "verify", path, env={"XDG_RUNTIME_DIR": str(lab.tmp)})
    assert user_service.UNIT not in done.stderr
    agent = plistlib.loads(user_service.write_plist(env).encode())
    assert agent["ProgramArguments"] == list(user_service.ARGV) and agent["KeepAlive"]


def test_time_asleep_counts_for_no_budget_and_no_idleness(lab):
    seconds = pauses.SHORTEST_SECONDS + 8
    set_up(lab, drive=f"attempts = 1\nidle_seconds = {seconds - 1}\ntask_minutes = {(seconds - 1) / 60}")
    busy, idle = task("busy", f"{AWAIT}; touch a; {SUBMIT}"), task("idle", "")
    call("run drive")
    until((lab.dir / "began").exists)
    reach("worker-2", state="idle")
    machine.suspend(lab, seconds)
    until(lambda: events("drive.paused"))
    time.sleep(1)
    call("task cancel", task=idle)
    (lab.dir / "go").touch()
    closes(busy)
    assert not events("task.parked") and report()[1][1]["busy_seconds"] < seconds


def test_an_urgent_task_and_what_it_waits_for_go_first_and_closed_worktrees_are_cleaned(lab):
    set_up(lab, limits="concurrent = 1")
    _, low, needed = task("plain"), task("low", priority=-1), task("needed")
    call("task edit", task=task("urgent", after=[needed]), priority=5)
    assert [each["number"] for each in call("task ready", limit=1, after="3")["tasks"]] == [2]
    drive()
    started = [value("SELECT number FROM tasks WHERE id = ?", each.task_id) for each in events("task.claimed")]
    assert started[0] == 3 and started.index(1) < started.index(2) and state(low) == "closed"
    assert lab.git("branch", "--format=%(refname:short)") == "main" and not call("workspace list")["worktrees"]
    assert "+low" in call("workspace diff", assignment="2")["text"]
    call("workspace restore", name="worker-2")
    text, rows = report()
    assert (rows[2]["summary"], rows[2]["added"]) == ("Done", 1) and "Results land on main." in text


def test_a_night_begins_at_its_time_with_fresh_budgets(lab):
    set_up(lab, drive="task_minutes = 0.02")
    one = task("one", f"test -e $LAB_DIR/go || sleep 600; touch one; {SUBMIT}")
    assert drive(5)["parked"] == [one]
    call("run drive", off=True)
    call("task edit", task=one, unpark=True)
    assert any("At their budget" in each for each in stalls())
    assert not any("At their budget" in each for each in stalls(at="now"))
    lab.write(lab.config_file, lab.config_file.read_text().replace("0.02", "5"))
    call("run reload")
    (lab.dir / "go").touch()
    start = (datetime.now() + timedelta(seconds=5)).replace(microsecond=0)
    assert call("run drive", at=f"{start:%H:%M:%S}")["state"] == "scheduled" and "starts at" in report()[0]
    closes(one)
    assert events("task.claimed")[-1].at >= start.timestamp() and "This is night 2" in report()[0]
    assert report(night=1)[1][1]["busy_seconds"] >= 1
    assert call("run drive", at="25:00", code=2)["message"].startswith("--at takes a time of day")


def test_a_project_can_only_tighten_the_autopilot(lab):
    lab.configure('[drive]\nhold = ["a"]\nrun_usd = 10')
    lab.write("rostra.toml", '[drive]\nhold = ["b"]\nreview = true\nrun_usd = 5\ntask_usd = 1')
    call("task create", title="One")
    frozen = value("SELECT json_extract(policy, '$.drive') FROM runs")
    assert all(each in frozen for each in ('"hold":["a","b"]', '"review":true', '"run_usd":5', '"task_usd":1'))
    for looser in ("run_usd = 11", "hold_checks = false", "attempts = 9", "merge = true"):
        lab.write("rostra.toml", f"[drive]\n{looser}")
        assert f"drive.{looser.split()[0]}" in call("config check", code=3)["message"]


@pytest.mark.agents
@pytest.mark.parametrize("pasted", [True, False])
def test_a_reminder_whose_typing_was_cut_off_arrives_once(lab, pasted):
    call("spawn", role="worker", task=call("task create", title="One")["task_id"], coding_agent="claude")
    member = free("worker-1")
    with Context() as ctx, ctx.locks.hold(members.pane_lock(member["id"])):
        ctx.begin_executing()
        stored = members.get(ctx.store, member["id"])
        item = prompt_queue.enqueue(ctx, stored, "Go on with it.", key="rostra:reminder")
        item = prompt_queue.mark_typing(ctx, item, stored, stored.session_id)
        if pasted:
            lab.tmux("set-buffer", item.body, ";", "paste-buffer", "-dp", "-t", member["pane_id"])
            until(lambda: item.body in lab.screen(member["pane_id"]))
        prompt_queue.update_item(ctx, item, typed_at=time.time() - 25)
        ctx.store.change("UPDATE members SET state_since = state_since - 25")
    until(lambda: value("SELECT outcome FROM items WHERE id = ?", item.id) == "accepted", seconds=90)
    assert len(lab.model.prompts("Go on with it.")) == 1


def test_a_result_is_not_blamed_for_a_target_that_was_mended_during_its_check(lab):
    broken = f"touch {lab.dir}/failing; until test -e {lab.dir}/mended; do sleep 0.1; done; exit 1"
    set_up(lab, f"if test -e broken; then {broken}; fi")
    one = task("one", f"{AWAIT}; touch one; {SUBMIT}")
    call("run drive")
    until((lab.dir / "began").exists)
    lab.git("add", lab.write("broken", "")), lab.git("commit", "-qm", "Break"), (lab.dir / "go").touch()
    until((lab.dir / "failing").exists)
    lab.git("revert", "--no-edit", "HEAD"), (lab.dir / "mended").touch()
    closes(one)
    assert value("SELECT count(*) FROM failed_attempts") == 0
