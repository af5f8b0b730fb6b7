"""Another machine: a real sshd on loopback, with a second HOME."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.release.installation import Installation

pytestmark = pytest.mark.slow


def remote(lab, *words, **options):
    return lab.rostra("--host", "box", *words, **options)


def remote_rows():
    return [(row["name"], row["freshness"]) for row in call("active", all_hosts=True)["members"] if row["host"]]


@pytest.mark.agents
def test_verbs_run_there_and_a_lost_connection_is_settled_by_its_id(lab, there):
    assert call("host add", name="box", ssh_target="box")["reachable"]
    remote(lab, "member", "create", "far", "-x")
    prompt = 'it\'s $(touch x) `y` \\ "z"\nüber'
    receipt = remote(lab, "handoff", "far", "--prompt-file", "-", "--wait", 90, "-x", stdin=prompt)
    assert (receipt["delivery_state"], receipt["host"]) == ("accepted_exact_turn", "box")
    assert there.model.prompts() == [prompt] and lab.model.prompts() == []
    assert "ok" in remote(lab, "summary", "far")["text"]
    until(lambda: remote_rows() == [("far", "CACHED")])
    assert [row["host"] for row in call("dash")["members"]] == ["box"]

    remote(lab, "wait", "far", "--for", "idle")
    argv = ["handoff", "far", "--prompt-file", "-", "--wait", 90, "-x"]
    with ThreadPoolExecutor() as pool:
        cut = pool.submit(remote, lab, *argv, stdin="LAB:stall=4", code=7)
        until(lambda: there.model.prompts("stall"))
        there.sshd.stop()
    assert cut.result()["reason_code"] == "connection_lost"
    assert remote(lab, *argv, stdin="never sent", code=7)["reason_code"] == "host_unreachable"
    until(lambda: remote_rows() == [("far", "STALE")])
    there.sshd.start()
    settled = remote(lab, *argv, "--operation-id", cut.result()["operation_id"], stdin="LAB:stall=4")
    assert settled["delivery_state"] == "accepted_exact_turn"
    assert there.model.prompts()[1:] == ["LAB:stall=4"]


def test_a_host_that_hangs_goes_stale_and_no_listing_runs_ssh(lab, there, monkeypatch):
    use_standin(there)
    call("host add", name="box", ssh_target="box")
    pane = remote(lab, "member", "create", "far", "--coding-agent", "standin", "-x")["pane_id"]
    outer = lab.pane("rostra", "--host", "box", "attach", "far")
    lab.see(outer, "stand-in")
    assert there.tmux("list-clients", "-F", "#{pane_id}") == pane

    until(lambda: remote_rows() == [("far", "CACHED")])
    for process in there.sshd.family():
        process.suspend()
    real = subprocess.Popen.__init__
    started = []
    monkeypatch.setattr(
        subprocess.Popen, "__init__", lambda self, argv, **more: started.append(argv) or real(self, argv, **more)
    )
    until(lambda: remote_rows() == [("far", "STALE")], pause=0.5)
    assert "host_stale" in call("active", all_hosts=True)["warnings"]
    assert [argv for argv in started if os.path.basename(argv[0]) == "ssh"] == []


def test_a_host_with_the_last_release_is_refused(lab, there):
    added = call("host add", name="box", ssh_target="box", command=str(Installation(there).program))
    assert not added["reachable"] and "Upgrade Rostra there" in added["message"]
    assert remote(lab, "task", "create", "One", "-x", code=7)["reason_code"] == "host_too_old"


def test_an_unknown_host_key_is_refused(lab, there):
    there.sshd.known.write_text("")
    added = call("host add", name="box", ssh_target="box")
    assert added["status"] == "warning" and "Host key verification failed" in added["message"]
    assert there.sshd.known.read_text() == ""


def test_a_target_cannot_be_an_option_of_ssh(lab):
    assert call("host add", name="box", ssh_target="-oProxyCommand=x", code=2)["reason_code"] == "invalid_ssh_target"
    with Context() as ctx:
        assert invoke(ctx, "active", host="box").exit_code == 4
