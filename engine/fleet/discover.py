"""Find the agents that run in tmux's panes."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.system import checkout
from rostra.engine.system.ids import derived_id
from rostra.engine.system.processes import Process, Tree
from rostra.engine.system.tmux import Pane

_EDITORS = {"NVIM": "Neovim", "VIM_TERMINAL": "Vim", "INSIDE_EMACS": "Emacs"}
"""The variable that each editor sets in its terminal."""


def launch_file_in(ctx: Context, pane: Pane) -> str | None:
    """Return the path of the launch file, if our launcher runs in this pane."""
    last = Process(pane.pid).argv[-1:]
    return last[0] if last and last[0].startswith(ctx.path("members", "")) else None


def has_member(ctx: Context, pane: Pane) -> bool:
    """Return whether our launcher runs in this pane for a stored member. A restored store may not know the member."""
    order = launch_file_in(ctx, pane)
    return bool(order and MEMBERS.count(ctx.store, "id = ?", os.path.basename(os.path.dirname(order))))


def agent_in(ctx: Context, tree: Tree, pane: Pane, backend: str | None = None) -> tuple[str, Process] | None:
    """Return the backend's name and the process of the outermost agent in a pane.

    A running agent wins over a suspended one.
    """
    candidates = [ctx.backend(name) for name in ([backend] if backend else backends.names(ctx.config.backends))]
    suspended = None
    for process in tree.under(pane.pid):
        name = next((each.name for each in candidates if each.recognises(process)), None)
        if name and process.running():
            agent = name, process
            if not process.suspended():
                return agent
            suspended = suspended or agent
    return suspended


def find_enclosing_editor(member: Member, process: Process) -> str | None:
    """Return the name of the editor in whose terminal the agent runs, if it does."""
    editor = next((name for variable, name in _EDITORS.items() if variable in process.env), None)
    # A tmux server that was started from an editor passes the variable on. Its panes are sessions of their own.
    with suppress(OSError):
        return editor if editor and os.getsid(process.pid) != member.pane_pid else None
    return None


def new_found_member(ctx: Context, socket: str, pane: Pane, backend: str, process: Process) -> Member:
    """Build the member for an agent in a pane that was started outside Rostra, without storing it."""
    member_id = derived_id("mb", pane.server, pane.id, process.pid, process.started)
    place = {"socket": socket, "server": pane.server, "pane_id": pane.id, "pane_pid": pane.pid}
    home = ctx.backend(backend).home(process.env)
    endpoint = ctx.backend(backend).read_endpoint(process.env, process.argv) if process.env else None
    return build_member(ctx, member_id, backend, process, process.argv, home=home, endpoint=endpoint, **place)


def build_member(
    ctx: Context, member_id: str, backend: str, process: Process, argv: Sequence[str], *, home: str, **more: Any
) -> Member:
    """Build a found member. `more` has further fields, such as those that say where it runs."""
    cwd, now = process.cwd(), time.time()
    return Member(
        id=member_id,
        name=os.path.basename(cwd) or backend,
        backend=backend,
        origin="found",
        project=checkout.locate(cwd).project,
        cwd=cwd,
        home=home,
        start_limits=tuple(ctx.backend(backend).read_start_limits(argv, cwd)),
        account=account_registry.label_of(ctx, backend, home),
        created_at=now,
        pid=process.pid,
        started=process.started,
        started_at=process.created_at,
        state_since=now,
        **more,
    )
