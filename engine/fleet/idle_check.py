"""Telling without tmux that no member has changed. With hundreds of panes, each call costs its server milliseconds."""

import os
import time

from rostra.engine.fleet.observe import Look
from rostra.engine.system import processes

SILENT_SECONDS = 12
"""Linux moves a terminal's time only once in 8 seconds of output, but always at the first output after those."""


def holds(looks: list[Look]) -> bool:
    """Whether each was at rest when it was seen, still runs, and has long written nothing to its terminal."""
    return all(look.member.ended or _rests(look) for look in looks)


def _rests(look: Look) -> bool:
    member, pane, _ = look
    if not (pane and member.pid and member.state in ("idle", "waiting")):
        return False
    # These pass with no output, and a prompt may be waiting for that.
    if member.blocker in ("person_typing", "tmux_mode"):
        return False
    try:
        return time.time() - os.stat(pane.tty).st_mtime > SILENT_SECONDS and processes.exists(member.pid)
    except OSError:
        return False
