"""Read the kernel's facts about a process, through psutil."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

T = TypeVar("T")


class Stat(NamedTuple):
    parent: int
    started: int
    """Hundredths of a second, on a clock that stays the same when the time is set."""
    name: str
    zombie: bool
    stopped: bool
    cpu_seconds: float
    memory_bytes: int


def ask_psutil(pid: int, question: Callable[[psutil.Process], T], otherwise: T) -> T:
    """Ask psutil about a process. Return `otherwise` if the process is gone or may not be inspected."""
    try:
        return question(psutil.Process(pid))
    # On macOS, psutil raises the last two for some processes that are protected or are just ending.
    except (psutil.Error, OSError, SystemError, RuntimeError):
        return otherwise


def read_stat(pid: int) -> Stat | None:
    """Return the facts about a process, or None if there is no such process."""
    return ask_psutil(pid, _ask_for_stat, None)


def _ask_for_stat(handle: psutil.Process) -> Stat:
    cpu, memory = 0.0, 0
    with handle.oneshot():
        with suppress(psutil.AccessDenied, psutil.ZombieProcess):
            cpu, memory = sum(handle.cpu_times()[:2]), handle.memory_info().rss
        # The public `create_time` follows the boot time, which NTP and sleep move. This is the kernel's figure.
        started = handle._proc.create_time(monotonic=True)  # type: ignore[attr-defined]
        status = handle.status()
        zombie, stopped = status == psutil.STATUS_ZOMBIE, status == psutil.STATUS_STOPPED
        return Stat(handle.ppid(), round(100 * started), handle.name(), zombie, stopped, cpu, memory)


def map_parents() -> dict[int, int]:
    """Return the parent of every process. psutil's public calls would read each process three times."""
    found: dict[int, int] = psutil._ppid_map()  # type: ignore[attr-defined]
    return found


def is_in_foreground(pid: int) -> bool:
    """Return whether keys typed into the process's terminal go to its process group. psutil cannot say."""
    if sys.platform == "linux":
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].split()
            return fields[2] == fields[5]
        return False
    command = ["ps", "-o", "pgid=", "-o", "tpgid=", "-p", str(pid)]
    groups = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()
    return len(groups) == 2 and groups[0] == groups[1]
