"""A member's screen for the dash, which asks for it often: one tmux call, and no observation."""

from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import members
from rostra.engine.system.screen import Screen
from rostra.engine.system.tmux import SERVER


def capture(ctx: Context, member_id: str) -> Screen | None:
    """None if it has no pane. Keys are not hidden yet."""
    member = members.get(ctx.store, member_id)
    # A found member's pane is the operator's shell again, and no longer ours to show.
    if member.pane_id is None or (member.ended and not member.launch):
        return None
    who = ["display", "-p", "-t", member.pane_id, f"{SERVER} #{{pane_pid}}"]
    try:
        identity, *rows = ctx.tmux(member.socket).run(who, ["capture-pane", "-ep", "-t", member.pane_id])
    except Unavailable as error:
        if error.reason_code == "tmux_failed" and member.ended:
            return None
        raise
    return Screen(rows) if identity == f"{member.server} {member.pane_pid}" else None
