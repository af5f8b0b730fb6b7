"""Keeps up to date the predicted merge conflicts, and what each worktree has changed."""

import math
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
from rostra.engine.system.file_trees import scan_folder
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.lifetime import cleaning
from rostra.engine.workspace.radar import conflicts, summaries, survey
from rostra.engine.workspace.radar.conflict_radar import Radar
from rostra.engine.workspace.radar.conflicts import Conflict, LiveWorktree

SOON_SECONDS, LATE_SECONDS, UNUSED_SECONDS = 3.0, 120.0, 300.0
LANDED_SECONDS = 3600.0
CORE_SHARE, MOST_SAVED_SECONDS = 0.08, 2.0
"""The part of a core that the scans may use, and how much unused CPU time they may save up."""
MOST_GROWTH_BYTES = 24 * 1024 * 1024
"""Beyond this a radar starts afresh, since the git objects of old trials pile up."""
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
    if live.worktree.verdict == cleaning.REMOVABLE:
        return LANDED_SECONDS
    working = live.state in ("busy", "starting", "unknown")
    longest = UNUSED_SECONDS if live.state in (None, *ENDED) else LATE_SECONDS
    return SOON_SECONDS if working else min(longest, max(SOON_SECONDS, quiet_seconds / 3))


def _read_cpu_seconds() -> float:
    """Return the CPU time of this thread, and of all programs that the supervisor has run."""
    return time.thread_time() + sum(os.times()[2:4])


class Budget:
    """Keeps the scans of all projects to their share of a core."""

    def __init__(self) -> None:
        self._saved, self._at = MOST_SAVED_SECONDS, time.monotonic()

    def count_affordable(self, seconds_each: float) -> int:
        now = time.monotonic()
        self._saved, self._at = min(MOST_SAVED_SECONDS, self._saved + (now - self._at) * CORE_SHARE), now
        return max(0, math.ceil(self._saved / max(seconds_each, 0.001)))

    def spend(self, seconds: float) -> None:
        self._saved -= seconds


class ProjectWatch:
    """One project's conflict radar, and when each of its worktrees is due for a scan."""

    def __init__(self, ctx: Context, project: str, budget: Budget) -> None:
        self._ctx, self.folder = ctx, ctx.path("radar", worktrees.project_lock("of", project))
        self._project, self._stamp, self._budget = project, list[int](), budget
        self._looks: dict[str, LastScan] = {}
        self._touched: dict[str, object] = {}
        self._last: object = None
        self._found: list[Conflict] = []
        self._tips: dict[str, str] = {}
        self._newest: dict[str, object] = {}
        self._seconds_each = 0.0
        self._start_afresh()

    def _start_afresh(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.radar = Radar(self._ctx, self._project, self.folder)
        self._first_bytes: int | None = None

    def sweep(self, live: list[LiveWorktree], now: float) -> list[Conflict]:
        self._newest = {row[0]: row[1:] for row in self._ctx.store.rows(_NEWEST)}
        tips = self._read_tips(live, now)
        causes = {each.id: self._find_cause(each, tips) for each in live}
        due = self._choose_due(live, causes, now)
        if not due and self._last == (live, tips):
            return self._found
        before = {key: track.commit for key, track in self.radar.tracks.items()}
        began, is_first = _read_cpu_seconds(), not self._looks
        read, self._found = survey.survey_project(self._ctx, self.radar, live, tips, due)
        self._last = live, tips
        for key in due:
            track, look = self.radar.tracks.get(key), self._looks.get(key)
            quiet = look and look.cause == causes[key] and before.get(key) == (track and track.commit)
            self._looks[key] = LastScan(now, causes[key], look.quiet_since if look and quiet else now)
        for key, track in self.radar.tracks.items():
            if self._touched.get(key) != track.touched:
                worktrees.set_touched(self._ctx, key, list_files(sorted(track.touched.files)))
                self._touched[key] = track.touched
        summaries.save_changed(self._ctx, read)
        if before != {key: track.commit for key, track in self.radar.tracks.items()}:
            self._limit_growth()
        seconds = _read_cpu_seconds() - began
        self._seconds_each = seconds / len(due) if due else self._seconds_each
        self._budget.spend(0 if is_first else seconds)
        return self._found

    def _choose_due(self, live: list[LiveWorktree], causes: dict[str, object], now: float) -> set[str]:
        """Return the new worktrees, and as many of the others as the budget allows. A known change goes first."""
        new = {each.id for each in live if each.id not in self._looks}
        due = [each.id for each in live if each.id not in new and self._is_due(each, causes[each.id], now)]
        due.sort(key=lambda key: (self._looks[key].cause == causes[key], self._looks[key].at))
        return new.union(due[: self._budget.count_affordable(self._seconds_each)])

    def _limit_growth(self) -> None:
        size = sum(entry.stat().st_size for _, entry in scan_folder(self.folder, "objects"))
        if self._first_bytes is None:
            self._first_bytes = size
        elif size > 2 * self._first_bytes + MOST_GROWTH_BYTES:
            self._start_afresh()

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
        self._budget = Budget()
        shutil.rmtree(ctx.path("radar"), ignore_errors=True)

    def tick(self) -> bool:
        live, now, found = conflicts.list_ready_worktrees(self.ctx), time.monotonic(), []
        projects = {each.project for each in live if os.path.isdir(each.project)}
        for project in list(self.watches):
            if project not in projects:
                shutil.rmtree(self.watches.pop(project).folder, ignore_errors=True)
        for project in sorted(projects):
            # A project that git cannot read must not blind the others. It starts afresh at the next tick.
            with suppress(RostraError):
                watch = self.watches.pop(project, None) or ProjectWatch(self.ctx, project, self._budget)
                found += watch.sweep([each for each in live if each.project == project], now)
                self.watches[project] = watch
        at_work = {each.id for each in conflicts.list_live_worktrees(self.ctx)} if found else set()
        found = [each for each in found if at_work.issuperset(each.worktree_ids)]
        summary = [(each.id, each.one, each.other, each.paths) for each in found]
        if summary != self._kept and (found or conflicts.CONFLICTS.count(self.ctx.store)):
            conflicts.replace_all(self.ctx, found)
        self._kept = summary
        return False
