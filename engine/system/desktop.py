"""The desktop's notifications, and a terminal's bell."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

_APPLESCRIPT = ("on run argv", 'display notification (item 1 of argv) with title "Rostra"', "end run")


def notify(text: str, env: Mapping[str, str], seconds: float) -> None:
    """Show a desktop notification. Do nothing on a machine without a desktop."""
    if sys.platform == "darwin":
        argv = ["osascript", *(word for line in _APPLESCRIPT for word in ("-e", line)), "--", text]
    else:
        # As the summary, because a body is read as markup.
        argv = ["notify-send", "--app-name=Rostra", "--", text]
    nowhere = subprocess.DEVNULL
    with suppress(FileNotFoundError, subprocess.TimeoutExpired):
        subprocess.run(argv, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=seconds, check=False)


def ring_bell(terminal: str) -> None:
    """Ring a terminal's bell. Never wait for a terminal that has stopped reading, or that has just been closed."""
    with suppress(OSError):
        descriptor = os.open(terminal, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            os.write(descriptor, b"\a")
        finally:
            os.close(descriptor)
