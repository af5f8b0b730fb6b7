"""Keeps the machine from going to sleep while it is idle, where the system has a way."""

import subprocess
import sys
import time
from contextlib import suppress

RETRY_SECONDS = 600
_HOLDER = (
    ["caffeinate", "-i"]
    if sys.platform == "darwin"
    else ["systemd-inhibit", "--what=idle:sleep", "--who=Rostra", "--why=The autopilot is on"]
)


class SleepBlocker:
    """Holds the system's lock through a `cat` that reads a pipe of ours, so that the lock ends with this process."""

    def __init__(self) -> None:
        self._holder: subprocess.Popen[bytes] | None = None
        self._retry_at = 0.0

    def hold(self, wanted: bool) -> None:
        if self._holder and not (wanted and self._holder.poll() is None):
            with suppress(subprocess.TimeoutExpired):
                self._holder.communicate(timeout=1)
            self._holder, self._retry_at = None, time.monotonic() + RETRY_SECONDS * wanted
        elif wanted and not self._holder and time.monotonic() >= self._retry_at:
            nowhere, self._retry_at = subprocess.DEVNULL, time.monotonic() + RETRY_SECONDS
            with suppress(OSError):
                self._holder = subprocess.Popen(
                    [*_HOLDER, "cat"], stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere
                )
