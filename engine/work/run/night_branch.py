"""A night's own branch. It has a worktree with no member, so that it is reviewed and landed like any other change."""

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.work.run import target_branch
from rostra.engine.work.run.runs import PROJECTS, Project
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.lifetime import branch_choice, creation
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

_LANDED = ("landed_result", "landed_commit", "landed_elsewhere", "parent_commits", "parent_landed")


def find_worktree(ctx: Context, root: str, branch: str | None) -> Worktree | None:
    return WORKTREES.first(ctx.store, "project = ? AND branch = ? AND kind = 'work'", root, branch)


def find_run_id(ctx: Context, worktree: Worktree) -> str | None:
    """Return the run whose night lands in this worktree, if any."""
    where = "root = ? AND target = ? AND based_on IS NOT NULL ORDER BY rowid DESC"
    return project.run_id if (project := PROJECTS.first(ctx.store, where, worktree.project, worktree.branch)) else None


def check_branch(ctx: Context, project: Project, branch: str) -> None:
    """Refuse a branch that the project's results cannot be collected on."""
    git, home = worktrees.open_git(ctx, project.root), project.based_on or project.target
    if branch.startswith("-") or branch == "HEAD" or git.attempt("check-ref-format", f"refs/heads/{branch}").code:
        raise Usage("invalid_arguments", f"`{branch[:80]}` cannot be the name of a branch.")
    if home is None or home == branch:
        raise Refused("no_target", f"--branch needs a target other than {branch} in {project.root}, to be landed on.")
    target_branch.require_exists(ctx, project.root, home)
    if (worktree := find_worktree(ctx, project.root, branch)) and (worktree.member_id or worktree.target != home):
        raise Refused("branch_checked_out", f"`{branch}` is the branch of the worktree {worktree.name}. Name another.")
    if not worktree and branch in git.branches():
        branch_choice.find_existing_branch(git, branch)


def open_worktree(ctx: Context, root: str, branch: str, home: str) -> None:
    """Make the branch and its worktree, unless they exist. The branch outlives the worktree."""
    if find_worktree(ctx, root, branch):
        return
    git, earlier = worktrees.open_git(ctx, root), None
    if branch in git.branches():
        earlier = ALL_WORKTREES.first(ctx.store, "project = ? AND branch = ? ORDER BY rowid DESC", root, branch)
    else:
        git.run("branch", "--no-track", "--", branch, f"refs/heads/{home}")
    planned = creation.plan_worktree(ctx, root, branch, home, branch=branch)
    # What an earlier night has landed under other ids must not land again.
    creation.create_worktree(ctx, replace(planned, **{name: getattr(earlier, name) for name in _LANDED if earlier}))


def switch_to(ctx: Context, project: Project, branch: str | None) -> None:
    """Have results land on a night's branch, or with None on the target again. Call this inside a transaction.

    Work that has begun moves to a night's branch, but does not leave one, since it builds on what is there.
    """
    home = project.based_on or project.target
    if home and (branch or home) != project.target:
        target_branch.change_target(ctx, project, branch or home, renamed=False, based_on=home if branch else None)
    where = "project = ? AND run_id = ? AND target = ? AND assigned AND landed_result IS NULL"
    for worktree in WORKTREES.select(ctx.store, where, project.root, project.run_id, home) if branch else ():
        worktrees.set_target(ctx, worktree, branch or "")
