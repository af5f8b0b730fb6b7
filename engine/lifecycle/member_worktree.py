"""Give a member that has no task a worktree of its own."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet import members
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, remote_start
from rostra.engine.system import checkout
from rostra.engine.system.text import escape_controls
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.lifetime import creation, handmade
from rostra.engine.workspace.worktrees import Worktree

CAPABILITIES = ("workspace:read", "workspace:commit", "workspace:sync")
"""What a member without a role may do in its own worktree."""


def plan_own_worktree(
    ctx: Context, member: Member, *, branch: str | None = None, base: str | None = None
) -> tuple[Member, Worktree]:
    """Plan a worktree for a member without a task, from `base` or what is checked out in the member's folder.

    The member starts in the same subfolder of the new worktree, if git tracks that.
    """
    where = checkout.locate(member.cwd)
    git = where.top and worktrees.open_git(ctx, where.top)
    start = (git and (git.branch() or git.resolve("HEAD"))) or "HEAD"
    worktree = creation.plan_worktree(
        ctx, member.project, member.name, start, branch=branch, base=base, place=member.place
    )
    inside = os.path.relpath(member.cwd, where.top)
    tracked = inside != "." and worktrees.open_git(ctx, member.project).names(
        "ls-tree", "-dz", worktree.base, "--", inside
    )
    cwd = os.path.join(worktree.path, inside) if tracked else worktree.path
    capabilities = CAPABILITIES[:1] if member.permissions == "read-only" else CAPABILITIES
    return replace(member, cwd=cwd, capabilities=(*member.capabilities, *capabilities)), worktree


@contextmanager
def hold_locks(ctx: Context, member: Member, worktree: Worktree | None) -> Iterator[None]:
    """Keep the supervisor and `workspace clean` from taking the member or its worktree for abandoned."""
    with ctx.locks.hold(members.lock_name(member.id)), ctx.locks.hold(worktree.id) if worktree else nullcontext():
        yield


def reserve_for_member(ctx: Context, member: Member, planned: Worktree) -> tuple[Member, Worktree]:
    """Store the intent to create the worktree, and return the member with its final folder and port."""
    # The row names a new branch only once that is being created.
    branch = None if planned.made_branch else planned.branch
    worktree = creation.reserve_worktree(ctx, replace(planned, name=member.name, member_id=member.id, branch=branch))
    cwd = worktree.path + member.cwd.removeprefix(planned.path)
    return replace(member, cwd=cwd, env=member.env | worktree.env), worktree


def start_in_worktree(
    ctx: Context, member: Member, reserved: Worktree, prepare: Callable[[], launch.PreparedLaunch], wait: float
) -> tuple[Member, Worktree]:
    """Create a reserved worktree and start its member, inside `hold_locks`. `prepare` runs once it is ready."""
    with ExitStack() as stack:
        if member.place:
            # First, so that a machine which cannot be had leaves no worktree behind.
            try:
                stack.enter_context(remote_start.hold_machine(ctx, member, member.launch + 1))
            except BaseException:
                creation.cancel_reservation(ctx, reserved)
                raise
        worktree = creation.create_worktree(ctx, reserved)
        return launch.start(ctx, prepare(), wait), worktree


def plan_fork_worktree(ctx: Context, child: Member) -> tuple[Member, Worktree]:
    """Plan a fork's worktree. `child` still has its parent's folder, and its work is meant for the same branch."""
    parents = handmade.find_worktree(ctx, child.cwd)
    placed, worktree = plan_own_worktree(ctx, child)
    # A role fixes the capabilities, and a parent in a worktree has these already.
    placed = replace(placed, capabilities=child.capabilities if child.role or parents else placed.capabilities)
    return placed, replace(worktree, target=parents.target) if parents else worktree


def create_fork_worktree(ctx: Context, child: Member, planned: Worktree, parent: Member) -> tuple[Member, Worktree]:
    """Create a fork's worktree inside `hold_locks`, with its parent's files as they are now, uncommitted ones too."""
    top = checkout.locate(parent.cwd).top or parent.cwd
    _, work, _ = snapshots.commit_files(worktrees.open_git(ctx, top), worktrees.copied_files(ctx, top))
    placed, reserved = reserve_for_member(ctx, child, planned)
    made = creation.create_worktree(ctx, reserved, files=work)
    return placed, made


def announce_fork_worktree(ctx: Context, child: Member, parent: Member) -> None:
    """Tell a fork where it is, since every path in its conversation points to its parent's folder."""
    notice = (
        f"You are now a fork of the conversation above, with a copy of its files in {child.cwd}. Work only there. "
        f"Another agent may be working in {parent.cwd}, so change nothing there. Wait for the next prompt."
    )
    prompt_queue.enqueue(ctx, child, escape_controls(notice), kind="notice")
