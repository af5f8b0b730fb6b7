"""Make sure that one supervisor runs for a store."""

import json
import os
import sys
from contextlib import suppress
from typing import NamedTuple

from rostra.engine import VERSION
from rostra.engine.config import forge_token
from rostra.engine.context import Context, environment
from rostra.engine.errors import Unavailable
from rostra.engine.system import daemon, processes
from rostra.engine.system.timestamp_files import seconds_since_touch, touch
from rostra.engine.system.versions import parse_version

LOCK = "supervisor"
WANTED_SECONDS = 10
STARTING_SECONDS = 3
FINISH_SECONDS = 30
"""How long a supervisor that was told to end goes on with what it has begun."""


class SupervisorInfo(NamedTuple):
    pid: int
    started: int
    version: str


def info_path(ctx: Context) -> str:
    """Return the file in which the supervisor records its process and its version."""
    return ctx.path("supervisor.json")


def log_path(ctx: Context) -> str:
    return ctx.path("supervisor.log")


def wanted_path(ctx: Context) -> str:
    """Return the file that is touched by whoever needs a supervisor. It then stays for at least `WANTED_SECONDS`."""
    return ctx.path("supervisor.wanted")


def starting_path(ctx: Context) -> str:
    """Return the file that exists while a supervisor starts, so that a burst of verbs does not start one each."""
    return ctx.path("supervisor.starting")


def find_running(ctx: Context) -> SupervisorInfo | None:
    if ctx.locks.held(LOCK):
        with suppress(OSError, ValueError, TypeError), open(info_path(ctx), encoding="ascii") as file:
            return SupervisorInfo(*json.load(file)[:3])
    return None


def is_older(version: str) -> bool:
    """Return whether `version` is older than this Rostra."""
    if version == VERSION:
        return False
    return parse_version(version) < parse_version(VERSION)


def is_running_or_starting(ctx: Context) -> bool:
    return bool(find_running(ctx)) or seconds_since_touch(starting_path(ctx)) < WANTED_SECONDS


def ensure(ctx: Context) -> None:
    """Start a supervisor if there is none, or only an older one. This returns at once; a TUI calls it every few
    seconds.

    A failure is ignored, so that it cannot turn the receipt of something that was done into an error. `doctor`
    reports it.
    """
    if ctx.supervisor:
        return
    with suppress(OSError):
        ctx.begin_executing()
        touch(wanted_path(ctx))
        forge_token.offer(ctx.config, ctx.path(forge_token.PIPE))
        current = find_running(ctx)
        if (current is None or is_older(current.version)) and seconds_since_touch(
            starting_path(ctx)
        ) > STARTING_SECONDS:
            _start(ctx, ctx.env)


def replace_older(ctx: Context) -> None:
    """Start a supervisor in place of an older one, and wait until that has ended. Call it before a migration.

    The older one has the store open, and would go on writing rows of the old format. The new one ends it.
    """
    current = find_running(ctx)
    if ctx.supervisor or current is None or not is_older(current.version):
        return
    if old := processes.find(current.pid, current.started):
        touch(wanted_path(ctx))
        # `ctx.env` needs the store, and the caller may be a member. The old supervisor has the operator's environment.
        _start(ctx, old.env or environment.without_agent_variables(os.environ))
        if processes.wait_for_exit([old], FINISH_SECONDS + 15):
            message = f"The supervisor of the old release does not end. Run `kill -9 {old.pid}`, then retry."
            raise Unavailable("still_in_progress", message)


def _start(ctx: Context, env: dict[str, str]) -> None:
    touch(starting_path(ctx))
    env = env | forge_token.as_environment(ctx.config)
    daemon.start([sys.executable, "-P", "-m", "rostra.engine.supervisor"], env, log_path(ctx))
