import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import background_sessions, freshness, members, state_rules, targets, view
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.hosts import leases, remote
from rostra.engine.lifecycle import launch, sleeping
from rostra.engine.system.terminal import SIDEBAR_COLUMNS
from rostra.engine.system.tmux import Pane, Tmux


class Request(Struct):
    target: Annotated[
        str | None,
        arg(
            "A member: [backend:]name, pane id, or a unique prefix of its id or session id.",
            positional=True,
            kind="member",
        ),
    ] = None
    next: Annotated[bool, arg("Go to the next member that waits for you, or has ended a turn unseen.")] = False
    beside: Annotated[bool, arg("Take your own pane along, to the left of the member's.")] = False


class Attached(MemberResult, kw_only=True):
    pane_id: str
    terminal_argv: list[str] | None = None
    """The command that attaches, when called from outside the member's tmux server."""
    terminal_env: dict[str, str] = {}


def _is_inside(socket: str) -> bool:
    """Return whether we were started by that tmux server: in a pane, in a popup or by a key."""
    return os.path.realpath(os.environ.get("TMUX", "/").rsplit(",", 2)[0]) == socket


def _find_current_pane(ctx: Context, socket: str) -> str | None:
    """Return the pane that the caller looks at. A popup and a key's command have none of their own."""
    tmux = ctx.tmux(socket)
    if not _is_inside(socket):
        return None
    return os.environ.get("TMUX_PANE") or (
        "".join(tmux.run(["display", "-p", "#{pane_id}"])) if tmux.terminals() else None
    )


def _find_next(ctx: Context) -> Member:
    """Return the most urgent member that needs a person, or the one after it if the caller is there already."""
    listed = view.list_members(ctx, freshness.refresh(ctx), "socket = ?", ctx.socket)
    needy = [each for each in listed if each.state == "waiting" or (each.state in ("idle", "asleep") and each.unseen)]
    here, panes = _find_current_pane(ctx, ctx.socket), [each.pane_id or "" for each in needy]
    if not needy:
        if here:
            ctx.tmux().run(["display", "-d", "2000", "Rostra: No member needs you."])
        raise Refused("none_waiting", "No member needs you.", next_action="none")
    return members.get(ctx.store, needy[(panes.index(here) + 1) % len(needy) if here in panes else 0].id)


def _go_beside(tmux: Tmux, here: Pane, pane: Pane) -> None:
    """Move our pane to the left of another, and go to that. Ours keeps its width, unless it has filled a window."""
    own, whole = tmux.run(["display", "-p", "-t", here.id, "#{pane_width} #{window_width}"])[0].split()
    # The client goes first: a session ends with its last pane, and would detach it.
    tmux.run(
        ["switch-client", "-t", pane.id],
        ["join-pane", "-fhb", "-l", str(SIDEBAR_COLUMNS) if own == whole else own, "-s", here.id, "-t", pane.id],
        ["select-pane", "-t", pane.id],
    )


def _attach_elsewhere(ctx: Context, member: Member) -> Attached:
    there, host = (
        leases.forward_verb(ctx, member, "attach", {}, Attached),
        leases.get_host(ctx, leases.require_running(ctx, member)),
    )
    argv = remote.build_terminal_argv(ctx, host, there.terminal_argv or [], there.terminal_env)
    return replace(there, terminal_argv=argv, terminal_env={})


@query(Request, Attached, OPERATOR, terminal=True, examples=["rostra attach billing", "rostra attach --next"])
def verb(ctx: Context, request: Request) -> Attached:
    """Go to a member's pane, from inside or outside tmux. The status line says how to come back."""
    if request.next == (request.target is not None):
        raise Usage("invalid_arguments", "Name one member, or give --next.")
    member = _find_next(ctx) if request.target is None else targets.resolve(ctx, request.target)
    if member.asleep:
        member = sleeping.wake(ctx, member)
        supervisor_control.ensure(ctx)
    if member.place and not member.ended:
        return _attach_elsewhere(ctx, member)
    tmux = ctx.tmux(member.socket)
    panes = tmux.panes()
    if member.background_id and not member.ended:
        pane = background_sessions.open_pane(ctx, member, launch.session_name(member.project))
    else:
        pane = state_rules.own_pane(member, panes)
    if pane is None:
        raise Refused("no_pane", f"{member.name} is {member.state} and has no pane. Try `rostra resume {member.id}`.")
    prefix = "".join(tmux.run(["show-options", "-gv", "prefix"]))
    here = panes.get(_find_current_pane(ctx, member.socket) or "")
    if here is None:
        way = f"{prefix} d comes back"
        argv = [*tmux.argv, "attach", "-t", pane.id, ";", "display", "-d", "4000", f"Rostra: {way}"]
        message = f"{member.name} is in pane {pane.id}; {way}."
        # tmux refuses to attach from inside another server while TMUX is set.
        return Attached(
            **about(member), pane_id=pane.id, message=message, terminal_argv=argv, terminal_env={"TMUX": ""}
        )
    key = "L" if here.session_id != pane.session_id else "l" if here.window_id != pane.window_id else ";"
    if request.beside and here.window_id != pane.window_id:
        _go_beside(tmux, here, pane)
        key = ";"
    way = f"{prefix} {key} comes back"
    tmux.run(["switch-client", "-t", pane.id], ["display", "-d", "4000", f"Rostra: {way}"])
    return Attached(**about(member), pane_id=pane.id, reason_code="attached", message=f"Went to {member.name}; {way}.")
