"""Settles integrations and worktrees whose process died, judges unused worktrees, and deletes long removed ones."""

import time
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet import members, view
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.workspace import leftovers, worktrees
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.landing import attempts
from rostra.engine.workspace.lifetime import cleaning, handmade, kept_space
from rostra.engine.workspace.worktrees import WORKTREES

JUDGED_AT_ONCE = 5


class Duty(BaseDuty):
    period = 2

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._seen: set[tuple[str, str]] = set()

    def tick(self) -> bool:
        ctx = self.ctx
        unfinished = ctx.store.rows("SELECT DISTINCT project FROM integrations WHERE stage != 'done'")
        for (project,) in unfinished:
            with ctx.locks.attempt(attempts.queue_lock(project)) as orphaned:
                if orphaned and not ctx.locks.held(attempts.git_lock(project)):
                    attempts.resolve_interrupted(ctx, project)
        with suppress(RostraError):
            landed.forget_undone(ctx)
        kept_space.expire_due(ctx)
        cleaning.clear_stale_verdicts(ctx)
        self._follow_handmade()
        where = f"(state = 'creating' OR judge_at <= ? AND {cleaning.RETIRED}) ORDER BY judge_at LIMIT ?"
        due = WORKTREES.select(ctx.store, where, time.time(), JUDGED_AT_ONCE)
        used = None
        for each in due:
            with ctx.locks.attempt(each.id) as got:
                if not got or not (worktree := WORKTREES.get(ctx.store, each.id)):
                    continue
                if worktree.state == "creating":
                    worktree = worktrees.mark_failed(ctx, worktree, worktree.created_at)
                used = leftovers.list_used_paths(files=False) if used is None else used
                cleaning.save_verdict(ctx, worktree, cleaning.assess_removal(ctx, worktree, used))
        return bool(unfinished) or len(due) == JUDGED_AT_ONCE

    def _follow_handmade(self) -> None:
        """Store the user's own worktrees as members appear in them, and forget those that were removed."""
        sql = f"SELECT id, cwd FROM members WHERE cwd != project AND {view.CURRENT}"
        present = {(row[0], row[1]) for row in self.ctx.store.rows(sql)}
        for member_id, _ in sorted(present - self._seen):
            with suppress(RostraError):
                handmade.remember_worktree_of(self.ctx, members.get(self.ctx.store, member_id))
        self._seen = present
        handmade.forget_removed(self.ctx)
