"""Running the user's `setup` and `validate` commands."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.system.git import without_git_variables
from rostra.engine.system.processes import Tree
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls, strip_colours

HEAD_BYTES, TAIL_BYTES = 4 * 1024, 20 * 1024
GRACE_SECONDS = 2.0
WATCH_SECONDS = 1.0
Watch = Callable[[str], None]
"""Gets the output so far, every second."""
# A watcher in the command's group waits on a pipe from us, so the group ends even if we are killed.
_TETHERED = """exec 3<&0 </dev/null
(trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-"""


class ShellResult(NamedTuple):
    exit_code: int | None
    """The exit code, or None if the command timed out."""
    output: str
    """The start and the end of its output, redacted."""

    @property
    def ending(self) -> str:
        return "timed out" if self.exit_code is None else f"exited with {self.exit_code}"


class _Output:
    """Collects a command's output, and keeps only its start and its end."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._kept, self._dropped = descriptor, bytearray(), 0
        self._selector = selectors.PollSelector()
        self._selector.register(descriptor, selectors.EVENT_READ)

    def read(self, seconds: float) -> bool:
        """Read one chunk, and return whether any came within `seconds`."""
        if not self._selector.select(seconds):
            return False
        if not (chunk := os.read(self._descriptor, 1 << 16)):
            self._selector.unregister(self._descriptor)
        self._kept += chunk
        if (excess := len(self._kept) - HEAD_BYTES - TAIL_BYTES) > 0:
            del self._kept[HEAD_BYTES : HEAD_BYTES + excess]
            self._dropped += excess
        return bool(chunk)

    def follow(self, process: "subprocess.Popen[bytes]", seconds: float, watch: Watch | None = None) -> int | None:
        """Keep reading until the process exits, and return its exit code, or None after `seconds`."""
        deadline, shown_at = time.monotonic() + seconds, time.monotonic()
        while process.poll() is None and time.monotonic() < deadline:
            self.read(0.05)
            if watch and time.monotonic() > shown_at + WATCH_SECONDS:
                # A key that is only half written would not be recognised.
                watch(self.text().rpartition("\n")[0])
                shown_at = time.monotonic()
        return process.returncode

    def text(self) -> str:
        deadline = time.monotonic() + 1
        while self.read(0) and time.monotonic() < deadline:
            pass
        gap = f"\n[{self._dropped} bytes left out]\n".encode() if self._dropped else b""
        text = (self._kept[:HEAD_BYTES] + gap + self._kept[HEAD_BYTES:]).decode(errors="replace")
        return redact(escape_controls(strip_colours(text)))


def run(
    command: str,
    folder: str,
    env: Mapping[str, str],
    seconds: float,
    prefix: Sequence[str] = (),
    watch: Watch | None = None,
) -> ShellResult:
    """Run a shell command with no terminal and no input. All that it started in its process group ends with it."""
    env = {name: value for name, value in without_git_variables(env).items() if name != "ROSTRA_TOKEN"}
    with subprocess.Popen(
        ["/bin/sh", "-c", _TETHERED, "sh", *prefix, "/bin/sh", "-c", command],
        cwd=folder,
        env=env | {"PWD": folder},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        assert process.stdout
        output = _Output(process.stdout.fileno())
        try:
            if (code := output.follow(process, seconds, watch)) is None:
                _terminate(process, output)
        finally:
            _signal_group(process, signal.SIGKILL)
        return ShellResult(code, output.text())


def _terminate(process: "subprocess.Popen[bytes]", output: _Output) -> None:
    """Let the command clean up, then kill its descendants too: a test runner often gives them groups of their own."""
    family = [each for each in Tree().under(process.pid) if each.started]
    _signal_group(process, signal.SIGTERM)
    output.follow(process, GRACE_SECONDS)
    for each in family:
        each.send(signal.SIGKILL)


def _signal_group(process: "subprocess.Popen[bytes]", number: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, number)
