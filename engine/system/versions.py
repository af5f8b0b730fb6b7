"""Asking a program for its version."""

import re
import subprocess
import tempfile


def of(argv: list[str], path: str) -> str | None:
    """None if it gives none. It gets a home of its own, because some agents write files on any start."""
    with tempfile.TemporaryDirectory(prefix="rostra-") as home:
        try:
            done = subprocess.run(argv, env={"PATH": path, "HOME": home}, input=b"", capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return None
    found = re.search(rb"\d+(?:\.\d+)+", done.stdout)
    return found[0].decode() if found else None


def numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
