"""Keeps a night's own branch current with the target that it is meant for."""

import os
from collections.abc import Iterator
from functools import partial

from rostra.engine.context import Context
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.system import ref_files
from rostra.engine.work.run import night_branch, runs
from rostra.engine.work.run.drives import Obstacle
from rostra.engine.work.run.runs import Project
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed, open_operations, snapshots
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import attempts
from rostra.engine.workspace.worktrees import Worktree


def keep_current(this: Round) -> set[str]:
    """Start to merge each project's target into its night's branch. Return the projects for which that is due."""
    due = set[str]()
    for project in (each for each in runs.projects(this.ctx, this.run.id) if each.based_on):
        worktree = night_branch.find_worktree(this.ctx, project.root, project.target)
        stamp = ref_files.stamp_branches(project.root)
        if this.memory.branches.get(project.root, (None,))[0] != stamp:
            this.memory.branches[project.root] = stamp, _find_conflicts(this.ctx, project, worktree)
        conflicts = this.memory.branches[project.root][1]
        if worktree and conflicts:
            this.report(_describe_conflict(this.ctx, project, worktree, conflicts))
        elif not worktree or conflicts is not None:
            about = TaskSummary(key := f"branch {project.root}", 0, "", "open", 0, False, 0, project.root)
            this.take(about, "sync", partial(_merge_target, project=project), key)
            due |= set() if key in this.threads.holds else {project.root}
    return due


def list_conflicts(ctx: Context, run_id: str) -> Iterator[Obstacle]:
    """Yield an obstacle for each night's branch that conflicts with its target now."""
    for project in (each for each in runs.projects(ctx, run_id) if each.based_on):
        worktree = night_branch.find_worktree(ctx, project.root, project.target)
        if worktree and os.path.isdir(worktree.path) and (conflicts := _find_conflicts(ctx, project, worktree)):
            yield _describe_conflict(ctx, project, worktree, conflicts)


def _describe_conflict(ctx: Context, project: Project, worktree: Worktree, conflicts: list[str]) -> Obstacle:
    if open_operations.find_open(worktrees.open_git(ctx, worktree.path)):
        message = f"Nothing lands on {project.target} until you resolve the merge in {worktree.path} and commit."
        commit = {"target": worktree.name, "message": f"Merge {project.based_on}"}
        return Obstacle(reason_code="branch_conflict", message=message, verb="workspace commit", arguments=commit)
    message = (
        f"{project.target} conflicts with {project.based_on} in {name_files(conflicts)}. Results still land on "
        f"{project.target}, which lacks the newer commits of {project.based_on}. "
        "Merge those, and resolve that in its worktree."
    )
    sync = {"target": worktree.name}
    return Obstacle(reason_code="branch_conflict", message=message, verb="workspace sync", arguments=sync)


def _find_conflicts(ctx: Context, project: Project, worktree: Worktree | None) -> list[str] | None:
    """Return the files in which the target would conflict, or None if the branch has all of it."""
    git = worktrees.open_git(ctx, project.root)
    night, home = (git.resolve(f"refs/heads/{name}") for name in (project.target, project.based_on))
    if not (night and home) or git.is_ancestor(home, night):
        return None
    with snapshots.scratch_git(git) as (aside, _):
        return aside.merge_trees(night, landed.join_landed(aside, worktree, home, night) if worktree else home)[1]


def _merge_target(runner: VerbRunner, project: Project) -> None:
    assert project.target and project.based_on
    with attempts.wait_for_turn(runner.ctx, project.root):
        if worktree := night_branch.find_worktree(runner.ctx, project.root, project.target):
            runner.do("workspace sync", target=worktree.id, source="local")
        else:
            runner.ctx.begin_executing()
            night_branch.open_worktree(runner.ctx, project, project.target)
