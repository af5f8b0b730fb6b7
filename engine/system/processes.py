"""Inspecting other processes through psutil. One that ends while we ask gives empty answers, not errors."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar, cast

import psutil

T = TypeVar("T")
# On macOS, psutil raises the last two for some processes that are protected or are just ending.
_NO_ANSWER = (psutil.Error, OSError, SystemError, RuntimeError)


class Process:
    """A process, identified by `pid` and `started` together, because pids are reused."""

    def __init__(self, pid: int, handle: psutil.Process | None = None) -> None:
        self.pid = pid
        if handle:
            self._handle = handle

    @cached_property
    def _handle(self) -> psutil.Process:
        return psutil.Process(self.pid)

    def _ask(self, question: Callable[[psutil.Process], T], otherwise: T) -> T:
        try:
            return question(self._handle)
        except _NO_ANSWER:
            return otherwise

    @cached_property
    def created_at(self) -> float:
        """The start time in seconds since the epoch; 0 if the process is gone."""
        if sys.platform == "linux" and self.started:
            # psutil counts from a boot time in whole seconds, so a process would seem older than what came before it.
            return time.time() - time.clock_gettime(time.CLOCK_BOOTTIME) + self.started / 100
        return self.started / 100

    @cached_property
    def started(self) -> int:
        """A start time that stays the same when the clock is set; 0 if the process is gone."""
        if sys.platform not in ("linux", "darwin"):
            return round(100 * self._ask(psutil.Process.create_time, 0.0))
        # The public `create_time` follows the boot time, which NTP and a Mac's sleep move. This is the kernel's figure.
        return round(100 * self._ask(lambda handle: cast(Any, handle)._proc.create_time(monotonic=True), 0.0))

    @cached_property
    def name(self) -> str:
        return self._ask(psutil.Process.name, "")

    @cached_property
    def argv(self) -> list[str]:
        return self._ask(psutil.Process.cmdline, [])

    @cached_property
    def env(self) -> dict[str, str]:
        return self._ask(psutil.Process.environ, {})

    def cwd(self) -> str:
        return self._ask(psutil.Process.cwd, "")

    def open_files(self) -> list[str]:
        return self._ask(lambda handle: [file.path for file in handle.open_files()], [])

    def running(self) -> bool:
        return self._ask(psutil.Process.is_running, False) and self._lives()

    def _lives(self) -> bool:
        return self._ask(lambda handle: handle.status() != psutil.STATUS_ZOMBIE, False)

    def suspended(self) -> bool:
        return self._ask(lambda handle: handle.status() == psutil.STATUS_STOPPED, False)

    def cpu_seconds(self) -> float:
        return self._ask(lambda handle: sum(handle.cpu_times()[:2]), 0.0)

    def memory_bytes(self) -> int:
        return self._ask(lambda handle: handle.memory_info().rss, 0)

    def ancestors(self) -> list["Process"]:
        """Return its ancestors, its parent first."""
        return self._ask(lambda handle: [Process(parent.pid) for parent in handle.parents()], [])

    def in_foreground(self) -> bool:
        """Return whether keys typed into its terminal go to its process group. psutil has no call for this."""
        command = ["ps", "-o", "pgid=", "-o", "tpgid=", "-p", str(self.pid)]
        groups = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()
        return len(groups) == 2 and groups[0] == groups[1] and not self.suspended()

    def send(self, number: signal.Signals) -> None:
        """Send it a signal. psutil first checks that the pid is still this process."""
        with suppress(psutil.Error):
            self._handle.send_signal(number)


def find(pid: int | None, started: int | None) -> Process | None:
    """Return the process with that pid and start time, if it is still running."""
    if not pid:
        return None
    process = Process(pid)
    return process if process.started == started and process._lives() else None


def exists(pid: int) -> bool:
    """Return whether any process has that pid. It may be another process, but this is much cheaper than `find`."""
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def wait_for_exit(processes: list[Process], seconds: float) -> list[Process]:
    """Wait up to `seconds` for the processes to end, and return those that still run."""
    deadline = time.monotonic() + seconds
    while (processes := [process for process in processes if process.running()]) and time.monotonic() < deadline:
        time.sleep(0.05)
    return processes


class Tree:
    """The parents and children of all processes, from one scan of the process table."""

    def __init__(self) -> None:
        self._children: dict[int, list[int]] = {}
        self._handles: dict[int, psutil.Process] = {}
        for handle in psutil.process_iter():
            with suppress(*_NO_ANSWER):
                self._children.setdefault(handle.ppid(), []).append(handle.pid)
                self._handles[handle.pid] = handle

    def under(self, pid: int) -> Iterator[Process]:
        """Yield that process and its descendants, nearest first."""
        queue = [pid]
        for current in queue:
            yield Process(current, self._handles.get(current))
            queue += [child for child in self._children.get(current, ()) if child != current]


def working_folders() -> set[str]:
    """Return the current folder of every other process that we may inspect."""
    return {Process(pid).cwd() for pid in psutil.pids() if pid != os.getpid()} - {""}


def open_files() -> set[str]:
    """Return the open files of every process that we may inspect. This is slow."""
    return {path for pid in psutil.pids() for path in Process(pid).open_files()}


def pids_with_file_open(path: str, program: str) -> list[int]:
    """Return the pids that have the file open, among processes whose name starts with `program`."""
    named = (process for process in map(Process, psutil.pids()) if process.name.startswith(program))
    return [process.pid for process in named if os.path.realpath(path) in process.open_files()]


def find_by_variable(name: str, value: str) -> list[Process]:
    """Return the other processes that were started with this value in their environment."""
    others = (Process(pid) for pid in psutil.pids() if pid != os.getpid())
    return [process for process in others if process.env.get(name) == value]
