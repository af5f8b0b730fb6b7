"""Finish the index in the background, at a low priority."""

import gc
import os

from rostra.engine.context import Context
from rostra.engine.history import freshness, listing, reading
from rostra.engine.history.index import open_index

if __name__ == "__main__":
    os.nice(10)
    # Parsed rows hold no cycles.
    gc.set_threshold(50_000)
    with Context() as ctx, ctx.locks.attempt(freshness.LOCK, 0.1) as alone:
        ctx.caller = None
        if alone:
            with open_index(ctx) as index:
                listing.list_everything(ctx, index)
                reading.read_unread(ctx, index, float("inf"))
