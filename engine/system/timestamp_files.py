"""Empty files whose time says when something last happened."""

import os
import time


def touch(path: str) -> None:
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    os.utime(path)


def seconds_since_touch(path: str) -> float:
    """Return the seconds since the file was touched; infinity if it never was, or if the clock has been set back."""
    try:
        seconds = -os.path.getmtime(path) + time.time()
    except OSError:
        return float("inf")
    return seconds if seconds > -1 else float("inf")
