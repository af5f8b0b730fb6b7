import shutil
import signal
import subprocess
import time
from types import SimpleNamespace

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


def test_what_is_read_from_the_kernel_agrees_with_psutil(tmp_path, monkeypatch):
    program = shutil.copy(shutil.which("cat"), tmp_path / "a (long) name) of a program")
    with subprocess.Popen([program, "-", ""], stdin=subprocess.PIPE, env={"A": "b=c", "EMPTY": ""}) as child:
        until(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
        child.send_signal(signal.SIGSTOP)
        until(Process(child.pid).suspended)

        def read():
            process = Process(child.pid)
            family = [each.pid for each in process.ancestors()]
            return process.started, process.name, process.argv, process.env, family, process.running()

        direct, handle = read(), psutil.Process(child.pid)
        assert direct[1:5] == (handle.name(), handle.cmdline(), handle.environ(), [p.pid for p in handle.parents()])
        monkeypatch.setattr(process_stats, "sys", SimpleNamespace(platform="darwin"))
        assert read() == direct
        child.kill()


def test_a_signal_never_reaches_another_process_that_has_the_same_pid():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        stat = process_stats.read_stat(child.pid)
        earlier = Process(child.pid, stat._replace(started=stat.started - 1))
        earlier.send(signal.SIGKILL)
        assert not earlier.running()
    assert child.returncode == 0
