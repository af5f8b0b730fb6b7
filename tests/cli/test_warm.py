"""A command in a fork of the warm process behaves as it would in its caller."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from rostra.engine.system.warm import address
from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.lab.warm import list_warm, runs_warm, warm_up
from tests.release.installation import Installation
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.slow
LISTS_READS = """
import json, os, sys
read, real = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda self, name: (read.add(os.fsdecode(name)), real(self, name))[1]
sys.addaudithook(lambda event, words: event == "open" and str(words[0]).startswith(sys.argv[1]) and read.add(words[0]))
from rostra.cli import warm
warm.load()
print(json.dumps([sorted(read), len(os.listdir("/proc/self/task"))]))
"""


@contextmanager
def follow_inbox(lab, *prefix):
    """A command that runs until it is ended, and the fork that runs it."""
    call("send", target="operator", message="hello")
    argv, pipe = [*prefix, "rostra", "inbox", "--follow", "--json"], subprocess.PIPE
    with subprocess.Popen(
        argv,
        stdout=pipe,
        stderr=pipe,
        stdin=subprocess.DEVNULL,
        env=lab.env,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as client:
        try:
            assert b"hello" in client.stdout.readline()
            yield client, list_warm(lab)[-1]
        finally:
            client.kill()


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_no_process_is_left_where_rostra_has_never_been_used(lab):
    assert not runs_warm(lab) and not list_warm(lab) and not (lab.home / ".local").exists()


def test_what_is_loaded_ahead_depends_on_no_caller(lab):
    read, threads = json.loads(lab.run(sys.executable, "-c", LISTS_READS, lab.dir).stdout)
    assert [each for each in read if not each.startswith(address.READ_AT_START)] == [] and threads == 1


def test_a_fork_has_the_callers_folder_environment_files_umask_and_limits(lab):
    assert "FIRST" not in warm_up(lab, env={"FIRST": "1"}).environ()
    assert oct((lab.home / ".local/state/rostra/warm").stat().st_mode)[-3:] == "700"
    lab.configure(
        "[workspace]\nsetup = 'echo $(umask) $(ulimit -n) $NOW-$FIRST >seen; grep SigIgn /proc/$$/status >>seen'"
    )
    use_standin(lab)
    script = "mkdir in; cd in; umask 027; ulimit -n 300; trap '' HUP; export NOW=now; rostra member create $0 "
    script += "--coding-agent standin --worktree --prompt-file <(echo Hello $0) --json -x"
    seen = []
    for name, env in (("warm", {}), ("cold", {"ROSTRA_WARM": "0"})):
        made = json.loads(lab.run("bash", "-c", script, name, env=env, check=False).stdout)
        seen.append(open(f"{made['worktree']}/seen").read())  # noqa: SIM115
        until(lambda: received(lab, name) == [f"Hello {name}"])  # noqa: B023
    assert seen[0] == seen[1] and seen[0].startswith("0027 300 now-\n")
    assert lab.run("bash", "-c", "rostra active --json <&-").returncode == 0


@pytest.mark.parametrize(
    ("number", "code"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP), (signal.SIGKILL, -9)]
)
def test_the_fork_ends_with_its_caller(lab, number, code):
    server = warm_up(lab)
    with follow_inbox(lab) as (client, fork):
        assert fork != server
        client.send_signal(number)
        assert (client.wait(90), client.stderr.read()) == (code, b"")
        until(lambda: has_ended(fork))


def test_a_call_outlives_the_warm_process_and_one_that_is_killed_says_so(lab):
    server = warm_up(lab)
    with follow_inbox(lab, "nohup") as (client, fork):
        server.kill(), client.send_signal(signal.SIGHUP)
        call("send", target="operator", message="again")
        assert b"again" in client.stdout.readline()
        fork.kill()
        assert client.wait(90) == 7 and b"may have had its effect" in client.stderr.read()
    assert warm_up(lab) != server


def test_a_call_that_the_warm_process_leaves_waiting_runs_once(lab):
    (server := warm_up(lab)).suspend()
    lab.rostra("task", "create", "Once", "-x")
    server.resume()
    assert warm_up(lab) == server and len(call("task list")["tasks"]) == 1


def test_ctrl_z_a_resize_and_the_terminal_reach_it(lab):
    server = warm_up(lab)
    use_standin(lab), call("member create", name="ada", coding_agent="standin")
    desk = Terminal(lab, "PS1='ready> ' bash --norc", size=(100, 30))
    call("send", target="operator", message="hello")
    desk.see("ready>"), desk.keys("rostra inbox --follow", "Enter"), desk.see("hello")
    (fork,) = server.children()
    desk.keys("C-z"), desk.see("Stopped")
    until(lambda: fork.status() == psutil.STATUS_STOPPED)
    call("send", target="operator", message="later")
    desk.keys("fg", "Enter"), desk.see("later"), desk.keys("C-c")
    until(lambda: has_ended(fork))
    desk.keys("echo code $?", "Enter"), desk.see("code 130")

    desk.keys("clear; rostra handoff ada --prompt-file -", "Enter"), desk.see("Type the text"), desk.keys("C-z")
    desk.see("Stopped"), desk.keys("bg; sleep 1; clear; jobs", "Enter"), desk.lose("Type the text"), desk.see("Stopped")
    desk.keys("fg", "Enter"), desk.keys("Hello", "Enter", "C-d"), desk.see("Nothing was done")

    editor = lab.write(lab.dir / "editor", "#!/bin/sh\necho editing; read x")
    editor.chmod(0o755)
    desk.keys(f"clear; EDITOR={editor} PS1=inner: SHELL=/bin/sh rostra", "Enter"), desk.see("╮")
    desk.see("ada")
    assert len(server.children()) == 1
    desk.resize(70, 20)
    until(lambda: any(len(line) == 70 and line.endswith("╮") for line in desk.screen.splitlines()), lambda: desk.screen)
    desk.keys("o"), desk.see("inner:"), desk.keys("echo $((6 * 7)) >/dev/tty; read x; exit", "Enter"), desk.see("\n42")
    desk.keys("Enter"), desk.see("╮"), desk.keys("E"), desk.see("editing"), desk.keys("C-c"), desk.see("editor failed")
    desk.keys("q"), desk.see("ready>")


def test_a_caller_that_may_not_write_rostras_files_gains_nothing(lab):
    warm_up(lab), call("task create", title="First")
    confined = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--bind", lab.tmp, lab.tmp, "--"]
    assert lab.run(*confined, "rostra", "task", "create", "Second", "-x", check=False).returncode != 0

    # A hostile one knows the socket's name, and is held to the same namespaces or to read-only files.
    place = lab.run(sys.executable, "-c", f"import {address.__name__} as a; print(a.locate(), end='')").stdout
    script = f"""
import os, sys
from rostra.engine.system.warm import address, client
address.locate, real = lambda: {place}, os.open
os.open = lambda path, flags, *_: real(path, os.O_RDONLY if sys.argv[1] == "read" and flags == os.O_WRONLY else flags)
print("answer:", client.call(["task", "create", "Third", "-x"], ["true"]))
"""
    other_mounts = ["bwrap", "--dev-bind", "/", "/", "--"]
    for prefix, mode in ((other_mounts, "write"), (["setpriv", "--no-new-privs"], "write"), ([], "read")):
        assert lab.run(*prefix, sys.executable, "-c", script, mode).stdout == "answer: None\n"
    assert len(call("task list")["tasks"]) == 1
    assert lab.run(sys.executable, "-c", script, "write").stdout.endswith("answer: 0\n")


def test_an_adopted_member_is_known_by_the_callers_ancestors(lab):
    server = warm_up(lab)
    lab.configure("[backends.shell]\ncommand = ['dash']\nidle = '^>'")
    pane = lab.pane("env", "PS1=> ", "dash", "-i")
    reach(pane, state="idle"), call("member adopt", target=pane, name="ada")
    lab.keys(pane, "rostra whoami --json >who", "Enter")
    until(lambda: (lab.repo / "who").exists() and (lab.repo / "who").read_text())
    assert '"ada"' in (lab.repo / "who").read_text() and list_warm(lab)[0] == server


def test_a_changed_config_or_an_upgrade_never_gets_an_old_answer(lab):
    (installed := Installation(lab)).upgrade()
    time.sleep(0.2)
    server = warm_up(lab, program=installed.python)
    lab.configure("nonsense")
    assert installed.rostra("active", code=3)["reason_code"] == "invalid_config"
    assert list_warm(lab)[0] == server

    version = installed.package / "engine/__init__.py"
    version.write_text(version.read_text() + 'VERSION = "9.9.9"\n')
    assert lab.run(installed.program, "--version").stdout == "rostra 9.9.9\n"
    assert warm_up(lab, program=installed.python) != server
    assert lab.run(installed.program, "--version").stdout == "rostra 9.9.9\n"


def test_the_callers_folder_counts_as_our_own(lab):
    warm_up(lab), use_standin(lab)
    path = call("member create", name="ada", coding_agent="standin", worktree=True)["worktree"]
    call("member stop", target="ada")
    plans = [lab.rostra("workspace", "clean", cwd=path, env=env) for env in ({}, {"ROSTRA_WARM": "0"})]
    assert plans[0] == plans[1] and os.path.isdir(path)
