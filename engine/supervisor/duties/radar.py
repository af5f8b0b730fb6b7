"""Keeps up to date the predicted merge conflicts, and what each worktree has changed."""

import os
import shutil
import time
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import ENDED
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system import ref_files
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.radar import conflicts, summaries
from rostra.engine.workspace.radar.conflict_radar import Radar
from rostra.engine.workspace.radar.conflicts import Conflict, LiveWorktree

SOON_SECONDS, LATE_SECONDS, UNUSED_SECONDS = 3.0, 120.0, 300.0
RENEW_SECONDS = 3600
"""How often each radar starts afresh, since the git objects of old trial merges pile up."""
_NEWEST = """SELECT id, (SELECT max(number) FROM checkpoints WHERE worktree_id = w.id),
    (SELECT max(rowid) FROM verdicts WHERE worktree_id = w.id) FROM present_worktrees w"""


class LastScan(NamedTuple):
    at: float
    cause: object
    """The member's state, the branch's tip, and the last check and checkpoint. A change calls for a scan at once."""
    quiet_since: float


def scan_interval(live: LiveWorktree, quiet_seconds: float) -> float:
    """Return how long to wait between two scans of a worktree.

    It is longer while the agent is not working, since then only a person or a leftover job can write files.
    """
    working = live.state in ("busy", "starting", "unknown")
    longest = UNUSED_SECONDS if live.state in (None, *ENDED) else LATE_SECONDS
    return SOON_SECONDS if working else min(longest, max(SOON_SECONDS, quiet_seconds / 3))


class ProjectWatch:
    """One project's conflict radar, and when each of its worktrees is due for a scan."""

    def __init__(self, ctx: Context, project: str) -> None:
        self._ctx, self.folder = ctx, ctx.path("radar", worktrees.project_lock("of", project))
        shutil.rmtree(self.folder, ignore_errors=True)
        self.radar, self.began = Radar(ctx, project, self.folder), time.monotonic()
        self._looks: dict[str, LastScan] = {}
        self._touched: dict[str, object] = {}
        self._last: object = None
        self._found: list[Conflict] = []
        self._tips: dict[str, str] = {}
        self._project, self._stamp = project, list[int]()
        self._newest: dict[str, object] = {}

    def sweep(self, live: list[LiveWorktree], now: float) -> list[Conflict]:
        self._newest = {row[0]: row[1:] for row in self._ctx.store.rows(_NEWEST)}
        tips = self._read_tips(live, now)
        causes = {each.id: self._find_cause(each, tips) for each in live}
        due = {each.id for each in live if self._is_due(each, causes[each.id], now)}
        if not due and self._last == (live, tips):
            return self._found
        before = {key: track.commit for key, track in self.radar.tracks.items()}
        self._found, self._last = self.radar.sweep(live, tips, due), (live, tips)
        for key in due:
            track, look = self.radar.tracks.get(key), self._looks.get(key)
            quiet = look and look.cause == causes[key] and before.get(key) == (track and track.commit)
            self._looks[key] = LastScan(now, causes[key], look.quiet_since if look and quiet else now)
        for key, track in self.radar.tracks.items():
            if self._touched.get(key) != track.touched:
                worktrees.set_touched(self._ctx, key, list_files(sorted(track.touched.files)))
                self._touched[key] = track.touched
        summaries.save_changed(self._ctx, self.radar.summarize(live, tips, self._found))
        return self._found

    def _read_tips(self, live: list[LiveWorktree], now: float) -> dict[str, str]:
        """Return the branches' tips. Ask git only if its files have changed, or for a scan."""
        stamp = ref_files.stamp_branches(self._project)
        if stamp != self._stamp or any(self._is_due(each, self._find_cause(each, self._tips), now) for each in live):
            self._tips, self._stamp = self.radar.git.branches(), stamp
        return self._tips

    def _find_cause(self, live: LiveWorktree, tips: dict[str, str]) -> object:
        return live.state_since, tips.get(live.worktree.branch or ""), self._newest.get(live.id)

    def _is_due(self, live: LiveWorktree, cause: object, now: float) -> bool:
        look = self._looks.get(live.id)
        return not look or look.cause != cause or now - look.at >= scan_interval(live, now - look.quiet_since)


class Duty(BaseDuty):
    period = SOON_SECONDS

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.watches: dict[str, ProjectWatch] = {}
        self._kept: object = None
        shutil.rmtree(ctx.path("radar"), ignore_errors=True)

    def tick(self) -> bool:
        live, now, found = conflicts.list_ready_worktrees(self.ctx), time.monotonic(), []
        projects = {each.project for each in live if os.path.isdir(each.project)}
        for project, watch in list(self.watches.items()):
            if project not in projects or now - watch.began > RENEW_SECONDS:
                shutil.rmtree(self.watches.pop(project).folder, ignore_errors=True)
        for project in sorted(projects):
            # A project that git cannot read must not blind the others. It starts afresh at the next tick.
            with suppress(RostraError):
                watch = self.watches.pop(project) if project in self.watches else ProjectWatch(self.ctx, project)
                found += watch.sweep([each for each in live if each.project == project], now)
                self.watches[project] = watch
        at_work = {each.id for each in conflicts.list_live_worktrees(self.ctx)} if found else set()
        found = [each for each in found if at_work.issuperset(each.worktree_ids)]
        summary = [(each.id, each.one, each.other, each.paths) for each in found]
        if summary != self._kept and (found or conflicts.CONFLICTS.count(self.ctx.store)):
            conflicts.replace_all(self.ctx, found)
        self._kept = summary
        return False
