"""Keeps a worktree here in step with the one in which its member works on another machine.

So review, checkpoints and landing need to know nothing of that machine, and nothing is lost with it.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from rostra.engine.context import Context
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases, messages
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.system.git import Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.remote import states
from rostra.engine.workspace.remote.states import Checkout
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def find_worktree(ctx: Context, member: Member) -> Worktree | None:
    worktree = WORKTREES.first(ctx.store, "state = 'ready' AND instr(? || '/', path || '/') = 1", member.cwd)
    return worktree if worktree and os.path.isdir(worktree.path) else None


def hold_lock(ctx: Context, worktree: Worktree) -> AbstractContextManager[None]:
    return ctx.locks.hold(f"{worktree.id}.mirror", what=worktree.name)


@contextmanager
def open_checkout(ctx: Context, worktree: Worktree) -> Iterator[Checkout]:
    with hold_lock(ctx, worktree), tempfile.TemporaryDirectory() as folder:
        yield Checkout(ctx, worktree, folder)


def list_branches(git: Git, worktree: Worktree) -> dict[str, str]:
    """Return the branches that an agent there may compare its work with."""
    tip = worktree.target and git.resolve(f"refs/heads/{worktree.target}")
    return {worktree.target: tip} if worktree.target and tip else {}


def list_known(ctx: Context, member: Member, lease: Lease) -> list[str]:
    """Return the commits that the guest need not send."""
    if not (worktree := find_worktree(ctx, member)):
        return []
    return list(worktrees.open_git(ctx, worktree.path).find_object_kinds([lease.snapshot or "", worktree.base, "HEAD"]))


def take_snapshot(ctx: Context, member: Member, lease: Lease, report: messages.Report) -> list[str]:
    """Bring the guest's changes into the worktree here, and return the files in which lines from here gave way.

    A checkpoint keeps those.
    """
    if not (report.snapshot and lease.snapshot and (worktree := find_worktree(ctx, member))):
        return []
    with open_checkout(ctx, worktree) as checkout:
        states.add_objects(git := checkout.git, report.pack, is_trusted=False)
        stem = report.applied if report.applied and report.applied != lease.applied else lease.snapshot
        base, ours = states.parse(git, stem), checkout.read()
        merged, lost = states.merge(git, base, ours, states.parse(git, report.snapshot))
        if merged != ours:
            if ours != base and worktree.kind == "work":
                checkpoints.take_checkpoint(ctx, worktree, "edits")
            checkout.write(ours, merged)
        _keep_side_branches(git, worktree, report.side_branches)
        leases.update(ctx, lease, snapshot=report.snapshot, applied=report.applied)
    return lost


def list_side_branches(git: Git, worktree: Worktree) -> dict[str, str]:
    """Return the other branches and the stashes of a worktree's pod, by their names there."""
    prefix = f"{worktree.branch}+"
    return {name.removeprefix(prefix): tip for name, tip in git.branches().items() if name.startswith(prefix)}


def _keep_side_branches(git: Git, worktree: Worktree, wanted: dict[str, str] | None) -> None:
    """Keep each as `BRANCH+NAME`. Git leaves alone one that a person has checked out."""
    if wanted is None or not worktree.branch:
        return
    kept = list_side_branches(git, worktree)
    for name in kept.keys() - wanted.keys():
        git.attempt("branch", "-D", "--", f"{worktree.branch}+{name}")
    for name, tip in wanted.items() - kept.items():
        git.attempt("branch", "--force", "--no-track", "--", f"{worktree.branch}+{name}", tip)


def build_update(ctx: Context, member: Member, lease_id: str) -> messages.Update | None:
    """Return what was changed here and the guest lacks, such as a commit, a merge or a dropped hunk."""
    if not (worktree := find_worktree(ctx, member)):
        return None
    with open_checkout(ctx, worktree) as checkout:
        if not ((lease := LEASES.get(ctx.store, lease_id)) and lease.snapshot):
            return None
        git, theirs = checkout.git, states.parse(checkout.git, lease.snapshot)
        if (ours := checkout.read()) == theirs:
            return None
        snapshot, branches = ours.commit(git), list_branches(git, worktree)
        pack = states.pack_objects(git, [snapshot, *branches.values(), f"^{lease.snapshot}"])
        return messages.Update(
            id=lease.id, base=lease.snapshot, applied=lease.applied, snapshot=snapshot, pack=pack, branches=branches
        )


def send_update(ctx: Context, member: Member) -> None:
    """Give a guest what was changed here, before its next turn."""
    if (lease := leases.find_running(ctx, member)) and (update := build_update(ctx, member, lease.id)):
        leases.ask(ctx, lease, update, dict)
