"""Stacks: a worktree whose target is the branch that Rostra made for another is that one's child."""

from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.system.text import format_count
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed, taken_back
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def find_parent(ctx: Context, child: Worktree) -> Worktree | None:
    where = "project = ? AND branch = ? AND made_branch AND id != ?"
    return WORKTREES.first(ctx.store, where, child.project, child.target, child.id)


def list_children(ctx: Context, parent: Worktree) -> list[Worktree]:
    where = "project = ? AND target = ? AND kind = 'work' AND id != ? ORDER BY id"
    return WORKTREES.select(ctx.store, where, parent.project, parent.branch, parent.id) if parent.made_branch else []


def list_parents(ctx: Context, child: Worktree, onto: str) -> tuple[Worktree, ...]:
    """Return the worktrees between a child and the branch `onto`, nearest first. None if its stack leads elsewhere."""
    stack = [child]
    while stack[-1].target != onto:
        if (parent := find_parent(ctx, stack[-1])) is None or parent in stack:
            return ()
        stack.append(parent)
    return tuple(stack[1:])


def require_parents_current(git: Git, submission: Submission) -> None:
    """Refuse to bring along a parent's commits from a child that has some which the parent has since taken back."""
    child = submission.worktree
    for parent in submission.parents:
        assert child
        tip, target = f"refs/heads/{parent.branch}", f"refs/heads/{submission.target}"
        forks = (git.merge_base(commit, tip) or target for commit in landed.list_dropped(git, child, submission.result))
        if taken_back.list_marked(git, submission.result, tip) or not all(
            git.is_ancestor(each, target) for each in forks
        ):
            cause = f"{submission.name} has work of {parent.name} that was since dropped or undone there."
            raise Refused("dropped_commit", cause, remedy=f"Land {parent.name} first.", next_action="integrate_first")
        child = parent


def note_parent_commits(ctx: Context, child: Worktree, **changes: str | None) -> None:
    """Store where a child's own work begins, before its parent's branch is rewritten or ceases to be its target."""
    git, known = worktrees.open_git(ctx, child.project), list[str]()
    tip, head = (git.resolve(f"refs/heads/{branch}") for branch in (child.target, child.branch))
    if tip and head:
        known = [*landed.list_dropped(git, child, head), *git.run("merge-base", "--all", tip, head, ok=(0, 1)).split()]
    WORKTREES.update(ctx.store, child, parent_commits=list(dict.fromkeys([*child.parent_commits, *known])), **changes)


def move_children(ctx: Context, parent: Worktree, target: str | None, merged_as: str | None = None) -> None:
    """Give a parent's children the branch that it lands on or was meant for. It is safe to repeat.

    `merged_as` is the commit with which the parent's pull request was merged.
    """
    for child in list_children(ctx, parent):
        if target and target != child.branch:
            note_parent_commits(ctx, child, target=target, parent_landed=merged_as)


def record_brought_along(ctx: Context, child: Worktree, result: str, target: str, commit: str) -> None:
    """Record the landing of a child's `result` for the parents whose commits went along. It is safe to repeat."""
    git = worktrees.open_git(ctx, child.project)
    for parent in list_parents(ctx, child, target):
        shared = git.merge_base(f"refs/heads/{parent.branch}", result)
        if shared and not any(git.is_ancestor(shared, each) for each in landed.list_landed(git, parent, commit)):
            WORKTREES.update(ctx.store, parent, landed_result=shared, landed_commit=commit, judge_at=0)


def describe_landing(ctx: Context, submission: Submission) -> str:
    """Say what a landing means for the worktree's stack: what it brings along, or where it goes."""
    if (child := submission.worktree) is None:
        return ""
    if submission.parents:
        along = _describe_work(ctx, submission.parents, submission.result, submission.target)
        return along and f"That brings along {along}."
    if (parent := find_parent(ctx, child)) and parent.branch == submission.target:
        along = _describe_work(ctx, [parent], submission.result, parent.target)
        return (
            f"It is stacked on {parent.name}, so it joins that worktree and does not reach {parent.target} yet. "
            f"`--onto {parent.target}` lands it there{along and f', and brings along {along}'}."
        )
    return ""


def _describe_work(ctx: Context, parents: Sequence[Worktree], head: str, onto: str | None) -> str:
    """Name the commits of each parent that `head` has and the branch `onto` lacks."""
    git, told = worktrees.open_git(ctx, parents[0].project), []
    for parent in parents:
        shared = git.merge_base(f"refs/heads/{parent.branch}", head) or head
        tip, last = (git.resolve(f"refs/heads/{branch}") or parent.base for branch in (parent.target, onto))
        base = landed.find_own_work(git, parent, parent.target, tip, shared, landed.list_landed(git, parent, last)).base
        if count := int(git.line("rev-list", "--count", shared, f"^{base}", f"^{last}", "--")):
            files = name_files(git.changed(base, shared))
            told.append(f"{format_count(count, 'commit')} of {parent.name}{files and f' ({files})'}")
    return "; ".join(told)


def describe_children(ctx: Context, parent: Worktree, target: str | None) -> str:
    """Say what becomes of a parent's children once it has landed or gone."""
    if not (names := [child.name for child in list_children(ctx, parent)]) or not target:
        return ""
    its = "its" if len(names) == 1 else "their"
    return f"{', '.join(names)}, stacked on it, will move to {target} with only {its} own commits."
