"""The crash matrix in a fork of the warm process, which is itself killed as each call begins."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from rostra.cli import command_line
from rostra.engine.system.ids import new_id
from rostra.engine.system.warm import address, fork, server
from tests.lab import crashes
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received
from tests.reliability.test_crashes import wreck  # noqa: F401
from tests.reliability.wreck import rows
from tests.work import team

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(crashes.FORK_WARNING)]


def serve():
    def run(words):
        os.kill(os.getppid(), signal.SIGKILL)
        return command_line.run(words)

    sys.stdin, sys.stdout, sys.stderr = (open(at, "rww"[at], closefd=False) for at in range(3))  # noqa: SIM115
    server.serve(lambda: None, run)
    fork.report_end()


def call_warm(*words):
    """The fork inherits the matrix's traps. If one kills it, this process follows, as the matrix expects."""
    (path := Path(*address.locate())).parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    warm = crashes.start(serve)
    until(path.exists)
    done = subprocess.run(["rostra", *words], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    warm.join()
    assert warm.exitcode == -signal.SIGKILL
    if done.returncode:
        assert (done.returncode, done.stdout) == (7, "") and "may have had its effect" in done.stderr
        os.kill(os.getpid(), signal.SIGKILL)


def test_spawn(wreck, lab):  # noqa: F811
    started = 0
    while True:
        task, operation = team.create(), new_id("op")
        words = "spawn", "worker", "--task", task, "--coding-agent", "standin", "--operation-id", operation, "-x"
        if not wreck.matrix.kill(partial(call_warm, *words)):
            break
        again = partial(call, "spawn", None, operation_id=operation, role="worker", task=task, coding_agent="standin")
        receipt, started = wreck.recover(again), started + 1
        assert rows("SELECT id FROM members WHERE state = 'idle'") == [(receipt["member_id"],)]
        until(lambda: len(received(lab)) >= started)  # noqa: B023
        assert len(received(lab)) == started
        call("member stop", target=receipt["member_id"])
    assert started >= 12 and wreck.matrix.reached("warm.fork.run_call", "Git.attempt", "Tmux.open_window")
