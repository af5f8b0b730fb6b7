"""Worktrees that the user made with `git worktree add`. Rostra works in them, and never removes them."""

import os
import time

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.fleet.members import Member
from rostra.engine.system import checkout
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import renames, worktrees
from rostra.engine.workspace.lifetime import creation, removed
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def find_worktree(ctx: Context, folder: str, member: Member | None = None) -> Worktree | None:
    """Return the worktree that holds a folder, whoever made it. The main checkout is no worktree.

    One that the user made may not be stored yet: pass it to `store_worktree` before changing anything.
    """
    where = checkout.locate(folder)
    top = where.top if where.top != where.project and os.path.isdir(folder) else None
    if stored := top and worktrees.find_by_path(ctx, top):
        return read_branch(ctx, stored)
    removed.require_not_moving(ctx, folder)
    if top is None:
        return None
    git, target = worktrees.open_git(ctx, top), worktrees.open_git(ctx, where.project).branch()
    # Beside a bare repository, the checkout of its default branch is the main one.
    if (target and target == git.branch()) or (head := git.resolve("HEAD")) is None:
        return None
    tip = target and git.resolve(f"refs/heads/{target}")
    now = time.time()
    return Worktree(
        id=new_id("wt"),
        project=where.project,
        name=member.name if member else os.path.basename(top),
        path=top,
        branch=where.branch,
        base=(tip and git.merge_base(tip, head)) or head,
        target=target,
        port=0,
        created_at=now,
        member_id=member and member.id,
        state="ready",
        ready_at=now,
        made_by_hand=True,
        made_branch=False,
    )


def read_branch(ctx: Context, worktree: Worktree) -> Worktree:
    """Return the worktree with its branch as it is now. In one that the user made, that may be another branch."""
    if worktree.made_by_hand:
        return replace(worktree, branch=checkout.locate(worktree.path).branch)
    return renames.follow_rename(ctx, worktree)


def store_worktree(ctx: Context, worktree: Worktree) -> Worktree:
    """Store a worktree that `find_worktree` gave, if it is new, and return it as it is stored."""
    if not worktree.made_by_hand:
        return worktree
    with ctx.store.transaction():
        if stored := worktrees.find_by_path(ctx, worktree.path):
            same = stored.branch == worktree.branch
            return stored if same else WORKTREES.update(ctx.store, stored, branch=worktree.branch)
        removed.require_not_moving(ctx, worktree.path)
        worktree = replace(worktree, port=creation.choose_port(ctx))
        WORKTREES.insert(ctx.store, worktree)
        return worktree


def remember_worktree_of(ctx: Context, member: Member) -> Worktree | None:
    """Store the worktree in which a member works, so that it stays listed after the member has gone."""
    worktree = find_worktree(ctx, member.cwd, member)
    return worktree and store_worktree(ctx, worktree)


def forget_removed(ctx: Context) -> None:
    """Stop listing the user's worktrees whose folders are gone."""
    for worktree in WORKTREES.select(ctx.store, "made_by_hand"):
        if not os.path.isdir(worktree.path):
            WORKTREES.update(ctx.store, worktree, state="removed")
