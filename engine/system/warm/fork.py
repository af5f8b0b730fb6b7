"""The fork's side: it takes over all that the caller would have passed to a child, and runs the command."""

import fcntl
import marshal
import os
import resource
import select
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from rostra.engine.system.warm import LONGEST_MESSAGE, caller

_MOST_FILES = 253
_LIMITS = {value for name, value in vars(resource).items() if name.startswith("RLIMIT_")}
_exit_code = 1


def _take_files(received: list[int], numbers: list[int], kept: list[int]) -> list[int]:
    """Give the caller's files the numbers that they have there. Return `kept`, moved out of their way."""
    moved = [fcntl.fcntl(each, fcntl.F_DUPFD_CLOEXEC, max(numbers) + 1) for each in (*kept, *received)]
    for each in (*kept, *received):
        os.close(each)
    for each, number in zip(moved[len(kept) :], numbers, strict=True):
        os.dup2(each, number)
        os.close(each)
    return moved[: len(kept)]


def _reopen(old: TextIO) -> TextIO:
    """Return a new stream on the same descriptor. The old one remembers what kind of file that was."""
    by_line = old.fileno() == 2 or (old.fileno() == 1 and getattr(old, "write_through", False))
    return open(old.fileno(), old.mode, 1 if by_line else -1, old.encoding, old.errors, "\n", closefd=False)  # type: ignore[return-value]


def _end_with_caller(pipe: int) -> None:
    """Have the kernel kill this process when the pipe's other end closes, which only the caller holds."""
    fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    (watch := select.poll()).register(pipe)
    if watch.poll(0):
        raise BrokenPipeError


def _take_over(connection: socket.socket, pid: int, proof: os.stat_result) -> tuple[socket.socket, list[str]]:
    """Become like the caller, and return the connection and the command's words. Raise if that cannot be done."""
    request, (lock, folder, pipe, *files), *_ = socket.recv_fds(connection, LONGEST_MESSAGE, _MOST_FILES)
    if not (os.path.samestat(os.fstat(lock), proof) and fcntl.fcntl(lock, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY):
        raise PermissionError
    words, env, numbers, umask, ignored = marshal.loads(request)
    if not {0, 1, 2} <= set(numbers):
        raise ValueError
    os.fchdir(folder)
    os.close(lock)
    os.close(folder)
    os.umask(umask)
    for limit in _LIMITS:
        resource.setrlimit(limit, resource.prlimit(pid, limit))
    os.sched_setaffinity(0, os.sched_getaffinity(pid))
    for name in os.environb.keys() - env.keys():
        del os.environb[name]
    os.environb.update(env)
    time.tzset()
    tempfile.tempdir = None
    for number in {signal.SIGCHLD, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM, *ignored}:
        usual = signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
        signal.signal(number, signal.SIG_IGN if number in ignored else usual)
    own, pipe = _take_files(files, numbers, [connection.detach(), pipe])
    for name in ("stdin", "stdout", "stderr"):
        setattr(sys, name, stream := _reopen(getattr(sys, name)))
        setattr(sys, f"__{name}__", stream)
    _end_with_caller(pipe)
    caller.files = numbers
    return socket.socket(fileno=own), words


def run_call(connection: socket.socket, pid: int, proof: os.stat_result, run: Callable[[list[str]], int]) -> None:
    """Run the caller's command. `proof` is the file that the caller must have opened for writing."""
    global _exit_code
    try:
        os.setsid()
        connection.send(marshal.dumps(os.getpid()))
        connection, words = _take_over(connection, pid, proof)
        connection.send(marshal.dumps(True))
    except BaseException:
        # The caller then runs the command itself.
        os._exit(1)
    caller.pid, caller.connection = pid, connection
    try:
        _exit_code = run(words)
    except SystemExit as ending:
        _exit_code = int(ending.code or 0)


def report_end() -> None:
    """Send the exit code and end, once the command's threads have ended. In the warm process it does nothing."""
    if caller.connection:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        # The reader of a pipe would otherwise wait until this process's memory is freed.
        for each in caller.files:
            with suppress(OSError):
                os.close(each)
        with suppress(OSError):
            caller.connection.send(marshal.dumps(_exit_code))
        os._exit(0)
