"""Worktrees as `workspace list` shows them: read from git now, or as the supervisor last read them."""

import os
import tempfile
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.fleet.view import CURRENT
from rostra.engine.workspace import race_entries, worktrees
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.lifetime import dev_servers, handmade, pending_setup
from rostra.engine.workspace.radar import conflicts, summaries, survey
from rostra.engine.workspace.radar.conflict_radar import Radar
from rostra.engine.workspace.radar.summaries import Summary
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

SHOWN_OUTPUT = 4000
_MAY_BE_INSIDE = f"""({CURRENT} OR id IN (SELECT members.id FROM present_worktrees
    CROSS JOIN members ON cwd >= path AND cwd < path || '0'))"""


class WorktreeView(Struct, kw_only=True):
    id: str = ""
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
    running: bool = False
    """Whether `[workspace] run` is running in it."""
    race: str | None = None
    """The race in which it competes."""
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
    checkpoint_trouble: str | None = None
    """Why its last checkpoint failed, or what it lacks."""
    setup: Literal["running", "failed"] | None = None
    """Null once it is ready for work."""
    setup_since: float | None = None
    setup_output: str | None = None
    """The end of the output of a `setup` that runs or has failed."""


def list_worktrees(ctx: Context, project: str) -> list[WorktreeView]:
    """Describe a project's worktrees as they are now, oldest first. No index or ref is touched."""
    found = _find_worktrees(ctx, project, unstored=True)
    if not found:
        return []
    races = race_entries.map_races(ctx)
    ready = [
        conflicts.LiveWorktree(each, each.name, member and member.state, race=races.get(each.id))
        for each, member in found
        if each.state == "ready" or os.path.isdir(each.path)
    ]
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        radar = Radar(ctx, project, folder)
        read, _ = survey.survey_project(ctx, radar, ready, radar.git.branches())
    # That spares the next listing the work. A caller in a sandbox cannot write.
    with suppress(RostraError):
        summaries.save_changed(ctx, [each for each in read if each.stamp])
    # One may have been removed meanwhile.
    found = [pair for pair in found if pair[0].made_by_hand or WORKTREES.count(ctx.store, "id = ?", pair[0].id)]
    return _describe_all(ctx, found, {each.worktree_id: each for each in read})


def list_cached(ctx: Context, project: str | None = None) -> list[WorktreeView]:
    """Describe the worktrees of one project, or of all, as the supervisor last read them. No git is run."""
    sql = "SELECT DISTINCT project FROM present_worktrees ORDER BY project"
    projects = [project] if project else [row[0] for row in ctx.store.rows(sql)]
    found = [pair for each in projects for pair in _find_worktrees(ctx, each, unstored=False)]
    return _describe_all(ctx, found, summaries.read_all(ctx)) if found else []


def _find_worktrees(ctx: Context, project: str, *, unstored: bool) -> list[tuple[Worktree, Member | None]]:
    """Return the stored worktrees, each with its member. `unstored` adds the user's own in which a member works."""
    stored = WORKTREES.select(ctx.store, "project = ? AND kind = 'work' ORDER BY id", project)
    found = {
        each.path: handmade.read_branch(ctx, each)
        for each in stored
        if not each.made_by_hand or os.path.isdir(each.path)
    }
    inside: dict[str, list[Member]] = {}
    for member in MEMBERS.select(
        ctx.store, f"project = ? AND cwd != project AND {_MAY_BE_INSIDE} ORDER BY created_at", project
    ):
        path = member.cwd
        while path and path not in found:
            path = path.rpartition(os.sep)[0]
        if not path and unstored and (new := _find_readable(ctx, member)) and new.kind == "work":
            found[path := new.path] = new
        inside.setdefault(path, []).append(member)
    return [(each, min(inside.get(path, []), key=lambda m: m.ended, default=None)) for path, each in found.items()]


def _find_readable(ctx: Context, member: Member) -> Worktree | None:
    try:
        return handmade.find_worktree(ctx, member.cwd, member)
    except RostraError:
        return None


def _describe_all(
    ctx: Context, found: list[tuple[Worktree, Member | None]], read: dict[str, Summary]
) -> list[WorktreeView]:
    races, views = race_entries.map_races(ctx), []
    for worktree, member in found:
        view = _describe(ctx, worktree, member, races.get(worktree.id))
        if summary := read.get(worktree.id):
            _add_summary(ctx, view, worktree, summary)
        elif worktree.state != "creating" and not os.path.isdir(worktree.path):
            view.problem = "It has no folder yet."
        _add_setup(ctx, view, worktree)
        views.append(view)
    return views


def _describe(ctx: Context, worktree: Worktree, member: Member | None, race: str | None) -> WorktreeView:
    return WorktreeView(
        id=worktree.id,
        name=worktree.name,
        path=worktree.path,
        project=worktree.project,
        branch=worktrees.read_current_branch(worktree),
        target=worktree.target,
        member=member and member.name,
        member_id=member and member.id,
        member_state=member and member.state,
        task=ctx.store.value("SELECT number FROM task_numbers WHERE id = ?", worktree.task_id),
        task_id=worktree.task_id,
        port=worktree.port or None,
        made_by_hand=worktree.made_by_hand,
        running=dev_servers.is_running(ctx, worktree),
        race=race,
        checkpoint_trouble=worktree.checkpoint_trouble,
    )


def _add_setup(ctx: Context, view: WorktreeView, worktree: Worktree) -> None:
    again_since = ctx.locks.find_held_since(worktree.setup_lock)
    if again_since or worktree.state == "creating":
        view.setup, view.setup_since = "running", again_since or worktree.created_at
    elif worktree.state == "failed" or (pending_setup.exists(ctx, worktree) and not ctx.locks.held(worktree.id)):
        view.setup = "failed"
    if view.setup:
        view.setup_output = (worktree.setup_output or "")[-SHOWN_OUTPUT:]


def _add_summary(ctx: Context, view: WorktreeView, worktree: Worktree, summary: Summary) -> None:
    view.added, view.removed, view.uncommitted = summary.added, summary.removed, summary.uncommitted
    view.conflicts, view.conflicts_with, view.problem = summary.conflicts, summary.conflicts_with, summary.problem
    if check := verdicts.find_of_work(ctx, worktree.id, summary.tree):
        view.check, view.checked_at = check.word, check.at
        checked_with = (check.target_commit or summary.target_tip, worktree.landed_commit)
        view.target_moved_since_check = summary.target_tip not in checked_with
