import os
import shutil
import signal
import subprocess
import time

import psutil

from rostra.engine.system import process_stats
from rostra.engine.system.processes import Process
from tests.lab.lab import until


def test_a_process_is_not_older_than_what_came_before_it():
    """Or an agent that was moved to another account would take the last one's usage limit for its own."""
    before = time.time()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        assert before - 0.02 <= Process(child.pid).created_at <= time.time()
    assert Process(child.pid).created_at == 0


def test_a_process_with_an_awkward_name_is_read_whole(tmp_path):
    program = shutil.copy(shutil.which("cat"), tmp_path / "a (long) name) of a program")
    with subprocess.Popen([program, "-", ""], stdin=subprocess.PIPE, env={"A": "b=c", "EMPTY": ""}) as child:
        until(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
        child.send_signal(signal.SIGSTOP)
        until(Process(child.pid).suspended)

        process = Process(child.pid)
        assert (process.name, process.argv[:2]) == ("a (long) name) of a program", [str(program), "-"])
        assert process.env == {"A": "b=c", "EMPTY": ""} and process.ancestors()[0].pid == os.getpid()
        assert process.running() and not process.in_foreground()
        child.kill()


def test_a_signal_never_reaches_another_process_that_has_the_same_pid():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        stat = process_stats.read_stat(child.pid)
        earlier = Process(child.pid, stat._replace(started=stat.started - 1))
        earlier.send(signal.SIGKILL)
        assert not earlier.running()
    assert child.returncode == 0
