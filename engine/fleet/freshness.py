"""How old the last observation is. It is a file's time, so that an idle pass does not write to the store."""

import os
import zlib
from contextlib import suppress
from typing import Literal

from rostra.engine.context import Context
from rostra.engine.store.database import MEMORY
from rostra.engine.system.timestamp_files import age, touch

Freshness = Literal["LIVE", "CACHED", "STALE"]
FRESH_SECONDS = 3
STALLED_SECONDS = 60


def _path(ctx: Context, socket: str) -> str:
    return ctx.path(f"observed-{zlib.crc32(os.fsencode(socket)):08x}")


def note(ctx: Context, socket: str) -> None:
    """Only the supervisor's passes count: after anyone else's, nothing keeps the picture true."""
    if ctx.supervisor:
        with suppress(OSError):
            touch(_path(ctx, socket))


def is_fresh(ctx: Context, socket: str) -> bool:
    return ctx.store.path != MEMORY and age(_path(ctx, socket)) < FRESH_SECONDS


def of_stored(ctx: Context) -> Freshness:
    """Say how far the stored observation can be trusted, without observing."""
    return "CACHED" if is_fresh(ctx, ctx.socket) else "STALE"


def has_stalled(ctx: Context) -> bool:
    """Whether a supervisor that once observed this server has long stopped doing so."""
    return STALLED_SECONDS < age(_path(ctx, ctx.socket)) < age(ctx.path("supervisor.json"))


def refresh(ctx: Context, *, probe: bool = False) -> Freshness:
    """Observe now, unless the supervisor has just done so."""
    if not probe and is_fresh(ctx, ctx.socket):
        return "CACHED"
    from rostra.engine.fleet import observe

    observe.fleet(ctx)
    return "LIVE"
