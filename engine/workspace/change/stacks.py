"""Stacks: a worktree whose target is the branch that Rostra made for another is that one's child."""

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


def find_passed_parent(ctx: Context, child: Worktree, onto: str) -> Worktree | None:
    """Return the parent that a child goes past on its way to the branch `onto`. Refuses to go past more than one."""
    stack = [child]
    while stack[-1].target != onto:
        if (parent := find_parent(ctx, stack[-1])) is None or parent in stack:
            return None
        stack.append(parent)
    if stack[2:]:
        cause = f"{child.name} is stacked on {stack[1].name}, and that on {stack[2].name}. It can go past only one."
        raise Refused("stack_too_deep", cause, remedy=f"Land {stack[-1].name} first.", next_action="integrate_first")
    return stack[1] if stack[1:] else None


def _is_outdated(git: Git, child: Worktree, parent: Worktree, head: str) -> bool:
    """Return whether a child has commits of its parent that the parent has since rewritten or taken back."""
    tip = f"refs/heads/{parent.branch}"
    return bool(landed.list_dropped(git, child, head) or taken_back.list_marked(git, head, tip))


def require_parent_current(git: Git, submission: Submission) -> None:
    """Refuse to bring along a parent's commits unless they are as the parent has them."""
    if (parent := submission.parent) and _is_outdated(git, submission.get_worktree(), parent, submission.result):
        cause = f"{submission.name} is built on commits that were since rewritten or taken back in {parent.name}."
        raise Refused("dropped_commit", cause, remedy=f"Land {parent.name} first.", next_action="integrate_first")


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


def record_brought_along(ctx: Context, child: Worktree, result: str, target: str, before: str, commit: str) -> None:
    """Record a child's landing for its parent, if that brought commits of the parent along. It is safe to repeat."""
    if child.target == target or not ((parent := find_parent(ctx, child)) and parent.target == target):
        return
    git = worktrees.open_git(ctx, child.project)
    shared, there = git.merge_base(f"refs/heads/{parent.branch}", result), landed.list_landed(git, parent, before)
    if shared and not any(git.is_ancestor(shared, each) for each in (before, *there)):
        WORKTREES.update(ctx.store, parent, landed_result=shared, landed_commit=commit, judge_at=0)


def describe_landing(ctx: Context, submission: Submission) -> str:
    """Say what a landing means for the worktree's stack: what it brings along, or where it goes."""
    if (child := submission.worktree) is None:
        return ""
    git, head = worktrees.open_git(ctx, child.project), submission.result
    if submission.parent:
        along = _describe_work(git, submission.parent, head)
        return along and f"That brings along {along}."
    if not ((parent := find_parent(ctx, child)) and parent.branch == submission.target):
        return ""
    words = f"It is stacked on {parent.name}, so it joins that worktree and does not reach {parent.target} yet."
    if _is_outdated(git, child, parent, head):
        return words
    along = _describe_work(git, parent, head)
    return f"{words} `--onto {parent.target}` lands it there{along and f', and brings along {along}'}."


def _describe_work(git: Git, parent: Worktree, head: str) -> str:
    """Name the commits of a parent that `head` has and the parent's target lacks, if there are any."""
    shared = git.merge_base(f"refs/heads/{parent.branch}", head) or head
    tip = git.resolve(f"refs/heads/{parent.target}") or parent.base
    base = landed.find_own_work(git, parent, parent.target, tip, shared).base
    count, files = int(git.line("rev-list", "--count", shared, f"^{base}", "--")), name_files(git.changed(base, shared))
    return f"{format_count(count, 'commit')} of {parent.name}{files and f' ({files})'}" if count else ""


def describe_children(ctx: Context, parent: Worktree, target: str | None) -> str:
    """Say what becomes of a parent's children once it has landed or gone."""
    if not (names := [child.name for child in list_children(ctx, parent)]) or not target:
        return ""
    its = "its" if len(names) == 1 else "their"
    return f"{', '.join(names)}, stacked on it, will move to {target} with only {its} own commits."
