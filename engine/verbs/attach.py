import os

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Target, query
from rostra.engine.errors import Refused
from rostra.engine.fleet import state_rules, targets
from rostra.engine.fleet.results import MemberResult, about


class Request(Struct):
    target: Target


class Attached(MemberResult, kw_only=True):
    pane_id: str
    terminal_argv: list[str] | None = None
    """The command that attaches, when called from outside the member's tmux server."""
    terminal_env: dict[str, str] = {}


@query(Request, Attached, OPERATOR, terminal=True, examples=["rostra attach billing"])
def verb(ctx: Context, request: Request) -> Attached:
    """Go to a member's pane, from inside or outside tmux. The status line says how to come back."""
    member = targets.resolve(ctx, request.target)
    tmux = ctx.tmux(member.socket)
    panes = tmux.panes()
    if (pane := state_rules.own_pane(member, panes)) is None:
        raise Refused("no_pane", f"{member.name} is {member.state} and has no pane. Try `rostra resume {member.id}`.")
    prefix = "".join(tmux.run(["show-options", "-gv", "prefix"]))
    inside = os.path.realpath(os.environ.get("TMUX", "/").rsplit(",", 2)[0]) == member.socket
    here = panes.get(os.environ.get("TMUX_PANE", "")) if inside else None
    if here is None:
        way = f"{prefix} d comes back"
        argv = [*tmux.argv, "attach", "-t", pane.id, ";", "display", "-d", "4000", f"Rostra: {way}"]
        message = f"{member.name} is in pane {pane.id}; {way}."
        # tmux refuses to attach from inside another server while TMUX is set.
        return Attached(
            **about(member), pane_id=pane.id, message=message, terminal_argv=argv, terminal_env={"TMUX": ""}
        )
    key = "L" if here.session_id != pane.session_id else "l" if here.window_id != pane.window_id else ";"
    way = f"{prefix} {key} comes back"
    tmux.run(["switch-client", "-t", pane.id], ["display", "-d", "4000", f"Rostra: {way}"])
    return Attached(**about(member), pane_id=pane.id, reason_code="attached", message=f"Went to {member.name}; {way}.")
