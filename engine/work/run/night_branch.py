"""A night's own branch. It has a worktree with no member, so that it is reviewed and landed like any other change."""

from typing import Literal

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.system.git import Git
from rostra.engine.work.run import target_branch
from rostra.engine.work.run.runs import PROJECTS, Project
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.lifetime import branch_choice, creation
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

Fate = Literal["unlanded", "landed", "discarded"]
_OF_NIGHT = "run_id IS NOT NULL AND task_id IS NULL AND member_id IS NULL AND NOT made_branch AND kind = 'work'"
_LANDED = ("landed_result", "landed_commit", "landed_elsewhere", "parent_commits", "parent_landed")


def find_worktree(ctx: Context, root: str, branch: str | None) -> Worktree | None:
    return WORKTREES.first(ctx.store, "project = ? AND branch = ? AND kind = 'work'", root, branch)


def find_run_id(ctx: Context, worktree: Worktree) -> str | None:
    """Return the run whose night lands in this worktree, if any."""
    where = "root = ? AND target = ? AND based_on IS NOT NULL ORDER BY rowid DESC"
    return project.run_id if (project := PROJECTS.first(ctx.store, where, worktree.project, worktree.branch)) else None


def list_worktrees(ctx: Context, run_id: str) -> list[Worktree]:
    """Return the latest worktree of each branch that the run has had for a night, removed or not."""
    found = ALL_WORKTREES.select(ctx.store, f"run_id = ? AND {_OF_NIGHT} ORDER BY rowid", run_id)
    return list({(each.project, each.branch): each for each in found}.values())


def read_fates(ctx: Context, run_id: str) -> list[tuple[Worktree, Fate]]:
    """Return each of those worktrees that holds or held results, with what has become of them."""
    return [(each, fate) for each in list_worktrees(ctx, run_id) if (fate := _read_fate(ctx, each))]


def _read_fate(ctx: Context, worktree: Worktree) -> Fate | None:
    where = "project = ? AND target = ? AND outcome = 'integrated' AND started_at > ? ORDER BY rowid DESC"
    last = INTEGRATIONS.first(ctx.store, where, worktree.project, worktree.branch, worktree.created_at)
    git, is_removed = worktrees.open_git(ctx, worktree.project), worktree.state == "removed"
    tip = git.resolve(((last and last.commit) or "") if is_removed else f"refs/heads/{worktree.branch}")
    if not (tip and (home := git.resolve(f"refs/heads/{worktree.target}")) and (fork := git.merge_base(home, tip))):
        return None
    if git.changed(fork, tip) and not landed.has_landed(git, worktree, tip):
        return "discarded" if is_removed else "unlanded"
    return "landed" if last else None


def find_landed_night(ctx: Context, root: str, branch: str, commit: str) -> Worktree | None:
    """Return the worktree of the night that took this commit of its branch to the target, if one has."""
    nights = ALL_WORKTREES.select(ctx.store, f"project = ? AND branch = ? AND {_OF_NIGHT}", root, branch)
    return next((each for each in nights if _find_landed_result(worktrees.open_git(ctx, root), each, commit)), None)


def _find_landed_result(git: Git, night: Worktree, commit: str) -> str | None:
    """Return the night's tip or else `commit`, if the target has that. A squash shows only in the last it holds."""
    tip = git.resolve(f"refs/heads/{night.branch}")
    results = [tip, commit] if tip and git.is_ancestor(commit, tip) else [commit]
    return next((each for each in results if landed.has_landed(git, night, each)), None)


def note_landed(ctx: Context, night: Worktree, commit: str) -> None:
    """Record a night that was squashed by hand or on a forge, which git can no longer tell once part is reverted."""
    git = worktrees.open_git(ctx, night.project)
    home = worktrees.tip(ctx, night.project, night.target or "HEAD")
    if not any(git.is_ancestor(commit, each) for each in (home, *landed.list_landed(git, night, home))):
        worktrees.note_landed_by_hand(ctx, night, _find_landed_result(git, night, commit), home)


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


def open_worktree(ctx: Context, project: Project, branch: str) -> None:
    """Make the branch and its worktree, unless they exist. The branch outlives the worktree."""
    root, home = project.root, project.based_on or project.target or ""
    if found := find_worktree(ctx, root, branch):
        worktrees.set_run(ctx, found, project.run_id)
        return
    git, earlier = worktrees.open_git(ctx, root), None
    if branch in git.branches():
        earlier = ALL_WORKTREES.first(ctx.store, "project = ? AND branch = ? ORDER BY rowid DESC", root, branch)
    else:
        git.run("branch", "--no-track", "--", branch, f"refs/heads/{home}")
    planned = replace(creation.plan_worktree(ctx, root, branch, home, branch=branch), run_id=project.run_id)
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
