"""Read the kernel's facts about a process.

On Linux one small file has them all. Reading it directly is several times cheaper than psutil, whose import alone
would be a tenth of a handoff.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
_TICKS, _PAGE_BYTES = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")


class Stat(NamedTuple):
    parent: int
    started: int
    """Hundredths of a second, on a clock that stays the same when the time is set."""
    name: str
    """Linux cuts it to 15 bytes."""
    zombie: bool
    stopped: bool
    cpu_seconds: float
    memory_bytes: int


def ask_psutil(pid: int, question: Callable[[Any], T], otherwise: T) -> T:
    """Ask psutil about a process. Return `otherwise` if the process is gone or may not be inspected."""
    import psutil

    try:
        return question(psutil.Process(pid))
    # On macOS, psutil raises the last two for some processes that are protected or are just ending.
    except (psutil.Error, OSError, SystemError, RuntimeError):
        return otherwise


def read_stat(pid: int) -> Stat | None:
    """Return the facts about a process, or None if there is no such process."""
    if sys.platform != "linux":
        return ask_psutil(pid, _ask_for_stat, None)
    if not (found := _split_stat(pid)):
        return None
    name, fields = found
    cpu, started = (int(fields[11]) + int(fields[12])) / _TICKS, round(100 * int(fields[19]) / _TICKS)
    return Stat(int(fields[1]), started, name, fields[0] == b"Z", fields[0] == b"T", cpu, int(fields[21]) * _PAGE_BYTES)


def _ask_for_stat(handle: Any) -> Stat:
    import psutil

    cpu, memory = 0.0, 0
    with handle.oneshot():
        with suppress(psutil.AccessDenied, psutil.ZombieProcess):
            cpu, memory = sum(handle.cpu_times()[:2]), handle.memory_info().rss
        # The public `create_time` follows the boot time, which NTP and a Mac's sleep move. This is the kernel's figure.
        started = handle._proc.create_time(monotonic=True) if sys.platform == "darwin" else handle.create_time()
        status = handle.status()
        zombie, stopped = status == psutil.STATUS_ZOMBIE, status == psutil.STATUS_STOPPED
        return Stat(handle.ppid(), round(100 * started), handle.name(), zombie, stopped, cpu, memory)


def _read_file(pid: int, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
            return file.read(1024) if name == "stat" else file.readall()
    except OSError:
        return b""


def _split_stat(pid: int) -> tuple[str, list[bytes]] | None:
    """Return a process's name, and the fields of its `stat` file that follow the name."""
    head, _, rest = _read_file(pid, "stat").rpartition(b") ")
    return (os.fsdecode(head.partition(b"(")[2]), rest.split(maxsplit=22)) if head else None


def read_environment(pid: int) -> dict[str, str]:
    """Return the environment that a process was started with."""
    if sys.platform != "linux":
        return ask_psutil(pid, lambda handle: handle.environ(), {})
    pairs = (entry.partition("=") for entry in os.fsdecode(_read_file(pid, "environ")).split("\0"))
    return {name: value for name, equals, value in pairs if name and equals}


def read_arguments(pid: int) -> list[str]:
    """Return a process's command line. One that has set its own title is split at spaces."""
    if sys.platform != "linux":
        return ask_psutil(pid, lambda handle: handle.cmdline(), [])
    if not (line := os.fsdecode(_read_file(pid, "cmdline")).removesuffix("\0")):
        return []
    return line.split("\0") if "\0" in line else line.split(" ")


def is_in_foreground(pid: int) -> bool:
    """Return whether keys typed into the process's terminal go to its process group."""
    if sys.platform == "linux":
        return (found := _split_stat(pid)) is not None and found[1][2] == found[1][5]
    import subprocess

    command = ["ps", "-o", "pgid=", "-o", "tpgid=", "-p", str(pid)]
    groups = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()
    return len(groups) == 2 and groups[0] == groups[1]


def list_pids() -> list[int]:
    if sys.platform == "linux":
        return [int(name) for name in os.listdir("/proc") if name.isdigit()]
    import psutil

    return psutil.pids()
