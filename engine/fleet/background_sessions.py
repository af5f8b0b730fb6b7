"""Members that run in a vendor's own background service, as after `claude --bg`. They have no pane."""

import os
import shutil
from typing import Literal

from rostra.engine import backends
from rostra.engine.backends.values import BackgroundSession
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry, discover, state_rules
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.state_rules import Changes
from rostra.engine.system import processes, programs
from rostra.engine.system.ids import derived_id
from rostra.engine.system.processes import Process, Tree
from rostra.engine.system.tmux import Pane

STOP_SECONDS = 30


def find_new(ctx: Context, known: list[Member]) -> list[Member]:
    """Return a member, not yet stored, for each session in an account's home that none of `known` stands for."""
    pids, new = {member.pid for member in known}, []
    for name in backends.BUILT_IN:
        for home in {each.home for each in account_registry.all_accounts(ctx, name)}:
            for session in ctx.backend(name).list_background_sessions(home):
                if session.pid not in pids and (process := Process(session.pid)).running():
                    member_id = derived_id("mb", session.id, process.pid, process.started)
                    # Its process was started ahead with another environment, so its provider is not known.
                    place = {"socket": ctx.socket, "home": home, "background_id": session.id}
                    new.append(discover.build_member(ctx, member_id, name, process, session.argv, **place))
    return new


def read_changes(ctx: Context, members: list[Member]) -> list[tuple[Member, Changes]]:
    """Return each member with the changes that its vendor's files show."""
    homes = {(member.backend, member.home) for member in members}
    found = {each.pid: each for name, home in homes for each in ctx.backend(name).list_background_sessions(home)}
    return [(member, _read_member(ctx, member, found.get(member.pid or 0))) for member in members]


def _read_member(ctx: Context, member: Member, session: BackgroundSession | None) -> Changes:
    if (process := processes.find(member.pid, member.started)) is None:
        return state_rules.ended_state("exited", "stopped" if member.stopped else None)
    if session is None:
        return state_rules.unknown_state(f"{member.backend} reports no status for it")
    reading = session.reading
    changes: Changes = {
        "state": reading.state,
        "reason": reading.reason,
        "blocker": "in_background",
        "watched": session.watched,
        "session_id": reading.session_id,
        "session_sure": reading.session_id is not None,
        # It moves into a worktree of its own before it edits.
        "cwd": process.cwd() or member.cwd,
    }
    changes |= {"name": reading.name} if reading.name and not member.named else {}
    if reading.state != member.state:
        changes |= state_rules.changes_from_record(ctx, member, reading.session_id)
    return changes


def _build_command(ctx: Context, member: Member, action: Literal["attach", "stop"]) -> list[str]:
    """Return the vendor's command for a session, in a form that needs nothing of the caller's environment."""
    program, *arguments = ctx.backend(member.backend).build_background_command(action, member.background_id or "")
    own = account_registry.build_environment(ctx, member.backend, member.home)
    homes = ctx.backend(member.backend).home_env(member.home)
    variables = [*(f"-u{name}" for name in homes), *(f"{name}={own[name]}" for name in homes if name in own)]
    return ["env", *variables, shutil.which(program, path=ctx.env.get("PATH")) or program, *arguments]


def stop_session(ctx: Context, member: Member) -> None:
    """Have the vendor's service end a session. After a signal the service would start it again."""
    programs.ask_program(_build_command(ctx, member, "stop"), ctx.env, os.sep, STOP_SECONDS)


def open_pane(ctx: Context, member: Member, tmux_session: str) -> Pane | None:
    """Return the pane that is attached to a session, and open one if there is none."""
    tmux, tree, argv = ctx.tmux(member.socket), Tree(), _build_command(ctx, member, "attach")
    for pane in tmux.panes().values():
        if not pane.dead and any(each.argv[-2:] == argv[-2:] for each in tree.under(pane.pid)):
            return pane
    size = (ctx.config.tmux.width, ctx.config.tmux.height)
    pane_id = tmux.open_window(tmux_session, member.name, member.cwd, argv, size)
    return tmux.panes().get(pane_id)
