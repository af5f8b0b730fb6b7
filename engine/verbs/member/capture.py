from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Target, query
from rostra.engine.errors import Refused
from rostra.engine.fleet import members, preview, screen_redaction, state_rules, targets
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.hosts import leases


class Request(Struct):
    target: Target
    lines: Annotated[int, arg("Lines of scrollback to add above the screen.", metavar="N", most=2000)] = 0
    color: Annotated[bool, arg("Keep the colour sequences.")] = False
    cached: Annotated[bool, arg("Use the stored pane, without observing the fleet. TARGET is a whole id.")] = False


class Capture(MemberResult, kw_only=True):
    text: str
    truncated: bool = False


@query(Request, Capture, "member:read", examples=["rostra member capture billing --lines 100"])
def verb(ctx: Context, request: Request) -> Capture:
    """Print what a member's pane shows, with API keys and tokens hidden."""
    member = (
        members.get(ctx.store, request.target) if request.cached else targets.resolve(ctx, request.target, probe=False)
    )
    if member.place and not member.ended:
        return leases.forward_verb(ctx, member, "member capture", asdict(request), Capture)
    if request.cached or member.place:
        screen = preview.capture(ctx, member, request.lines)
    else:
        tmux = ctx.tmux(member.socket)
        pane = state_rules.own_pane(member, tmux.panes())
        # A found member's pane is the operator's shell again, and no longer ours to show.
        screen = None if pane is None or (member.ended and not member.launch) else tmux.history(pane.id, request.lines)
    if screen is None:
        raise Refused("no_pane", f"{member.name} is {member.state} and has no pane. See `rostra logs {member.id}`.")
    rows = screen_redaction.hide_in_colour(screen) if request.color else screen_redaction.redact_lines(screen.lines)
    whole = "\n".join(rows).rstrip("\n")
    text = pages.take_text(whole[::-1], ctx.page_bytes)[::-1]
    return Capture(**about(member), text=text, truncated=text != whole)
