"""Notices when a person has worked in a spare or in a check's worktree, and leaves that worktree to them."""

import os
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.store import events
from rostra.engine.system import checkout
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def note_idle(ctx: Context, scratch: Worktree) -> Worktree:
    """Record what a worktree holds now that Rostra has finished writing to it. Any later change is a person's."""
    try:
        git = worktrees.open_git(ctx, scratch.path)
        head, dirty = git.resolve("HEAD"), [each.path for each in git.status(inside_submodules=False)]
    except RostraError:
        head, dirty = None, []
    return WORKTREES.update(ctx.store, scratch, result=head, touched=dirty, ready_at=worktrees.take_ready_time())


def note_in_use(ctx: Context, scratch: Worktree) -> Worktree:
    return WORKTREES.update(ctx.store, scratch, result=None, ready_at=worktrees.take_ready_time())


def has_edits(ctx: Context, scratch: Worktree) -> bool:
    """Return whether someone has committed in an idle worktree, or written a file that git sees or `copy` brought."""
    if not (scratch.result and checkout.find_git_folder(scratch.path)):
        return False
    git = worktrees.open_git(ctx, scratch.path)
    written = [each for each in git.status() if os.path.lexists(os.path.join(scratch.path, each.path))]
    # A daemon that `setup` started may go on writing to a file that it made.
    return (
        git.resolve("HEAD") != scratch.result
        or any(each.path not in scratch.touched or (not each.new and scratch.edited(each.path)) for each in written)
        or any(map(scratch.edited, scratch.copied))
    )


def leave_if_edited(ctx: Context, scratch: Worktree) -> bool:
    """Make an edited worktree the user's own, which Rostra neither hands out nor removes. Return whether it was."""
    if not has_edits(ctx, scratch):
        return False
    Path(worktrees.open_git(ctx, scratch.path).path(checkout.MADE_BY_ROSTRA)).unlink(missing_ok=True)
    own = {"kind": "work", "made_by_hand": True, "made_branch": False, "state": "ready"}
    with ctx.store.transaction():
        name = os.path.basename(scratch.path)
        WORKTREES.update(ctx.store, scratch, name=name, setup_key=None, result=None, touched=[], **own)
        events.record(ctx.store, "worktree.left_to_user", path=scratch.path)
    also = " It also holds the change that was last checked there." if scratch.kind == "check" else ""
    message = f"Someone has worked in {scratch.path}, so it stays as your worktree.{also}"
    ctx.warnings["prepared_worktree_edited"] = message
    return True
