"""Sets up a worktree ahead for the next agent of each project in recent use."""

import os
import time
from contextlib import suppress

from rostra.engine.context import Context, environment
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import LIVE
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system import ref_files
from rostra.engine.workspace.lifetime import spares
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

LOOK_SECONDS = 60
"""How soon it is noticed that a copied file or a setting has changed. A new commit or worktree is noticed at once."""


class Duty(BaseDuty):
    period = 2

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._seen: dict[str, object] = {}
        self._planned: Worktree | None = None
        self._own_env, self._forget_at = ctx.env, 0.0

    def tick(self) -> bool:
        # It is made a tick after it is planned, when the supervisor knows that it must keep running.
        if planned := self._planned:
            self._planned, self.ctx.warnings = None, {}
            spares.make_spare(self.ctx, planned)
        if time.monotonic() > self._forget_at:
            self._seen, self._forget_at = {}, time.monotonic() + LOOK_SECONDS
            spares.drop_old(self.ctx)
        for project, newest in spares.list_recent_projects(self.ctx).items():
            if os.path.isdir(project) and self._is_due(project, newest):
                saved = self._read_environment(project)
                self.ctx.env = saved or self._own_env
                with suppress(RostraError):
                    self._planned = spares.plan_spare(self.ctx, project, env_is_known=saved is not None)
                if self._planned:
                    return True
        return False

    def _is_due(self, project: str, newest: str) -> bool:
        store = self.ctx.store
        if WORKTREES.count(store, "project = ? AND state = 'creating'", project):
            return False
        spare = store.value("SELECT id FROM present_worktrees WHERE project = ? AND kind = 'spare'", project)
        before, self._seen[project] = self._seen.get(project), (newest, spare, ref_files.stamp_branches(project))
        return before != self._seen[project]

    def _read_environment(self, project: str) -> dict[str, str] | None:
        """Return the environment from which the project's newest running member was started."""
        sql = f"SELECT id FROM members WHERE project = ? AND launch AND {LIVE} ORDER BY created_at DESC"
        member_id = self.ctx.store.value(sql, project)
        return environment.read_saved(self.ctx, member_id) if member_id else None
