"""Asking a program for its version."""

import re
import subprocess
import tempfile


def read_version(argv: list[str], path: str) -> str | None:
    """Run `argv` and return the version that it prints, or None.

    It gets a temporary home, because some agents write files on any start.
    """
    with tempfile.TemporaryDirectory(prefix="rostra-") as home:
        try:
            done = subprocess.run(argv, env={"PATH": path, "HOME": home}, input=b"", capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return None
    found = re.search(rb"\d+(?:\.\d+)+", done.stdout)
    return found[0].decode() if found else None


def parse_version(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]
