"""The process that called this command. That is this process itself, unless it is a fork of the warm one."""

import marshal
import os
import socket
import subprocess
from collections.abc import Mapping, Sequence

from rostra.engine.system.warm import LONGEST_MESSAGE

pid: int | None = None
connection: socket.socket | None = None
files: list[int] = []


def get_pid() -> int:
    return pid or os.getpid()


def is_us(other: int) -> bool:
    return other in (pid, os.getpid())


def run_program(argv: Sequence[str], env: Mapping[str, str], cwd: str | None) -> int:
    """Run a program as the caller's child, since only that has the terminal's job control. Return its exit code."""
    if connection is None:
        return subprocess.run(argv, env=env, cwd=cwd, check=False).returncode
    connection.send(marshal.dumps((list(argv), dict(env), cwd)))
    try:
        answer = marshal.loads(connection.recv(LONGEST_MESSAGE))
    except KeyboardInterrupt:
        # The program got that Ctrl-C too, and keeps the terminal until it ends.
        _await_answer(connection)
        raise
    if isinstance(answer, tuple):
        raise OSError(*answer)
    return int(answer)


def _await_answer(connection: socket.socket) -> None:
    while True:
        try:
            connection.recv(LONGEST_MESSAGE)
            return
        except KeyboardInterrupt:
            continue


def move_there() -> None:
    """Have the caller run this command from its start, if this is a fork. Call it before any effect."""
    if connection:
        connection.send(marshal.dumps(None))
        os._exit(0)
