"""Talks to a command on another machine through a program that reaches it, such as ssh or `kubectl exec`."""

import os
import select
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

LINE_BYTES = 512 * 1024 * 1024


class ConnectionLost(Exception):
    """The other end closed, or was silent for too long."""


def _wait_for(descriptor: int, event: int, seconds: float) -> bool:
    (watch := select.poll()).register(descriptor, event)
    return bool(watch.poll(seconds * 1000))


class Session:
    """One thread may read, and any may send."""

    def __init__(self, process: "subprocess.Popen[bytes]", errors: int, seconds: float) -> None:
        assert process.stdin and process.stdout
        self._process, self._errors, self._seconds = process, errors, seconds
        self._input, self._output, self._buffer = process.stdin, process.stdout.fileno(), bytearray()
        self._sending = threading.Lock()
        os.set_blocking(self._input.fileno(), False)

    def send(self, data: bytes) -> None:
        """Write all of `data` to the command's input."""
        left = memoryview(data)
        with self._sending:
            while left:
                if self._input.closed:
                    raise ConnectionLost("it closed the connection")
                if not _wait_for(self._input.fileno(), select.POLLOUT, self._seconds):
                    raise ConnectionLost(f"it took no input for {self._seconds:g} s")
                try:
                    left = left[os.write(self._input.fileno(), left) :]
                except BrokenPipeError:
                    raise ConnectionLost(self._last_words()) from None

    def close_input(self) -> None:
        with self._sending:
            self._input.close()

    def end(self) -> None:
        """End the program, so that a thread which reads or sends gets `ConnectionLost`."""
        self._process.kill()
        self.close_input()

    def line(self) -> bytes:
        """Read the next line of the command's output."""
        searched = 0
        while (end := self._buffer.find(b"\n", searched)) < 0:
            if not _wait_for(self._output, select.POLLIN, self._seconds):
                raise ConnectionLost(f"it was silent for {self._seconds:g} s")
            if (searched := len(self._buffer)) > LINE_BYTES:
                raise ConnectionLost(f"it sent more than {LINE_BYTES >> 20} MiB at once")
            if not (data := os.read(self._output, 1 << 16)):
                raise ConnectionLost(self._last_words())
            self._buffer += data
        line, self._buffer = bytes(self._buffer[:end]), self._buffer[end + 1 :]
        return line

    def _last_words(self) -> str:
        """Return the end of the program's error output, to say why the connection ended."""
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed the connection"
        lines = os.pread(self._errors, 8192, 0).decode(errors="replace").strip().splitlines()
        # kubectl ends with this line, which says less than the one before it.
        telling = [line for line in lines if not line.startswith("command terminated with exit code")] or lines
        return telling[-1].strip().rstrip(".") if lines else "it closed the connection"


@contextmanager
def open_session(argv: Sequence[str], seconds: float, folder: str | None, env: Mapping[str, str]) -> Iterator[Session]:
    """Start the program in `folder`. It counts as lost once it is silent for `seconds`."""
    with ExitStack() as stack:
        # A file, since ssh's shared connection would hold a pipe open.
        errors, pipe = stack.enter_context(tempfile.TemporaryFile()), subprocess.PIPE
        try:
            process = subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=errors, cwd=folder, env=env)
        except OSError as error:
            raise ConnectionLost(f"`{argv[0]}` could not be run: {error.strerror}") from None
        stack.enter_context(process)
        stack.callback((session := Session(process, errors.fileno(), seconds)).end)
        yield session
