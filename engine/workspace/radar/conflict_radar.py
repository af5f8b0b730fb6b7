"""Predicts the conflicts in one project, by trial merges of its worktrees' current files."""

import os
import time
from collections.abc import Collection
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system.file_trees import delete_path
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import conflict_markers, landed
from rostra.engine.workspace.change.snapshots import IndexMirror
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.radar.conflicts import Conflict, LiveWorktree
from rostra.engine.workspace.radar.summaries import Summary
from rostra.engine.workspace.worktrees import Worktree

LARGEST_NEW_FILE = 8 * 1024 * 1024


class TouchedPaths(NamedTuple):
    files: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()

    @classmethod
    def of(cls, files: list[str]) -> "TouchedPaths":
        folders = {file[:at] for file in files for at, letter in enumerate(file) if letter == "/"}
        return cls(frozenset(files), frozenset(folders))

    def shared(self, other: "TouchedPaths") -> frozenset[str]:
        """Return the paths that both touch. A file also overlaps with a folder of the same name."""
        return (self.files & other.files) | (self.files & other.folders) | (self.folders & other.files)


class TrackedWorktree:
    """One worktree's current files, as a commit that exists only in the radar's folder."""

    def __init__(self, ctx: Context, worktree: Worktree, folder: str) -> None:
        self._plain_git, self._copied = worktrees.open_git(ctx, worktree.path), worktree.copied
        self._git = self._plain_git.using(GIT_OBJECT_DIRECTORY=os.path.join(folder, "objects"))
        self._mirror = IndexMirror(self._git, os.path.join(folder, worktree.id), self._copied, LARGEST_NEW_FILE)
        self._merge_head = self._git.path("MERGE_HEAD")
        self._seen: object = None
        self.commit = self.tree = self.fork = ""
        """The files as they are now, as a commit and a tree, and the commit at which they left the target."""
        self.compared: tuple[str, str, str | None] | None = None
        self.touched = TouchedPaths()
        self.against_target: list[str] = []
        self.unresolved: list[str] = []
        """The files in which an open merge has left conflict markers."""
        self._measured: tuple[object, tuple[int, int, bool]] = (None, (0, 0, False))

    def look(self) -> None:
        """Read the worktree again, and make a new trial commit if it has changed."""
        heads = ["HEAD", "MERGE_HEAD"] if os.path.exists(self._merge_head) else ["HEAD"]
        parents = self._git.run("rev-parse", *heads, "--").split()[: len(heads)]
        if (seen := (tree := self._mirror.tree(), parents)) != self._seen:
            self.commit, self._seen = self._git.commit_tree(tree, parents, "Trial"), seen
            self.tree = tree
            self.unresolved = conflict_markers.list_marked_files(self._plain_git) if parents[1:] else []

    def measure(self) -> tuple[int, int, bool]:
        """Return the lines added and removed, and whether anything is uncommitted. Git runs only after a change."""
        if self._measured[0] != (key := (self.commit, self.fork)):
            self._measured = key, (*self._count_lines(), self._is_uncommitted())
        return self._measured[1]

    def _is_uncommitted(self) -> bool:
        if self.tree != self._git.resolve("HEAD", "tree") or os.path.exists(self._merge_head):
            return True
        return bool(worktrees.list_changes(self._plain_git, self._copied))

    def _count_lines(self) -> tuple[int, int]:
        """Count the lines added and removed since the work left its target. Binary files count as none."""
        rows = self._git.run("diff-tree", "-r", "--numstat", "--find-renames", self.fork, self.commit).splitlines()
        counts = [row.split("\t")[:2] for row in rows if row[0] != "-"]
        return sum(int(added) for added, _ in counts), sum(int(removed) for _, removed in counts)


class Radar:
    """Finds conflicts among worktrees. It caches its results, so a pass costs one `git status` per worktree read."""

    def __init__(self, ctx: Context, project: str, folder: str) -> None:
        """The radar keeps its indexes and objects in `folder`, which the caller must remove."""
        self._ctx, self._project, self._folder = ctx, project, folder
        self.git = worktrees.open_git(ctx, project).aside(os.path.join(folder, "objects"))
        self.tracks: dict[str, TrackedWorktree] = {}
        self.unchecked: dict[str, str] = {}
        """Why a worktree could not be read, by its id."""
        self.merges = 0
        self._pairs: dict[tuple[str, str], list[str]] = {}
        self.has_grown = lru_cache(64)(self.git.is_ancestor)

    def sweep(
        self,
        live: list[LiveWorktree],
        tips: dict[str, str],
        due: Collection[str] | None = None,
        alone: Collection[str] = (),
    ) -> list[Conflict]:
        """Return the conflicts of the worktrees with their targets and with each other.

        `tips` maps the project's branches to commits. Only the worktrees in `due` are read again; by default, all.
        Those in `alone` are compared only with their target.
        """
        tracks, found = {}, []
        for each in live:
            wanted = due is None or each.id in due
            if each.id in self.unchecked and not wanted:
                continue
            try:
                tracks[each.id] = track = self._follow(each, tips, wanted)
            except (RostraError, OSError) as error:
                self.unchecked[each.id] = str(error)
                continue
            self.unchecked.pop(each.id, None)
            if paths := track.against_target or track.unresolved:
                found.append(self._conflict([each], paths))
        for gone in self.tracks.keys() - tracks.keys():
            delete_path(os.path.join(self._folder, gone))
        self.tracks, known, self._pairs = tracks, self._pairs, {}
        for one, other in combinations([each for each in live if each.id in tracks and each.id not in alone], 2):
            rivals = one.race and one.race == other.race
            if (
                one.target == other.target
                and not rivals
                and (paths := self._between(tracks[one.id], tracks[other.id], known))
            ):
                found.append(self._conflict([one, other], paths))
        return found

    def summarize(self, live: list[LiveWorktree], tips: dict[str, str], found: list[Conflict]) -> list[Summary]:
        """Describe each worktree as the last sweep saw it. `found` is what that sweep returned."""
        read = {each.id: Summary(worktree_id=each.id, problem=self.unchecked.get(each.id)) for each in live}
        names = {each.id: each.worktree.name for each in live}
        for conflict in found:
            for key in conflict.worktree_ids:
                read[key].conflicts = sorted({*read[key].conflicts, *conflict.paths})
                others = [names[other] for other in conflict.worktree_ids if other != key]
                read[key].conflicts_with += others or [conflict.other]
        for each in live:
            if track := self.tracks.get(each.id):
                summary = read[each.id]
                try:
                    summary.added, summary.removed, summary.uncommitted = track.measure()
                except (RostraError, OSError) as error:
                    summary.problem = str(error)
                    continue
                summary.tree, summary.target_tip = track.tree, tips.get(each.target or "")
                summary.has_changes = bool(track.touched.files)
        return list(read.values())

    def _follow(self, live: LiveWorktree, tips: dict[str, str], wanted: bool) -> TrackedWorktree:
        """Update a worktree's trial commit if wanted, and compare it with its target."""
        worktree = live.worktree
        track = self.tracks.get(live.id) or TrackedWorktree(self._ctx, worktree, self._folder)
        if wanted or live.id not in self.tracks:
            track.look()
        tip = tips.get(live.target or "") or worktree.base
        before, compared = track.compared, (track.commit, tip, worktree.landed_result)
        had_nothing = before and before != compared and before[::2] == compared[::2] and not track.touched.files
        if before and had_nothing and self.has_grown(before[1], tip):
            track.compared = compared
        elif before != compared:
            own = landed.find_own_work(self.git, worktree, live.target, tip, track.commit)
            if own.obstacle and own.obstacle.reason_code == "unrelated_history":
                raise own.obstacle
            track.fork, track.touched = own.base, TouchedPaths.of(self.git.changed(own.base, own.work))
            meets = own.base != own.start and track.touched.shared(
                TouchedPaths.of(self.git.changed(own.base, own.start))
            )
            sides = (landed.join_base(self.git, each, own.base) for each in (own.start, own.work))
            track.against_target = self._merge(*sides) if meets else []
            track.compared = compared
        return track

    def _between(
        self, one: TrackedWorktree, other: TrackedWorktree, known: dict[tuple[str, str], list[str]]
    ) -> list[str]:
        """Return the paths in which two worktrees conflict with each other."""
        if not (shared := one.touched.shared(other.touched)):
            return []
        pair = (one.commit, other.commit)
        self._pairs[pair] = known[pair] if pair in known else self._merge(*pair)
        # One may hold newer commits of the target, and what conflicts with those is not its doing.
        inherited = {*one.against_target, *other.against_target} - shared
        return [path for path in self._pairs[pair] if path not in inherited]

    def _merge(self, ours: str, theirs: str) -> list[str]:
        self.merges += 1
        return self.git.merge_trees(ours, theirs)[1]

    def _conflict(self, sides: list[LiveWorktree], paths: list[str]) -> Conflict:
        return Conflict(
            id="+".join(side.id for side in sides),
            project=self._project,
            one=sides[0].name,
            other=sides[1].name if len(sides) > 1 else sides[0].target or "",
            worktree_ids=[side.id for side in sides],
            member_ids=[side.member_id for side in sides if side.member_id],
            task_ids=[side.task_id for side in sides if side.task_id],
            with_target=len(sides) == 1,
            paths=list_files(paths),
            since=time.time(),
        )
