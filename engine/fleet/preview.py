"""Capture a member's screen for the dash. The dash asks often, so this makes one tmux call and no observation."""

from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases
from rostra.engine.system.screen import Screen
from rostra.engine.system.tmux import SERVER


def capture(ctx: Context, member: Member, scrollback: int = 0) -> Screen | None:
    """Return the member's screen, or None if it has no pane. Secrets on it are not yet redacted.

    Of a member on another machine, this gives only a last screen, or one with a draft.
    """
    if member.place:
        path = Path(leases.locate_screen(ctx, member))
        return Screen(path.read_text(encoding="utf-8").split("\n")) if path.exists() else None
    # A found member's pane is the operator's shell again, and no longer ours to show.
    if member.pane_id is None or (member.ended and not member.launch):
        return None
    who = ["display", "-p", "-t", member.pane_id, f"{SERVER} #{{pane_pid}}"]
    try:
        screen = ["capture-pane", "-ep", "-S", str(-scrollback), "-t", member.pane_id]
        identity, *rows = ctx.tmux(member.socket).run(who, screen)
    except Unavailable as error:
        if error.reason_code == "tmux_failed" and member.ended:
            return None
        raise
    return Screen(rows) if identity == f"{member.server} {member.pane_pid}" else None
