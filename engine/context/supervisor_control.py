"""Seeing to it that one supervisor runs for a store."""

import json
import os
import sys
from contextlib import suppress
from typing import NamedTuple

from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.system.timestamp_files import age, touch

LOCK = "supervisor"
WANTED_SECONDS = 10
STARTING_SECONDS = 3
FINISH_SECONDS = 30
"""How long a supervisor that was told to end goes on with what it has begun."""


class Running(NamedTuple):
    pid: int
    started: int
    version: str


def card_path(ctx: Context) -> str:
    return ctx.path("supervisor.json")


def log_path(ctx: Context) -> str:
    return ctx.path("supervisor.log")


def wanted_path(ctx: Context) -> str:
    """Touched by whoever needs a supervisor, which then stays for `WANTED_SECONDS` at least."""
    return ctx.path("supervisor.wanted")


def starting_path(ctx: Context) -> str:
    """There while one is on its way up, so that a burst of verbs does not start one each."""
    return ctx.path("supervisor.starting")


def running(ctx: Context) -> Running | None:
    if ctx.locks.held(LOCK):
        with suppress(OSError, ValueError, TypeError), open(card_path(ctx), encoding="ascii") as file:
            return Running(*json.load(file)[:3])
    return None


def is_older(version: str) -> bool:
    if version == VERSION:
        return False
    from rostra.engine.system.versions import numbers

    return numbers(version) < numbers(VERSION)


def ensure(ctx: Context) -> None:
    """Start a supervisor if there is none, or only an older one. Returns at once; a TUI calls it every few seconds.

    A failure here must not turn the receipt of something that was done into an error. `doctor` reports it.
    """
    if ctx.supervisor:
        return
    with suppress(OSError):
        ctx.begin_executing()
        touch(wanted_path(ctx))
        current = running(ctx)
        if (current is None or is_older(current.version)) and age(starting_path(ctx)) > STARTING_SECONDS:
            _start(ctx, ctx.env)


def replace_older(ctx: Context) -> None:
    """Start a supervisor in place of an older one, and wait until that has ended. Call it before a migration.

    The older one has the store open, and would go on writing rows of the old format. The new one ends it.
    """
    current = running(ctx)
    if ctx.supervisor or current is None or not is_older(current.version):
        return
    from rostra.engine.context import environment
    from rostra.engine.system import processes

    if old := processes.find(current.pid, current.started):
        touch(wanted_path(ctx))
        # `ctx.env` needs the store, and the caller may be a member. The old supervisor has the operator's environment.
        _start(ctx, old.env or environment.without_marks(os.environ))
        if processes.wait_gone([old], FINISH_SECONDS + 15):
            message = f"The supervisor of the old release does not end. Run `kill -9 {old.pid}`, then retry."
            raise Unavailable("still_in_progress", message)


def _start(ctx: Context, env: dict[str, str]) -> None:
    from rostra.engine.system import daemon

    touch(starting_path(ctx))
    daemon.start([sys.executable, "-P", "-m", "rostra.engine.supervisor"], env, log_path(ctx))
