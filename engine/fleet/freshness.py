"""Track how old the last observation is. A file's time holds that, so that an idle pass does not write to the store."""

import os
import zlib
from contextlib import suppress
from typing import Literal

from rostra.engine.context import Context
from rostra.engine.store.database import MEMORY
from rostra.engine.system.timestamp_files import seconds_since_touch, touch

Freshness = Literal["LIVE", "CACHED", "STALE"]
FRESH_SECONDS = 3
"""How long an observation of the fleet is trusted."""
STALLED_SECONDS = 60


def observed_path(ctx: Context, socket: str) -> str:
    return ctx.path(f"observed-{zlib.crc32(os.fsencode(socket)):08x}")


def mark_observed(ctx: Context, socket: str) -> None:
    """Record that this tmux server was just observed.

    Only the supervisor's passes count, since no one else repeats them.
    """
    if ctx.supervisor:
        with suppress(OSError):
            touch(observed_path(ctx, socket))


def is_fresh(ctx: Context, socket: str) -> bool:
    return ctx.store.path != MEMORY and seconds_since_touch(observed_path(ctx, socket)) < FRESH_SECONDS


def of_stored(ctx: Context) -> Freshness:
    """Say how far the stored observation can be trusted, without observing."""
    return "CACHED" if is_fresh(ctx, ctx.socket) else "STALE"


def has_stalled(ctx: Context) -> bool:
    """Return whether a supervisor that once observed this server has long stopped doing so."""
    return (
        STALLED_SECONDS
        < seconds_since_touch(observed_path(ctx, ctx.socket))
        < seconds_since_touch(ctx.path("supervisor.json"))
    )


def refresh(ctx: Context, *, probe: bool = False, in_full: bool = False) -> Freshness:
    """Observe the fleet now, unless the supervisor has just done so. With `probe`, always observe.

    See `observe.fleet` for `in_full`.
    """
    if not probe and is_fresh(ctx, ctx.socket):
        return "CACHED"
    from rostra.engine.fleet import observe

    observe.fleet(ctx, in_full=in_full)
    return "LIVE"
