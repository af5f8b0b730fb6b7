"""Rebases the children of a worktree that has landed or gone, so that their branches hold only their own commits."""

from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError, join_sentences
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import overwriting, submodules, turns, worktrees
from rostra.engine.workspace.change import changes, hooks, open_operations, stacks, syncing
from rostra.engine.workspace.landing import combining
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def rebase_children(ctx: Context, children: Sequence[Worktree]) -> str:
    """Rebase those of these worktrees that have been moved, and their own children. Return what to tell of it.

    One that cannot be rebased now keeps its files. What it lands or pushes is only its own work all the same.
    """
    told = []
    for before in children:
        if (child := WORKTREES.get(ctx.store, before.id)) and child.target != before.target:
            _rebase_stack(ctx, child)
            told.append(f"{child.name} now lands on {child.target}, with only its own commits.")
    return join_sentences(*told)


def _rebase_stack(ctx: Context, child: Worktree) -> None:
    try:
        rebased = _rebase(ctx, child)
    except RostraError as error:
        way = f"`rostra workspace sync {child.name} -x` brings it up to date."
        words = f"{child.name} still has the files of its parent. {error.cause} {way}"
        ctx.warnings["child_not_rebased"] = join_sentences(ctx.warnings.get("child_not_rebased"), words)
        return
    for grandchild in stacks.list_children(ctx, child) if rebased else ():
        _rebase_stack(ctx, grandchild)


def _rebase(ctx: Context, child: Worktree) -> bool:
    """Put a worktree's own commits on its target, and return whether that changed its branch."""
    git = worktrees.open_git(ctx, child.path)
    change = changes.read_change(git, changes.submit_worktree(child, worktrees.tip(ctx, child.path)))
    if git.is_ancestor(change.base, change.start):
        return False
    with turns.hold_prompts(ctx, child), ctx.locks.hold(child.id, what=child.name):
        moved_on = git.resolve("HEAD") != change.head or git.branch() != child.branch
        if change.obstacle or moved_on or child.assigned or not child.made_branch or open_operations.find_open(git):
            raise change.obstacle or Refused("branch_in_use", "Its branch is in use.")
        sign = hooks.read_settings(ctx, child.project).sign
        commit = combining.build_commit(git, change, change.work, change.start, sign=sign)
        if replaced := syncing.check_overwriting(ctx, git, child, change.head, commit):
            raise Refused("copied_file_tracked", f"The target now tracks {replaced[0]}.")
        for grandchild in stacks.list_children(ctx, child):
            stacks.note_parent_commits(ctx, grandchild)
        copies, due = overwriting.locate_copies(ctx, new_id("rebase")), git.compare(change.head, commit)
        overwriting.copy_aside(git, due, copies)
        git.attempt("update-index", "-q", "--refresh")
        if (done := git.attempt("reset", "--quiet", "--keep", commit)).code:
            overwriting.put_back(git, due, copies)
            raise git.failure("reset", done)
        overwriting.keep_unique_copies(ctx, git, due, copies)
        submodules.fill_in(ctx, child, {each.path for each in due})
        return True
