"""Start and stop a worktree's `[workspace] run` command, which runs in a tmux window of its own."""

import json
import os
import shlex
import shutil
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.system import server_keeper
from rostra.engine.system.files import make_private_folder, write_private
from rostra.engine.system.git import without_git_variables
from rostra.engine.system.processes import Process
from rostra.engine.system.redaction import redact
from rostra.engine.workspace import confinement, own_paths
from rostra.engine.workspace.worktrees import Worktree

WAIT_SECONDS = 30.0
WATCH_SECONDS = 1.5
"""How long a new server is watched, so that a command which fails at once is reported."""


def _lock_name(worktree: Worktree) -> str:
    return f"{worktree.id}.server"


def is_running(ctx: Context, worktree: Worktree) -> bool:
    return ctx.locks.held(_lock_name(worktree))


def find_command(ctx: Context, project: str) -> str:
    """Return the project's `run`. Refuses if there is none, or if the operator has not trusted it."""
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not settings.run:
        message = "This project has no `run`. Set it under [workspace] in rostra.toml, or see `rostra init`."
        raise Refused("no_run_command", message, next_action="fix_configuration")
    if not trusted:
        message = "The project's [workspace] is not trusted, so `run` cannot start. See `rostra config trust`."
        raise Refused("run_untrusted", message, next_action="trust_config")
    return settings.run


def start_server(ctx: Context, worktree: Worktree, command: str, session: str) -> str | None:
    """Start the command in a new window of `session`, and return its pane. None if it runs already."""
    with ctx.locks.hold(worktree.id, what=worktree.name):
        if is_running(ctx, worktree):
            return None
        own = {"PORT": str(worktree.port), "ROSTRA_PROJECT": worktree.project, "PWD": worktree.path}
        env = without_git_variables(ctx.env) | own_paths.build_variables(ctx, worktree.path) | worktree.env | own
        env.pop("ROSTRA_TOKEN", None)
        prefix = confinement.confine_unattended(ctx, worktree.path, "`run`")
        line = shlex.join([*prefix, "/bin/sh", "-c", command]) if prefix else command
        order = {"command": line, "cwd": worktree.path, "env": env, "tmux": shutil.which("tmux")}
        order_path = ctx.path("servers", worktree.id)
        make_private_folder(ctx.locks.folder)
        write_private(order_path, json.dumps(order | {"lock": os.path.join(ctx.locks.folder, _lock_name(worktree))}))
        tmux, size = ctx.tmux(), (ctx.config.tmux.width, ctx.config.tmux.height)
        try:
            argv = server_keeper.build_command(order_path)
            pane_id = tmux.open_window(session, f"{worktree.name}-run", worktree.project, argv, size)
            _wait_until(lambda: not os.path.exists(order_path), WAIT_SECONDS)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(order_path)
        if _wait_until(lambda: not is_running(ctx, worktree), WATCH_SECONDS):
            output = ""
            with suppress(Unavailable, KeyError):
                lines = tmux.history(pane_id, 50).lines
                output = redact("\n".join(line for line in lines if line and not line.startswith("Pane is dead")))
                tmux.close(tmux.panes()[pane_id])
            message = f"`{command}` ended at once. It must keep running, as a server does."
            raise Refused("run_failed", message, next_action="inspect_output", output=output)
        return pane_id


def stop_server(ctx: Context, worktree: Worktree) -> bool:
    """End the worktree's server with all that it started, and wait for that. Return whether one was running."""
    lock = Path(ctx.locks.folder, _lock_name(worktree))
    if running := is_running(ctx, worktree):
        Process(int(lock.read_text())).send(signal.SIGTERM)
        if not _wait_until(lambda: not is_running(ctx, worktree), WAIT_SECONDS):
            raise Unavailable("stop_timeout", f"The server of {worktree.name} was told to end and still runs.")
    lock.unlink(missing_ok=True)
    return running


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met
