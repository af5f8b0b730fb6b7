"""Checks and changes the target branch, on which a run's results land."""

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store import events
from rostra.engine.work.run import projects
from rostra.engine.work.run.runs import Project
from rostra.engine.workspace import worktrees

CHANGE = "`rostra run reload --target BRANCH -x` chooses another."


def is_gone(ctx: Context, root: str, target: str) -> bool:
    """Return whether the target branch is missing. In a repository with no commit yet, it does not count as missing."""
    branches = worktrees.open_git(ctx, root).branches()
    return bool(branches) and target not in branches


def require_exists(ctx: Context, root: str, target: str) -> None:
    if is_gone(ctx, root, target):
        message = f"Results land on `{target}`, but {root} has no such branch. {CHANGE}"
        raise NotFound("branch_missing", message, next_action="reload_run")


def warn_if_on_other_branch(ctx: Context, within: list[Project]) -> None:
    """Warn the operator if they have switched to another branch since the run was opened."""
    project = next((each for each in within if each.root == ctx.project), None)
    if ctx.caller or ctx.supervisor or not (project and project.target):
        return
    if (here := projects.current_branch(ctx, project.root)) and here not in (project.target, project.based_on):
        words = f"You are on `{here}`, but this run starts from and lands on `{project.target}`. {CHANGE}"
        ctx.warnings["target_differs"] = words


def change_target(ctx: Context, project: Project, target: str, *, renamed: bool, based_on: str | None = None) -> None:
    """Change a project's target branch. Call this inside a transaction.

    Work that has begun keeps its old target, unless that branch is gone (`renamed`).
    """
    root, run_id, old = project.root, project.run_id, project.target
    sql = "UPDATE run_projects SET target = ?, based_on = ? WHERE run_id = ? AND root = ?"
    ctx.store.change(sql, target, based_on, run_id, root)
    if renamed:
        worktrees.rename_target(ctx, root, old, target)
    events.record(ctx.store, "run.retargeted", run_id=run_id, project=root, target=target, was=old)
