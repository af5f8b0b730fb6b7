"""Follows a branch that was renamed in its worktree, as agents do with `git branch -m`."""

import os
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def follow_rename(ctx: Context, worktree: Worktree) -> Worktree:
    """Return the worktree with its branch's present name, which the worktrees stacked on it also get as their target.

    Only git's log tells a rename from a switch to another branch, which may be the user's.
    """
    old = worktree.branch
    if not (old and os.path.isdir(worktree.path)) or (new := worktrees.read_current_branch(worktree)) in (old, None):
        return worktree
    assert new
    with suppress(RostraError):
        git = worktrees.open_git(ctx, worktree.path)
        log = git.run("log", "--walk-reflogs", "--format=%gs", f"refs/heads/{new}", "--")
        if f"renamed refs/heads/{old} to " in log and not git.resolve(f"refs/heads/{old}"):
            with ctx.store.transaction():
                worktrees.rename_target(ctx, worktree.project, old, new)
                return WORKTREES.update(ctx.store, worktree, branch=new)
    return worktree
