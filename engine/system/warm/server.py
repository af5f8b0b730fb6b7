"""The warm process. It has one thread, reads no config and no store, and only forks."""

import atexit
import fcntl
import gc
import os
import signal
import socket
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from rostra.engine.system.warm import address, fork

IDLE_SECONDS = 3600
LOOK_SECONDS = 60


def _stamp(paths: list[str]) -> list[int]:
    return [os.stat(path).st_ctime_ns for path in paths]


class _Code:
    """The files of Rostra that were imported, and the folders in which an installer replaces other packages."""

    def __init__(self, began_ns: int) -> None:
        own = [module.__file__ for name, module in sys.modules.items() if name.startswith("rostra.")]
        self._paths = [sys.executable, *filter(os.path.exists, sys.path), *filter(None, own)]
        self._stamps, now = _stamp(self._paths), time.time_ns()
        self._was_steady = not any(began_ns <= each <= now for each in self._stamps)

    def is_current(self) -> bool:
        try:
            return self._was_steady and _stamp(self._paths) == self._stamps
        except OSError:
            return False


def _identify_peer(connection: socket.socket, rights: list[object]) -> int | None:
    """Return the caller's pid, if it is our user's and has exactly our rights."""
    pid, uid, _ = struct.unpack("iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    with suppress(OSError):
        if uid == os.getuid() and pid and address.describe_rights(pid) == rights:
            return int(pid)
    return None


def _listen(folder: str, name: str) -> socket.socket:
    listener, opened = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET), os.open(folder, os.O_PATH)
    with suppress(FileNotFoundError):
        os.unlink(os.path.join(folder, name))
    listener.bind(address.shorten(opened, name))
    listener.listen(128)
    os.close(opened)
    listener.settimeout(LOOK_SECONDS)
    return listener


def _fork_for_caller(listener: socket.socket, code: _Code, lock_path: str) -> tuple[socket.socket, int] | None:
    """Accept calls. A fork returns its connection and its caller's pid, and this process None at its end."""
    rights, used_at = address.describe_rights(os.getpid()), time.monotonic()
    while time.monotonic() - used_at < IDLE_SECONDS and os.path.exists(lock_path):
        try:
            connection = listener.accept()[0]
        except TimeoutError:
            continue
        if not code.is_current():
            return None
        if pid := _identify_peer(connection, rights):
            if os.fork() == 0:
                return connection, pid
            used_at = time.monotonic()
        connection.close()
    return None


def serve(load: Callable[[], None], run: Callable[[list[str]], int]) -> None:
    """Call `load`, then have `run` called in a fork for each caller, until the code changes or no one calls."""
    # A file's time is a few milliseconds behind the clock.
    began_ns, (folder, name) = time.time_ns() - 100_000_000, address.locate()
    os.umask(0o077)
    with open(lock_path := os.path.join(folder, f"{name}.lock"), "ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        # Before the libraries' handlers, so that it runs after them.
        atexit.register(fork.report_end)
        gc.disable()
        load()
        # A collection in a fork would otherwise copy every page.
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        proof = os.fstat(lock.fileno())
        with _listen(folder, name) as listener:
            accepted = _fork_for_caller(listener, _Code(began_ns), lock_path)
    if accepted:
        fork.run_call(*accepted, proof, run)
