"""The receipt of `active --json` as the supervisor last wrote it, for scripts that poll.

Loading the engine would be most of that command's cost, so this imports none of it. The file is used only while the
config and the store are exactly as they were when it was written, and the fleet has just been observed.
"""

import os
import time

from rostra.engine import VERSION
from rostra.engine.system import user_paths

FRESH_SECONDS = 3
"""How long an observation of the fleet is trusted."""
SETTLED_SECONDS = 0.05
"""A file's time is coarse, so a second write within a moment of the first may not change it."""


def listing_path() -> str:
    return os.path.join(user_paths.state_folder(os.environ), "active.cache")


def describe_sources(store: str, configured_socket: str) -> tuple[str, float]:
    """Return a text that differs whenever the listing might, and the time of the latest change to its files."""
    facts: list[object] = [VERSION, user_paths.tmux_socket(configured_socket, os.environ)]
    latest = 0.0
    for path in (user_paths.config_file(os.environ), store, f"{store}-wal"):
        status = os.stat(path) if os.path.exists(path) else None
        facts += [path, status and (status.st_ino, status.st_size, status.st_mtime_ns)]
        latest = max(latest, status.st_mtime if status else 0)
    return ascii(facts), latest


def format_listing(store: str, configured_socket: str, observed_path: str, sources: str, receipt: str) -> str:
    return "\0".join([store, configured_socket, observed_path, sources, receipt + "\n"])


def read_listing() -> bytes | None:
    """Return the receipt for the operator, if it is still exact."""
    try:
        with open(listing_path(), "rb") as file:
            *header, receipt = file.read().split(b"\0")
        store, configured_socket, observed_path, sources = map(os.fsdecode, header)
        fresh = 0 <= time.time() - os.stat(observed_path).st_mtime < FRESH_SECONDS
        return receipt if fresh and describe_sources(store, configured_socket)[0] == sources else None
    except (OSError, ValueError):
        return None
