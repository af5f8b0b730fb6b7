"""Running commands on other hosts through the user's own OpenSSH, with their config and host key checks."""

import os
import select
import subprocess
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

LINE_BYTES = 16 * 1024 * 1024


class ConnectionLost(Exception):
    """The other end closed, or was silent for too long."""


def build_argv(target: str, command: str, config_file: str | None, *options: str) -> list[str]:
    """Return the command line that runs `command`, in place of any `RemoteCommand` in the user's config."""
    return [
        "ssh",
        *(["-F", config_file] if config_file else []),
        "-oRemoteCommand=none",
        *options,
        "--",
        target,
        command,
    ]


class Session:
    def __init__(self, process: "subprocess.Popen[bytes]", errors: int, seconds: float) -> None:
        assert process.stdin and process.stdout
        self._process, self._errors, self._seconds = process, errors, seconds
        self._input, self._output, self._buffer = process.stdin, process.stdout.fileno(), b""

    def send(self, data: bytes) -> None:
        """Write all of `data` to the command's input, then close it."""
        os.set_blocking(self._input.fileno(), False)
        while data:
            if not select.select([], [self._input], [], self._seconds)[1]:
                raise ConnectionLost(f"it took no input for {self._seconds:g} s")
            try:
                data = data[os.write(self._input.fileno(), data) :]
            except BrokenPipeError:
                raise ConnectionLost(self._last_words()) from None
        self._input.close()

    def line(self) -> bytes:
        """Read the next line of the command's output."""
        while b"\n" not in self._buffer:
            if not select.select([self._output], [], [], self._seconds)[0]:
                raise ConnectionLost(f"it was silent for {self._seconds:g} s")
            if not (data := os.read(self._output, 1 << 20)) or len(self._buffer) > LINE_BYTES:
                raise ConnectionLost(self._last_words())
            self._buffer += data
        line, _, self._buffer = self._buffer.partition(b"\n")
        return line

    def _last_words(self) -> str:
        """Return the last line of ssh's error output, to say why the connection ended."""
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed the connection"
        lines = os.pread(self._errors, 8192, 0).decode(errors="replace").strip().splitlines()
        return lines[-1].strip().rstrip(".") if lines else "it closed the connection"


@contextmanager
def open_session(
    target: str, command: str, *, config_file: str | None, seconds: float, folder: str | None, env: Mapping[str, str]
) -> Iterator[Session]:
    """Run a command on `target`, without ever asking the user a question.

    Connections are shared through a socket in `folder`, if one is given.
    """
    settings = ["BatchMode=yes", f"ConnectTimeout={max(1, round(seconds))}", "ServerAliveInterval=5"]
    # The user's own session to that host may hold the forwarded ports, or be about to want them.
    settings.append("ClearAllForwardings=yes")
    if folder:
        # Relative, because the path of a socket has only about 100 bytes.
        name = f"ssh-{zlib.crc32(f'{config_file} {target}'.encode()):08x}"
        settings += ["ControlMaster=auto", "ControlPersist=60", f"ControlPath={name}"]
    words = build_argv(target, command, config_file, "-T", *(f"-o{setting}" for setting in settings))
    # A file, since the shared connection would hold a pipe open.
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, cwd=folder, env=env
        ) as process,
    ):
        try:
            yield Session(process, errors.fileno(), seconds)
        finally:
            process.kill()
