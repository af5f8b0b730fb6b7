"""A night's own branch. It has a worktree with no member, so that it is reviewed and landed like any other change."""

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.work.run import target_branch
from rostra.engine.work.run.runs import PROJECTS, Project
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.lifetime import branch_choice, creation
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

_LANDED = ("landed_result", "landed_commit", "landed_elsewhere", "parent_commits", "parent_landed")


def find_worktree(ctx: Context, root: str, branch: str | None) -> Worktree | None:
    return WORKTREES.first(ctx.store, "project = ? AND branch = ? AND kind = 'work'", root, branch)


def find_run_id(ctx: Context, worktree: Worktree) -> str | None:
    """Return the run whose night lands in this worktree, if any."""
    where = "root = ? AND target = ? AND based_on IS NOT NULL ORDER BY rowid DESC"
    return project.run_id if (project := PROJECTS.first(ctx.store, where, worktree.project, worktree.branch)) else None


def has_unlanded_work(ctx: Context, project: Project) -> bool:
    """Return whether the project's night has results on its branch that the target lacks."""
    if not (project.based_on and (worktree := find_worktree(ctx, project.root, project.target))):
        return False
    git = worktrees.open_git(ctx, project.root)
    night, home = (git.resolve(f"refs/heads/{name}") for name in (project.target, project.based_on))
    fork = night and home and git.merge_base(home, night)
    return bool(night and fork and git.changed(fork, night) and not landed.has_landed(git, worktree, night))


def find_home(ctx: Context, root: str, branch: str, commit: str) -> str:
    """Return the branch on which a commit that landed on `branch` counts now: the target, once a night has landed."""
    where = "project = ? AND branch = ? AND kind = 'work' AND member_id IS NULL AND NOT made_by_hand"
    for worktree in ALL_WORKTREES.select(ctx.store, f"{where} ORDER BY rowid DESC", root, branch):
        if worktree.target and landed.has_landed(worktrees.open_git(ctx, root), worktree, commit):
            return worktree.target
    return branch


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
