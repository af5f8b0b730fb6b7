"""Removing prompts that are finished."""

import time

from rostra.engine.context import Context
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.store.table import Retention

# An item keeps its turn claimed while an older send is unproven, so that one turn cannot prove two prompts.
FINISHED = """(stage = 'waiting' AND expires_at < ?) OR (stage = 'done' AND NOT EXISTS (
    SELECT 1 FROM items AS other WHERE other.stage != 'done' AND other.turn_id IS NULL
    AND items.turn_id IS NOT NULL AND other.typed_at < items.finished_at))"""


def count_finished(ctx: Context) -> int:
    return ITEMS.count(ctx.store, FINISHED, time.time())


def delete_finished(ctx: Context) -> int:
    return ITEMS.delete(ctx.store, FINISHED, time.time())


def prune(ctx: Context, keep: Retention) -> None:
    ITEMS.prune(ctx.store, keep, "created_at", "stage = 'done' AND body = ''")
