"""Inspecting other processes. One that ends while we ask gives empty answers, not errors."""

import math
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import psutil

from rostra.engine.system import process_stats
from rostra.engine.system.process_stats import Stat, ask_psutil, read_stat
from rostra.engine.system.warm import caller


class Process:
    """A process, identified by `pid` and `started` together, because pids are reused."""

    noted_start: float | None = None
    """An earlier answer of `created_at`."""

    def __init__(self, pid: int, stat: Stat | None = None) -> None:
        self.pid = pid
        if stat:
            self.first_seen = stat

    @cached_property
    def first_seen(self) -> Stat | None:
        """Its facts as they were first read."""
        return read_stat(self.pid)

    def _read_again(self) -> Stat | None:
        """Return its present facts, or None if its pid is free or belongs to another process."""
        started, stat = self.started, read_stat(self.pid)
        return stat if stat and stat.started == started else None

    @property
    def age(self) -> float:
        """The seconds since it started."""
        now = time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.time()
        return now - self.started / 100

    @property
    def created_at(self) -> float:
        """What the clock showed at its start, or less if the clock has been set back; 0 if the process is gone.

        Linux keeps only its age, which leaves out a jump of the clock, as under WSL2 after sleep. So times that were
        noted before count too: `noted_start`, and that of its folder in /proc, which is made when it is first read.
        """
        times = [time.time() - self.age, self.noted_start or math.inf]
        with suppress(OSError):
            times.append(os.stat(f"/proc/{self.pid}").st_ctime)
        return min(times) if self.started else 0

    @property
    def started(self) -> int:
        """A start time that stays the same when the clock is set; 0 if the process is gone."""
        return self.first_seen.started if self.first_seen else 0

    @property
    def name(self) -> str:
        return self.first_seen.name if self.first_seen else ""

    @cached_property
    def argv(self) -> list[str]:
        return ask_psutil(self.pid, lambda handle: handle.cmdline(), [])

    @cached_property
    def env(self) -> dict[str, str]:
        return ask_psutil(self.pid, lambda handle: handle.environ(), {})

    def cwd(self) -> str:
        return ask_psutil(self.pid, lambda handle: str(handle.cwd()), "")

    def open_files(self) -> list[str]:
        return ask_psutil(self.pid, lambda handle: [file.path for file in handle.open_files()], [])

    def running(self) -> bool:
        return (stat := self._read_again()) is not None and not stat.zombie

    def suspended(self) -> bool:
        return (stat := self._read_again()) is not None and stat.stopped

    def ancestors(self) -> list["Process"]:
        """Return its ancestors, its parent first."""
        line = [self]
        while (stat := line[-1].first_seen) and stat.parent and stat.parent != line[-1].pid:
            line.append(Process(stat.parent))
        return line[1:]

    def find_session(self) -> int | None:
        with suppress(OSError):
            return os.getsid(self.pid)
        return None

    def in_foreground(self) -> bool:
        """Return whether it gets the keys that are typed into its terminal."""
        return process_stats.is_in_foreground(self.pid) and not self.suspended()

    def send(self, number: signal.Signals) -> None:
        """Send it a signal, if its pid is still this process."""
        if self._read_again():
            with suppress(OSError):
                os.kill(self.pid, number)


def find(pid: int | None, started: int | None) -> Process | None:
    """Return the process with that pid and start time, if it is still running."""
    stat = read_stat(pid) if pid else None
    return Process(pid, stat) if pid and stat and stat.started == started and not stat.zombie else None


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


def end_all(processes: list[Process], seconds: float) -> None:
    """Ask the processes to end, and kill those that still run after `seconds`."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        for process in processes:
            process.send(number)
        processes = wait_for_exit(processes, seconds)


class Tree:
    """The parents and children of all processes, from one scan of the process table."""

    def __init__(self) -> None:
        self._children: dict[int, list[int]] = {}
        for pid, parent in process_stats.map_parents().items():
            self._children.setdefault(parent, []).append(pid)

    def under(self, pid: int) -> Iterator[Process]:
        """Yield that process and its descendants, nearest first."""
        queue = [pid]
        for current in queue:
            process = Process(current)
            # Read now, so that a later process with this pid is not taken for it.
            process.first_seen = read_stat(current)
            yield process
            queue += [child for child in self._children.get(current, ()) if child != current]


def list_others() -> list[Process]:
    """Return every process but this one and its caller."""
    return [Process(pid) for pid in psutil.pids() if not caller.is_us(pid)]


def pids_with_file_open(path: str, program: str) -> list[int]:
    """Return the pids that have the file open, among processes whose name starts with `program`."""
    named = (process for process in map(Process, psutil.pids()) if process.name.startswith(program))
    return [process.pid for process in named if os.path.realpath(path) in process.open_files()]


def find_by_variable(name: str, value: str) -> list[Process]:
    """Return the other processes that were started with this value in their environment."""
    return [process for process in list_others() if process.env.get(name) == value]
