"""The user's own settings for tmux and ssh."""

import subprocess

from rostra.engine.system import ssh
from tests.lab.fleet import call, reach
from tests.lab.standin import use_standin


def test_a_member_starts_and_stays_under_destroy_unattached(lab):
    use_standin(lab)
    lab.write(lab.home / ".tmux.conf", "set -g destroy-unattached on\n")
    for name in ("ada", "bea"):
        assert call("member create", name=name, coding_agent="standin")["state"] == "idle"
    assert reach("ada")["state"] == "idle" and lab.tmux("show", "-gv", "destroy-unattached") == "on"


def test_exit_unattached_is_named(lab):
    use_standin(lab)
    lab.write(lab.home / ".tmux.conf", "set -s exit-unattached on\n")
    assert "`exit-unattached on`" in call("member create", None, name="ada", coding_agent="standin")["message"]
    attach = ["tmux", "-C", "new-session"]
    with subprocess.Popen(attach, env=lab.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        assert [check["status"] for check in call("doctor")["checks"] if check["name"] == "tmux_exits"] == ["error"]


def test_ssh_runs_our_command_in_place_of_the_users(lab):
    config = lab.write("ssh_config", "Host box\nRemoteCommand tmux attach\n")
    assert "remotecommand" not in lab.run(*ssh.build_argv("box", "true", str(config), "-G")).stdout
