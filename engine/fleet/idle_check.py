"""Tell without tmux that no member has changed.

With hundreds of panes, each tmux call costs the server milliseconds.
"""

import os
import string
import time
from collections.abc import Iterable

from rostra.engine.fleet.observe import Observation
from rostra.engine.system import processes
from rostra.engine.system.tmux import Pane

SILENT_SECONDS = 12
"""How long a terminal's time must stand still to prove silence.

Linux updates it only once in 8 seconds of output, but always at the first output after those.
"""


def all_at_rest(looks: list[Observation]) -> bool:
    """Return whether each live member was at rest when seen, still runs, and has long printed nothing."""
    return all(look.member.ended or _is_at_rest(look) for look in looks)


def _is_at_rest(look: Observation) -> bool:
    member, pane, _ = look
    if member.place:
        return True
    if member.background_id:
        return member.state in ("idle", "waiting")
    if not (pane and member.pid and member.state in ("idle", "waiting")):
        return False
    # These pass with no output, and a prompt may be waiting for that.
    if member.blocker in ("person_typing", "tmux_mode"):
        return False
    try:
        return time.time() - os.stat(pane.tty).st_mtime > SILENT_SECONDS and processes.exists(member.pid)
    except OSError:
        return False


def stamp_terminals(panes: Iterable[Pane]) -> object:
    """Return a value that changes when a terminal opens or closes, or when one of these panes prints.

    Return None while any has lately printed, since more output may then leave no trace. The same goes for a key in
    another terminal, which may be a tmux client that has turned to a member's pane.
    """
    terminals = {pane.tty for pane in panes if not pane.dead}
    if not terminals:
        return None
    folder, prefix = os.path.split(min(terminals).rstrip(string.digits))
    try:
        everyone = {f"{folder}/{name}" for name in os.listdir(folder) if name.rstrip(string.digits) == prefix}
        times = [os.stat(each).st_mtime if each in terminals else os.stat(each).st_atime for each in everyone]
    except OSError:
        return None
    return everyone if time.time() - max(times, default=0) > SILENT_SECONDS else None
