"""Measures the disk space that removed worktrees hold, and frees it by age, by size or on request."""

import time
from collections.abc import Iterable
from itertools import accumulate

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.lifetime import ignored_files, removal, removed
from rostra.engine.workspace.lifetime.removed import REMOVALS, RemovedView
from rostra.engine.workspace.worktrees import ALL_WORKTREES

LEAST_SECONDS = 86400
"""How long a removed worktree is kept, however much space it takes."""


def measure(ctx: Context, worktree_id: str) -> int:
    worktree = ALL_WORKTREES.get(ctx.store, worktree_id)
    paths = removal.list_kept_paths(ctx, worktree) if worktree else []
    return sum(facts.st_blocks * 512 for path in paths for _, facts in ignored_files.walk(path))


def list_measured(ctx: Context, project: str) -> list[RemovedView]:
    """Like `removed.list_restorable`, with the space of each."""
    found = removed.list_restorable(ctx, project)
    for each in found:
        each.bytes = measure(ctx, each.id) if each.bytes is None else each.bytes
    return found


def expire_due(ctx: Context) -> None:
    """Delete what is older than `[storage] restore_days`, and the oldest of what exceeds `restore_gb`."""
    for each in REMOVALS.select(ctx.store, "stage = 'kept' AND bytes IS NULL AND removed_at < ?", time.time() - 60):
        REMOVALS.update(ctx.store, each, bytes=measure(ctx, each.worktree_id))
    kept, now, due = REMOVALS.select(ctx.store, "stage = 'kept' ORDER BY removed_at DESC"), time.time(), []
    for each, total in zip(kept, accumulate(each.bytes or 0 for each in kept), strict=True):
        too_large = total > ctx.config.storage.restore_gb * 1e9 and each.removed_at < now - LEAST_SECONDS
        if too_large or each.removed_at < now - removed.keep_seconds(ctx):
            due.append(each.worktree_id)
    purge(ctx, due)


def purge(ctx: Context, worktree_ids: Iterable[str]) -> set[str]:
    """Delete removed worktrees for good, and return their ids. One that is being removed or restored is left.

    This also completes any removal or restore that was cut off.
    """
    purged = set()
    for worktree_id in worktree_ids:
        with ctx.store.transaction():
            sql = "UPDATE removed_worktrees SET stage = 'expiring' WHERE worktree_id = ? AND stage = 'kept'"
            if ctx.store.change(sql, worktree_id):
                events.record(ctx.store, "worktree.purged", worktree_id=worktree_id)
                purged.add(worktree_id)
    removal.finish_interrupted(ctx)
    checkpoints.prune(ctx)
    return purged
