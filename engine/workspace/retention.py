"""Removing the records of old integrations and checks, and the checkpoints of worktrees that are gone for good."""

from rostra.engine.context import Context
from rostra.engine.store.table import Retention
from rostra.engine.workspace import kept_objects, overwriting
from rostra.engine.workspace.change import expectations
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.landing.attempts import INTEGRATIONS


def prune(ctx: Context, keep: Retention, task_ended: str) -> None:
    """Delete old integration attempts. `task_ended` is the SQL condition under which a task needs none."""
    kept_objects.move_out_of_repositories(ctx)
    checkpoints.prune(ctx)
    overwriting.expire_copies(ctx)
    expectations.prune(ctx)
    removed = "task_id IS NULL AND worktree_id NOT IN (SELECT id FROM present_worktrees)"
    INTEGRATIONS.prune(ctx.store, keep, "started_at", f"stage = 'done' AND ({task_ended} OR {removed})")
    verdicts.prune(ctx, keep)
