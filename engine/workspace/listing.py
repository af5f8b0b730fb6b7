"""Worktrees as `workspace list` shows them."""

import os
import tempfile

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.workspace import conflicts, handmade
from rostra.engine.workspace.conflict_radar import Radar, TrackedWorktree
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class WorktreeView(Struct, kw_only=True):
    name: str
    path: str
    project: str
    branch: str | None
    target: str | None
    member: str | None
    """Who works there, or did last. Null once that member is deleted."""
    member_id: str | None
    member_state: str | None
    task: int | None
    """The number of the task that it was made for."""
    task_id: str | None
    port: int | None
    made_by_hand: bool
    added: int | None = None
    """Lines that the target lacks, uncommitted ones too. This and the next two are null if git could not tell."""
    removed: int | None = None
    uncommitted: bool | None = None
    check: str | None = None
    """`passed` or `failed`. Null if the work has not been checked as it is now."""
    checked_at: float | None = None
    target_moved_since_check: bool = False
    conflicts: list[str] = []
    """The paths that would not merge with the target or with another worktree."""
    conflicts_with: list[str] = []
    problem: str | None = None
    """Why it could not be read."""


def list_worktrees(ctx: Context, project: str) -> list[WorktreeView]:
    """Describe a project's worktrees as they are now, oldest first. No index or ref is touched."""
    found = _find_worktrees(ctx, project)
    if not found:
        return []
    views = {worktree.id: _describe(ctx, worktree, member) for worktree, member in found}
    ready = [worktree for worktree, _ in found if worktree.state == "ready" or os.path.isdir(worktree.path)]
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        radar = Radar(ctx, project, folder)
        tips = radar.git.branches()
        for conflict in radar.sweep([conflicts.LiveWorktree(worktree, worktree.name) for worktree in ready], tips):
            for key, other in zip(conflict.worktree_ids, (conflict.other, conflict.one), strict=False):
                views[key].conflicts = sorted({*views[key].conflicts, *conflict.paths})
                views[key].conflicts_with.append(other)
        for worktree, _ in found:
            if track := radar.tracks.get(worktree.id):
                _add_changes(views[worktree.id], worktree, track, tips)
            else:
                views[worktree.id].problem = radar.unchecked.get(worktree.id, "It has no folder yet.")
    return list(views.values())


def _find_worktrees(ctx: Context, project: str) -> list[tuple[Worktree, Member | None]]:
    """Return the stored worktrees and the user's own in which a member works, each with its member."""
    stored = WORKTREES.select(ctx.store, "project = ? AND kind = 'work' ORDER BY id", project)
    found = {
        each.path: handmade.read_branch(each) for each in stored if not each.made_by_hand or os.path.isdir(each.path)
    }
    inside: dict[str, list[Member]] = {}
    for member in MEMBERS.select(ctx.store, "project = ? AND cwd != project ORDER BY created_at", project):
        path = next((path for path in found if (member.cwd + os.sep).startswith(path + os.sep)), None)
        if path is None and (new := _find_readable(ctx, member)) and new.kind == "work":
            found[path := new.path] = new
        inside.setdefault(path or "", []).append(member)
    return [(each, min(inside.get(path, []), key=lambda m: m.ended, default=None)) for path, each in found.items()]


def _find_readable(ctx: Context, member: Member) -> Worktree | None:
    try:
        return handmade.find_worktree(ctx, member.cwd, member)
    except RostraError:
        return None


def _describe(ctx: Context, worktree: Worktree, member: Member | None) -> WorktreeView:
    return WorktreeView(
        name=worktree.name,
        path=worktree.path,
        project=worktree.project,
        branch=worktree.branch,
        target=worktree.target,
        member=member and member.name,
        member_id=member and member.id,
        member_state=member and member.state,
        task=ctx.store.value("SELECT number FROM tasks WHERE id = ?", worktree.task_id),
        task_id=worktree.task_id,
        port=worktree.port or None,
        made_by_hand=worktree.made_by_hand,
    )


def _add_changes(view: WorktreeView, worktree: Worktree, track: TrackedWorktree, tips: dict[str, str]) -> None:
    view.added, view.removed = track.count_lines()
    view.uncommitted = track.uncommitted
    if (check := worktree.last_check) and check.tree == track.tree:
        view.check, view.checked_at = check.verdict, check.at
        view.target_moved_since_check = tips.get(worktree.target or "") not in (
            check.target_commit,
            worktree.landed_commit,
        )
