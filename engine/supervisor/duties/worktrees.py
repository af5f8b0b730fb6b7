"""Settles integrations and worktrees whose owner died, and judges the worktrees that no one works in."""

import time

from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system import processes
from rostra.engine.workspace import cleaning, integration_attempts
from rostra.engine.workspace.worktrees import WORKTREES

JUDGED_AT_ONCE = 5


class Duty(BaseDuty):
    period = 2

    def tick(self) -> bool:
        ctx = self.ctx
        unfinished = ctx.store.rows("SELECT DISTINCT project FROM integrations WHERE stage != 'done'")
        for (project,) in unfinished:
            with ctx.locks.attempt(integration_attempts.queue_lock(project)) as orphaned:
                if orphaned and not ctx.locks.held(integration_attempts.git_lock(project)):
                    integration_attempts.settle(ctx, project)
        for resumed in WORKTREES.select(ctx.store, f"verdict IS NOT NULL AND NOT ({cleaning.RETIRED})"):
            WORKTREES.update(ctx.store, resumed, verdict=None, judge_at=0)
        where = f"(state = 'creating' OR judge_at <= ? AND {cleaning.RETIRED}) ORDER BY judge_at LIMIT ?"
        due = WORKTREES.select(ctx.store, where, time.time(), JUDGED_AT_ONCE)
        used = None
        for each in due:
            with ctx.locks.attempt(each.id) as got:
                if not got or not (worktree := WORKTREES.get(ctx.store, each.id)):
                    continue
                if worktree.state == "creating":
                    worktree = WORKTREES.update(ctx.store, worktree, state="failed", ready_at=worktree.created_at)
                used = processes.working_folders() if used is None else used
                cleaning.note(ctx, worktree, cleaning.judge(ctx, worktree, used))
        return bool(unfinished) or len(due) == JUDGED_AT_ONCE
