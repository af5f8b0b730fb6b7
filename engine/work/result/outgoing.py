"""Which commit of a worktree is pushed, and which remote commit a worktree starts from or merges in."""

import os
from typing import Literal

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import holds, submissions
from rostra.engine.work.run import runs
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import changes, open_operations, stacks, syncing
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import pushing
from rostra.engine.workspace.worktrees import Worktree

Source = Literal["local", "upstream", "pushed"]


def lands_by_pull_request(ctx: Context, run_id: str | None) -> bool:
    return run_id is not None and runs.policy(runs.get(ctx, run_id)).drive.land == "pr"


def find_submission(ctx: Context, place: Place) -> Submission:
    """Return the tip of a worktree that the caller is in charge of, or a named assignment's result."""
    worktree = worktree_lookup.require_worktree(place)
    worktree_lookup.require_in_charge(ctx, worktree)
    if (assignment := place.assignment) and place.by_assignment:
        return submissions.read_task_result(ctx, assignment)
    if assignment and assignment.state == "submitted":
        holds.require_not_held(ctx, assignment)
    open_operations.require_none_but_merge(worktrees.open_git(ctx, worktree.path))
    submission = changes.submit_worktree(worktree, worktrees.tip(ctx, worktree.path))
    dirty = worktrees.dirty_files(ctx, worktree.path)
    if dirty:
        ctx.warnings["uncommitted_work"] = f"Not committed, and so not pushed: {name_files(dirty)}."
    return submission


def warn_if_uncommitted(ctx: Context, worktree: Worktree, number: int | None) -> None:
    """Warn of changes that a pull request lacks because they are not committed, such as the fix for its check."""
    if os.path.isdir(worktree.path) and (dirty := worktrees.dirty_files(ctx, worktree.path)):
        ctx.warnings["uncommitted_work"] = f"#{number} lacks work of {worktree.name}. {_ask_to_commit(worktree, dirty)}"


def _ask_to_commit(worktree: Worktree, dirty: list[str]) -> str:
    commit = worktrees.format_commit_command(worktree.name)
    return f"Its changes to {name_files(dirty)} are not committed: run {commit}."


def choose_start(ctx: Context, planned: Worktree, *, upstream: bool) -> Worktree:
    """Move a planned worktree's base to the fetched upstream of its target, if `upstream` or the settings ask for it.

    Either way, this warns if the local target is behind.
    """
    git = worktrees.open_git(ctx, planned.project)
    # The setting passes over a branch that has never been pushed.
    usual = remotes.find_upstream(git, planned.target) if ctx.config.forge.start_from == "upstream" else None
    if upstream or (usual and git.resolve(usual.ref)):
        source = remotes.require_upstream(git, planned.target)
        fetched = remotes.read_tip(ctx, planned.project, source)
        if not git.is_ancestor(planned.base, fetched):
            ctx.warnings["unpushed_target"] = f"It starts from {source}, which lacks commits of your {planned.target}."
        planned = replace(planned, base=fetched)
    remotes.warn_if_behind(ctx, planned.project, planned.target)
    return planned


def find_sync_source(ctx: Context, worktree: Worktree, target: str, source: Source | None) -> syncing.Source:
    """Return the branch that `workspace sync` merges in.

    By default that is the local target, but its upstream for a worktree that has a pull request or began there.
    """
    git = worktrees.open_git(ctx, worktree.project)
    if source == "pushed":
        if not (push := pushing.PUSHES.get(ctx.store, worktree.id)):
            raise Refused("not_pushed", f"{worktree.name} has no remote branch that Rostra pushes to.")
        tip = remotes.read_tip(ctx, worktree.project, push.destination)
        original = pushing.find_source(ctx, worktree, tip)
        return syncing.Source(str(push.destination), tip, is_own=True, original=None if original == tip else original)
    if source == "upstream" or (source is None and _follows_upstream(ctx, worktree, target)):
        upstream = remotes.require_upstream(git, target)
        return syncing.Source(str(upstream), remotes.read_tip(ctx, worktree.project, upstream))
    return syncing.Source(target, worktrees.tip(ctx, worktree.project, target))


def _follows_upstream(ctx: Context, worktree: Worktree, target: str) -> bool:
    sql = "SELECT in_conflict FROM pull_request_conflicts WHERE worktree_id = ? ORDER BY id DESC"
    pulls = ctx.store.rows(sql, worktree.id)
    git, local = worktrees.open_git(ctx, worktree.project), f"refs/heads/{target}"
    push = (parent := stacks.find_parent(ctx, worktree)) and pushing.PUSHES.get(ctx.store, parent.id)
    if push and push.source != push.pushed:
        # The remote has rebuilt copies of the parent's commits, which would conflict with the originals here.
        in_conflict = bool(pulls) and bool(pulls[0][0])
        return in_conflict and git.is_ancestor(local, worktrees.tip(ctx, worktree.path))
    if pulls or worktree.parent_landed or (worktree.assigned and lands_by_pull_request(ctx, worktree.run_id)):
        return True
    if not (upstream := remotes.find_upstream(git, target)):
        return False
    began_there = git.is_ancestor(worktree.base, upstream.ref) and not git.is_ancestor(worktree.base, local)
    return began_there or (ctx.config.forge.start_from == "upstream" and git.resolve(upstream.ref) is not None)
