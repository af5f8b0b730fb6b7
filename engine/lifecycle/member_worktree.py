"""Giving a member that has no task a worktree of its own."""

import os

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.fleet.members import Member
from rostra.engine.system import checkout
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import Worktree

CAPABILITIES = ("workspace:read", "workspace:commit", "workspace:sync")


def plan(ctx: Context, member: Member) -> tuple[Member, Worktree]:
    """It starts from what is checked out in the member's folder, and in the same subfolder if git tracks that."""
    where = checkout.locate(member.cwd)
    start = where.branch or (where.top and worktrees.resolve(ctx, where.top, "HEAD")) or "HEAD"
    worktree = worktrees.plan(ctx, member.project, member.name, start)
    inside = os.path.relpath(member.cwd, where.top)
    tracked = inside != "." and worktrees.git(ctx, member.project).names("ls-tree", "-dz", worktree.base, "--", inside)
    cwd = os.path.join(worktree.path, inside) if tracked else worktree.path
    capabilities = CAPABILITIES[:1] if member.permissions == "read-only" else CAPABILITIES
    return replace(member, cwd=cwd, capabilities=(*member.capabilities, *capabilities)), worktree


def create(ctx: Context, member: Member, worktree: Worktree) -> tuple[Member, Worktree]:
    """Hold the lock `worktree.id` until the member is stored, or `workspace clean` may take it for unused."""
    worktree = worktrees.create(ctx, worktree, member.id)
    return replace(member, env=member.env | worktree.env), worktree
