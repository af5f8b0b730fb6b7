"""Seeing to it that one supervisor runs for a store."""

import json
import sys
from contextlib import suppress
from typing import NamedTuple

from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.system.timestamp_files import age, touch

LOCK = "supervisor"
WANTED_SECONDS = 10
STARTING_SECONDS = 3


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
            from rostra.engine.system import daemon

            touch(starting_path(ctx))
            daemon.start([sys.executable, "-P", "-m", "rostra.engine.supervisor"], ctx.env, log_path(ctx))
