"""Lets the verbs that free space or end agents run while the store's disk is full."""

import os
from collections.abc import Callable

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome
from rostra.engine.store import spare_space
from rostra.engine.store.database import Store


def make_room(ctx: Context) -> bool:
    """Release spare space if it is needed, and return whether the store has room now."""
    if not os.path.exists(path := ctx.store_path):
        return True
    spare_space.release_spare(path)
    return spare_space.measure_free(path) >= spare_space.NEEDED_BYTES // 2


def run_unrecorded(ctx: Context, run: Callable[[], Outcome]) -> Outcome:
    """Run a verb on a copy of the store in memory. The next observation finds which processes it ended."""
    ctx.close()
    try:
        ctx.store = Store(ctx.store_path, read_only=True)
        ctx.store.move_to_memory()
        ctx.warnings["not_recorded"] = "The disk is full, so this is not recorded. Run it again once there is room."
        return run()
    finally:
        ctx.close()
