"""Removing the records of old integrations."""

from rostra.engine.context import Context
from rostra.engine.store.table import Retention
from rostra.engine.workspace.integration_attempts import INTEGRATIONS


def prune(ctx: Context, keep: Retention, finished: str) -> None:
    """`finished` is the SQL condition under which no one needs an attempt any more."""
    INTEGRATIONS.prune(ctx.store, keep, "started_at", f"stage = 'done' AND {finished}")
