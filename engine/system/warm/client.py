"""The caller's side. Every command pays for what this imports, so it uses the standard library's built-in modules."""

import _signal
import _socket
import marshal
import os
import sys

from rostra.engine.system import user_paths
from rostra.engine.system.warm import LONGEST_MESSAGE, address

SWITCH = "ROSTRA_WARM"
"""With the value 0, each command runs in its caller."""
PATIENCE_SECONDS = 2
_FATAL = (_signal.SIGINT, _signal.SIGHUP, _signal.SIGQUIT, _signal.SIGTERM)
_CUT_OFF = b"error: The command was killed before it ended. It may have had its effect.\n"


def call(words: list[str], server: list[str]) -> int | None:
    """Run a command in the warm process, and return its exit code. None means that the caller must run it.

    If there is no warm process, the command `server` is started for later calls.
    """
    if sys.platform != "linux" or os.environ.get(SWITCH) == "0" or _is_in_background():
        return None
    try:
        inherited = _list_inherited()
        folder, name = address.locate()
    except OSError:
        return None
    connection, opened = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET), list[int]()
    try:
        try:
            opened.append(os.open(folder, os.O_PATH))
            # Only a caller that no sandbox keeps from Rostra's files can open the lock for writing.
            opened += [os.open(f"{folder}/{name}.lock", os.O_WRONLY), os.open(".", os.O_PATH), *os.pipe()]
            connection.settimeout(PATIENCE_SECONDS)
            connection.connect(address.shorten(opened[0], name))
            pid = marshal.loads(connection.recv(LONGEST_MESSAGE))
        except (OSError, EOFError):
            _start_server(folder, name, server)
            return None
        connection.settimeout(None)
        return _Call(connection, pid).run(_build_request(words, inherited), [*opened[1:4], *inherited])
    finally:
        connection.close()
        for each in opened:
            os.close(each)


def _is_in_background() -> bool:
    """The kernel keeps a background job from reading its terminal, and would not keep a fork from it."""
    try:
        return os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False


def _list_inherited() -> list[int]:
    """Return the descriptors that this process was started with, such as that of a shell's `<(command)`."""
    return [int(name) for name in os.listdir("/proc/self/fd") if os.path.lexists(f"/proc/self/fd/{name}")]


def _build_request(words: list[str], inherited: list[int]) -> bytes:
    umask = os.umask(0)
    os.umask(umask)
    ignored = [number for number in _signal.valid_signals() if _signal.getsignal(number) == _signal.SIG_IGN]
    return marshal.dumps((words, dict(os.environb), inherited, umask, ignored))


def _start_server(folder: str, name: str, server: list[str]) -> None:
    """Start a warm process, unless one holds the lock or Rostra has never been used here."""
    import fcntl
    from contextlib import suppress

    from rostra.engine.system import daemon

    if os.path.isdir(os.path.dirname(folder)) or os.path.isdir(user_paths.config_folder(os.environ)):
        with suppress(OSError):
            for each in (os.path.dirname(folder), folder):
                os.makedirs(each, mode=0o700, exist_ok=True)
            with open(os.open(f"{folder}/{name}.lock", os.O_CREAT | os.O_WRONLY, 0o600), "wb") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            daemon.start(server, address.build_environment(), f"{folder}/{name}.log")


class _Call:
    """A call that a fork is ready to run. It gets the caller's signals, and may ask for programs on the terminal."""

    def __init__(self, connection: _socket.socket, pid: int) -> None:
        self._connection, self._pid, self._fatal = connection, pid, 0

    def run(self, request: bytes, files: list[int]) -> int | None:
        """Have the fork run the command, and return its exit code. None means that it leaves that to the caller."""
        handled = [*_FATAL, _signal.SIGWINCH, _signal.SIGTSTP]
        before = {number: _signal.getsignal(number) for number in handled}
        for number in handled:
            if before[number] != _signal.SIG_IGN:
                _signal.signal(number, self._suspend if number == _signal.SIGTSTP else self._pass_on)
        is_taken, packed = False, b"".join(each.to_bytes(4, sys.byteorder) for each in files)
        try:
            self._connection.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
            is_taken = bool(self._receive())
            while isinstance(message := self._receive(), tuple):
                self._connection.send(marshal.dumps(_run_program(*message)))  # type: ignore[arg-type]
            assert message is None or isinstance(message, int)
            return message
        except (OSError, EOFError):
            if self._fatal:
                _signal.signal(self._fatal, _signal.SIG_DFL)
                _signal.raise_signal(self._fatal)
            if is_taken:
                os.write(2, _CUT_OFF)
            return 7 if is_taken else None
        finally:
            for number, handler in before.items():
                _signal.signal(number, handler)

    def _receive(self) -> object:
        return marshal.loads(self._connection.recv(LONGEST_MESSAGE))

    def _pass_on(self, number: int, _: object = None) -> None:
        """Send a terminal's signal to the fork's whole process group, as the terminal would."""
        self._fatal = number if number in _FATAL else self._fatal
        try:
            os.kill(self._pid if number == _signal.SIGTERM else -self._pid, number)
        except ProcessLookupError:
            return

    def _suspend(self, number: int, _: object) -> None:
        self._pass_on(_signal.SIGSTOP)
        _signal.signal(number, _signal.SIG_DFL)
        _signal.raise_signal(number)
        _signal.signal(number, self._suspend)
        self._pass_on(_signal.SIGCONT)


def _run_program(argv: list[str], env: dict[str, str], cwd: str | None) -> int | tuple[object, ...]:
    """Return the exit code of a program on our terminal, or the arguments of the `OSError` if it cannot start."""
    import subprocess

    try:
        return subprocess.run(argv, env=env, cwd=cwd, check=False).returncode
    except OSError as error:
        return error.errno, error.strerror, error.filename
