"""Worktrees that the user made with `git worktree add`. Rostra works in them, and never removes them."""

import os
import shlex
import time

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.fleet.members import Member
from rostra.engine.system import checkout
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import renames, worktrees
from rostra.engine.workspace.lifetime import creation
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree


def find_worktree(ctx: Context, folder: str, member: Member | None = None) -> Worktree | None:
    """Return the worktree that holds a folder, whoever made it. The main checkout is no worktree.

    One that the user made may not be stored yet: pass it to `store_worktree` before changing anything.
    """
    where = checkout.locate(folder)
    if where.top in (None, where.project) or not os.path.isdir(folder):
        return None
    assert where.top
    if stored := _find_stored(ctx, where.top):
        return read_branch(ctx, stored)
    git, target = worktrees.open_git(ctx, where.top), worktrees.open_git(ctx, where.project).branch()
    # Beside a bare repository, the checkout of its default branch is the main one.
    if (target and target == git.branch()) or (head := git.resolve("HEAD")) is None:
        return None
    tip = target and git.resolve(f"refs/heads/{target}")
    now = time.time()
    return Worktree(
        id=new_id("wt"),
        project=where.project,
        name=member.name if member else os.path.basename(where.top),
        path=where.top,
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


def _find_stored(ctx: Context, path: str) -> Worktree | None:
    """Return the stored worktree at `path`, and refuse one that is being removed or restored.

    That one has a folder but is not listed, so it would pass for the user's own.
    """
    where = """path = ?1 AND id IN (SELECT id FROM present_worktrees WHERE path = ?1
        UNION ALL SELECT worktree_id FROM removed_worktrees WHERE stage IN ('removing', 'restoring'))"""
    found = ALL_WORKTREES.first(ctx.store, where, path)
    if found and found.state == "removed":
        way = f"If that was cut off, `rostra workspace restore {shlex.quote(found.name)} -x` brings it back."
        raise Unavailable("still_in_progress", f"{found.name} is being removed or restored. {way}")
    return found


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
        if stored := _find_stored(ctx, worktree.path):
            same = stored.branch == worktree.branch
            return stored if same else WORKTREES.update(ctx.store, stored, branch=worktree.branch)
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
