"""Observation and targets, with the stand-in."""

import json
import os
import signal
import time
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import freshness, idle_check, members, observe, observed_changes, screen_redaction, view
from rostra.engine.supervisor.duties import observe_fleet
from rostra.engine.system import processes
from rostra.engine.system.tmux import Tmux
from tests.lab.fleet import call, hand, reach, row
from tests.lab.lab import until
from tests.lab.standin import use_standin


def by_hand(lab, **where):
    with Context() as ctx:
        pane = lab.pane(*ctx.config.backends["standin"].command, **where)
    lab.see(pane, "stand-in")
    return pane


@pytest.mark.slow
def test_a_pass_costs_two_tmux_calls_and_one_scan_at_any_size(lab, monkeypatch):
    use_standin(lab)
    calls, real_call, real_tree = [], Tmux._call, observe.Tree
    monkeypatch.setattr(Tmux, "_call", lambda *args: calls.append("tmux") or real_call(*args))
    monkeypatch.setattr(observe, "Tree", lambda: calls.append("scan") or real_tree())
    for total in (2, 8):
        while len(call("active")["members"]) < total:
            by_hand(lab)
        calls.clear()
        assert call("active")["counts"] == {"idle": total}
        assert sorted(calls) == ["scan", "tmux", "tmux"]


@pytest.mark.slow
def test_a_pass_just_after_the_supervisors_captures_only_panes_with_output(lab, monkeypatch):
    use_standin(lab)
    quiet, stirred, captured, real = by_hand(lab), by_hand(lab), [], Tmux.screens
    monkeypatch.setattr(Tmux, "screens", lambda tmux, ids: captured.append(ids := set(ids)) or real(tmux, ids))
    monkeypatch.setattr(freshness, "FRESH_SECONDS", 1)
    with Context(supervisor=True) as ctx:
        observe.fleet(ctx), time.sleep(6.5)
        monkeypatch.setattr(freshness, "is_fresh", lambda *_: True)
        lab.tmux("send-keys", "-t", stirred, "-l", "a draft"), lab.see(stirred, "a draft")
        new = by_hand(lab)
        observe.fleet(ctx), observe.fleet(ctx, in_full=True)
    assert captured == [{quiet, stirred}, {stirred, new}, {quiet, stirred, new}]


def test_reads_and_dry_runs_make_no_store_and_keep_ids_steady(lab):
    use_standin(lab)
    pane = by_hand(lab)
    assert hand(row(pane)["id"], "hello", execute=False)["message"].startswith("Nothing was done.")
    assert not (lab.home / ".local").exists()


@pytest.mark.parametrize("query", ["panes", "screens"])
def test_a_failed_query_is_doubt_and_not_death(lab, monkeypatch, query):
    use_standin(lab)
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    call("member create", name="a", coding_agent="standin")

    def fail(*_):
        raise Unavailable("tmux_timeout", "tmux did not answer.")

    with monkeypatch.context() as patch:
        patch.setattr(Tmux, query, fail)
        assert row("a")["state"] == "unknown"
        assert hand("a", "hello")["held_because"] == "state_unknown"
    assert row("a")["state"] == "idle"


def test_a_removed_socket_is_doubt_too(lab):
    use_standin(lab)
    call("member create", name="a", coding_agent="standin")
    server, socket = lab.tmux("display", "-p", "#{pid} #{socket_path}").split()
    os.unlink(socket)
    reach("a", state="unknown")
    os.kill(int(server), signal.SIGUSR1)
    reach("a", state="idle")


def test_targets_fail_closed(lab):
    use_standin(lab)
    one, two = by_hand(lab), by_hand(lab)
    refused = hand("repo", "hello", code=5)
    assert refused["reason_code"] == "ambiguous_target"
    assert {each["pane_id"] for each in refused["candidates"]} == {one, two}
    call("member rename", target=one, name="billing")
    assert call("member rename", target=two, name="billing", code=5)["reason_code"] == "name_taken"
    assert "billing" in hand("biling", "hello", code=4)["message"]
    elsewhere = by_hand(lab, cwd=lab.make_repo(lab.dir / "other"))
    call("member rename", target=elsewhere, name="billing")
    mine = row(one)["id"]
    for target in ("billing", "standin:billing", mine[:12], one):
        assert call("member capture", target=target)["member_id"] == mine
    assert [each["pane_id"] for each in call("member list")["members"]].count(elsewhere) == 0


def test_stop_keeps_a_member_and_delete_forgets_it(lab):
    use_standin(lab)
    call("member create", name="a", coding_agent="standin")
    assert call("member delete", target="a", code=5)["reason_code"] == "member_running"
    assert call("wait", target="a", timeout=0.1, code=7, **{"for": ["busy"]})["state"] == "idle"
    assert call("member stop", target="a")["state"] == "exited"
    assert call("wait", target="a", code=5, **{"for": ["idle"]})["reason_code"] == "target_not_alive"
    call("member delete", target="a")
    assert call("active")["members"] == [] and Tmux().panes() == {}


def test_a_failed_launch_shows_its_last_output(lab):
    lab.configure("""[backends.bad]\ncommand = ["sh", "-c", "echo no licence >&2; exit 3"]\nidle = '^> '""")
    receipt = call("member create", name="a", coding_agent="bad", code=7)
    assert (receipt["reason_code"], receipt["exit_code"], receipt["output"]) == ("launch_failed", 3, "no licence")
    assert "no licence" in receipt["message"]


def test_files_are_private_and_tmux_gets_no_token(lab):
    use_standin(lab)
    call("member create", name="a", coding_agent="standin")
    state = lab.home / ".local/state/rostra"
    assert [path for path in [state, *state.rglob("*")] if path.exists() and path.stat().st_mode & 0o077] == []
    holders = [each.cmdline() for each in lab.processes() if "ROSTRA_TOKEN" in each.environ()]
    assert len(holders) == 1 and "-IS" in holders[0]


@pytest.mark.slow
def test_a_newer_supervisor_replaces_an_older_and_leaves_when_idle(lab):
    with Context() as ctx:
        supervisor_control.ensure(ctx)
        old = until(lambda: supervisor_control.find_running(ctx))
        until(lambda: not os.path.exists(supervisor_control.starting_path(ctx)))
        lab.write(supervisor_control.info_path(ctx), json.dumps(old._replace(version="0.0.1")))
        supervisor_control.ensure(ctx)
        new = until(lambda: (now := supervisor_control.find_running(ctx)) and now.pid != old.pid and now)
        until(lambda: not processes.find(old.pid, old.started))
        os.utime(supervisor_control.wanted_path(ctx), (0, 0))
        until(lambda: not processes.find(new.pid, new.started))


@pytest.mark.parametrize("cut", range(4, 50, 5))
def test_a_key_that_an_agent_wrapped_is_hidden_on_both_lines(cut):
    key = "sk-ant-api03-" + "Qz7" * 14
    lines = ["❯ use " + "word " * 10 + key[:cut], "  " + key[cut:] + " for it", "next line"]
    hidden = screen_redaction.redact_lines(lines)
    assert "Qz7" not in "".join(hidden) and hidden[1].endswith("for it") and hidden[2] == "next line"


@pytest.mark.parametrize("stir", ["output", "death", "store", "time"])
def test_a_calm_fleet_costs_no_tmux_call_until_something_stirs(lab, monkeypatch, stir):
    use_standin(lab)
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    monkeypatch.setattr(observe_fleet, "CALM_SECONDS", 3600)
    pane = by_hand(lab)
    tty, pid = lab.tmux("display", "-p", "-t", pane, "#{pane_tty} #{pane_pid}").split()
    calls, real_call = [], Tmux._call
    monkeypatch.setattr(Tmux, "_call", lambda *args: calls.append(args) or real_call(*args))

    def asks_tmux():
        calls.clear()
        duty.tick()
        return bool(calls)

    with Context(supervisor=True) as ctx:
        duty = observe_fleet.Duty(ctx)
        assert asks_tmux() and asks_tmux()
        os.utime(tty, (0, time.time() - idle_check.SILENT_SECONDS - 1))
        assert not asks_tmux()
        if stir == "output":
            lab.tmux("send-keys", "-t", pane, "-l", "a draft")
            lab.see(pane, "a draft")
        elif stir == "death":
            os.kill(int(pid), signal.SIGKILL)
            until(lambda: not processes.exists(int(pid)))
        elif stir == "store":
            call("member rename", target=pane, name="other")
        else:
            later = time.monotonic() + 3600
            monkeypatch.setattr(observe_fleet, "time", SimpleNamespace(monotonic=lambda: later))
        assert asks_tmux()


@pytest.mark.parametrize("stir", ["output", "new pane", "key"])
def test_silent_panes_are_listed_again_as_soon_as_an_agent_could_have_started(lab, monkeypatch, stir):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    monkeypatch.setattr(observe_fleet, "CALM_SECONDS", 0)
    monkeypatch.setattr(observe_fleet, "SILENT_SECONDS", 3600)
    # Other tests open terminals too, so only this lab's are listed.
    keyboard, client = os.openpty()
    os.utime(client, (0, 0))

    def list_own(_):
        return [os.path.basename(each) for each in [os.ttyname(client), *lab.tmux("lsp", "-aF", "#{pane_tty}").split()]]

    monkeypatch.setattr(idle_check, "os", SimpleNamespace(stat=os.stat, path=os.path, listdir=list_own))
    shell, passes = lab.pane("cat"), []
    with Context(supervisor=True) as ctx:
        duty = observe_fleet.Duty(ctx)
        fleet = duty._observer.fleet
        monkeypatch.setattr(duty._observer, "fleet", lambda: passes.append(1) or fleet())
        os.utime(lab.tmux("display", "-p", "-t", shell, "#{pane_tty}"), (0, 0))
        for _ in range(5):
            duty.tick()
        assert len(passes) == 2
        if stir == "output":
            lab.tmux("send-keys", "-t", shell, "word", "Enter")
            until(lambda: lab.tmux("capture-pane", "-p", "-t", shell).count("word") == 2)
        elif stir == "key":
            os.write(keyboard, b"\n")
            os.read(client, 1)
        else:
            lab.pane("cat")
        duty.tick()
        assert len(passes) == 3
    os.close(keyboard)
    os.close(client)


def test_a_turn_that_only_the_record_shows_restarts_the_idle_time(lab):
    use_standin(lab), call("member create", name="ada", coding_agent="standin"), reach("ada", state="idle")
    with Context() as ctx:
        member = replace(members.get(ctx.store, row("ada")["id"]), state_since=100.0, progress_at=160.0)
    assert view.member_view(member, "fresh").state_since == 160
    assert view.member_view(replace(member, state="busy"), "fresh").state_since == 100


def test_setting_the_clock_does_not_change_who_an_agent_is(lab, monkeypatch):
    use_standin(lab)
    before = row(pane := by_hand(lab))
    platform, boot_time = psutil._psplatform, psutil.boot_time()
    monkeypatch.setattr(platform, "boot_time", lambda: boot_time - 100)
    assert (row(pane)["id"], row(pane)["state"]) == (before["id"], "idle")


def test_a_slower_observer_does_not_put_a_settled_member_back_to_starting(lab, monkeypatch):
    use_standin(lab)
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    member_id = call("member create", name="a", coding_agent="standin")["member_id"]
    with Context() as ctx:
        as_read_before = replace(members.get(ctx.store, member_id), state="starting")
        observed_changes.save(
            ctx, time.time(), [(as_read_before, {"state": "starting", "reason_code": "settling"})], []
        )
        assert members.get(ctx.store, member_id).state == "idle"
