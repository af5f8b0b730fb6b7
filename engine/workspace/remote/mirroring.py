"""Keeps a worktree here in step with the one in which its member works on another machine.

So review, checkpoints and landing need to know nothing of that machine, and nothing is lost with it.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count

from rostra.engine.context import Context
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases, messages
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.system.git import Git
from rostra.engine.workspace import ignore_rules, worktrees
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.remote import states
from rostra.engine.workspace.remote.states import Checkout, State
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

AWAY = "away"
"""The side branch with a guest's HEAD and files, while those have left its own branch."""


def find_worktree(ctx: Context, member: Member) -> Worktree | None:
    worktree = WORKTREES.first(ctx.store, "state = 'ready' AND instr(? || '/', path || '/') = 1", member.cwd)
    return worktree if worktree and os.path.isdir(worktree.path) else None


def hold_lock(ctx: Context, worktree: Worktree) -> AbstractContextManager[None]:
    return ctx.locks.hold(f"{worktree.id}.mirror", what=worktree.name)


@contextmanager
def open_checkout(ctx: Context, worktree: Worktree) -> Iterator[Checkout]:
    with hold_lock(ctx, worktree), tempfile.TemporaryDirectory() as folder:
        # Its copied files may have become more during the wait for the lock.
        yield Checkout(ctx, WORKTREES.get(ctx.store, worktree.id) or worktree, folder)


def list_branches(git: Git, worktree: Worktree) -> dict[str, str]:
    """Return the branches that an agent there may compare its work with."""
    tip = worktree.target and git.resolve(f"refs/heads/{worktree.target}")
    return {worktree.target: tip} if worktree.target and tip else {}


def list_known(ctx: Context, member: Member, lease: Lease) -> list[str]:
    """Return the commits that the guest need not send."""
    if not (worktree := find_worktree(ctx, member)):
        return []
    return list(worktrees.open_git(ctx, worktree.path).find_object_kinds([lease.snapshot or "", worktree.base, "HEAD"]))


def take_snapshot(ctx: Context, member: Member, lease: Lease, report: messages.Report) -> str:
    """Bring the guest's changes into the worktree here. Say what of the operator's gave way, and where that is kept."""
    if not (report.snapshot and lease.snapshot and (worktree := find_worktree(ctx, member))):
        return ""
    with open_checkout(ctx, worktree) as checkout:
        states.add_objects(git := checkout.git, report.pack, is_trusted=False)
        stem = report.applied if report.applied and report.applied != lease.applied else lease.snapshot
        base, ours = states.parse(git, stem), checkout.read()
        merged, lost = states.merge(git, base, ours, states.parse(git, report.snapshot))
        words = []
        if merged != ours:
            if ours.tree != base.tree and worktree.kind == "work":
                _keep_edits(ctx, worktree, base.tree, ours.tree)
            words += _write_state(ctx, member.name, worktree, checkout, ours, merged)
        _keep_side_branches(ctx, git, worktree, report.side_branches)
        leases.update(ctx, lease, snapshot=report.snapshot, applied=report.applied)
    if lost:
        words += [
            f"{member.name} changed the same lines as you in {name_files(lost)}, and its version stands.",
            f"Yours is a checkpoint: see `rostra workspace history {member.name}`.",
        ]
    return " ".join(words)


def _keep_edits(ctx: Context, worktree: Worktree, base: str, edited: str) -> None:
    """Keep what was edited here as a checkpoint before the guest's turn, which must not be split by it."""
    with checkpoints.hold_lock(ctx, worktree), checkpoints.read_files(ctx, worktree) as files:
        if last := checkpoints.find_last(ctx, worktree.id):
            tree = states.merge_trees(files.git, base, last.tree, edited)[0]
            files = files._replace(tree=tree, at=last.at, heads=(f"{last.commit}^@",))
        checkpoints.keep_snapshot(ctx, worktree, files, "edits")


def _write_state(ctx: Context, name: str, worktree: Worktree, checkout: Checkout, old: State, new: State) -> list[str]:
    """Write a state with a guest's changes, which must neither destroy the ignored files here nor get at them.

    Return what to tell the operator.
    """
    git, words = checkout.git, []
    if uncovered := ignore_rules.list_uncovered(ctx, git, old.tree, new.tree) - checkout.copied:
        checkout.copied |= uncovered
        worktrees.set_copied(ctx, worktree, checkout.copied)
    aside = checkout.write(old, new)
    if replaced := checkout.copied.intersection(aside.paths):
        worktrees.set_copied(ctx, worktree, checkout.copied - replaced)
    if staying := sorted(uncovered.difference(aside.paths)):
        words += [
            f"{name} changed what git ignores. These stay here, and out of its change: {name_files(staying)}.",
            "Files that you make from now on go to it, unless the new rules ignore them.",
        ]
    if aside.paths:
        words += [
            f"{name} added files in place of ones that git ignores here: {name_files(aside.paths)}.",
            f"Those were moved to {aside.folder}, and are kept for {ctx.config.storage.restore_days:g} days.",
        ]
    return words


def hand_on_side_branches(ctx: Context, git: Git, worktree: Worktree, *, to_pod: bool) -> dict[str, str]:
    """Return the side branches that a worktree's next guest gets, by their names there. Others just stay here."""
    present = git.branches()
    given = {
        name: (branch, tip)
        for name, (branch, tip) in worktree.side_branches.items()
        if to_pod and name != AWAY and present.get(branch) == tip
    }
    WORKTREES.update(ctx.store, worktree, side_branches=given)
    return {name: tip for name, (_, tip) in given.items()}


def _keep_side_branches(ctx: Context, git: Git, worktree: Worktree, wanted: dict[str, str]) -> None:
    """Keep each as `BRANCH+NAME`. One that a person has moved or checked out is theirs from then on."""
    if not worktree.branch or wanted == {name: tip for name, (_, tip) in worktree.side_branches.items()}:
        return
    present, in_use = git.branches(), set(git.checkouts().values())
    ours = {
        name: branch
        for name, (branch, tip) in worktree.side_branches.items()
        if present.get(branch) == tip and branch not in in_use
    }
    for name in ours.keys() - wanted.keys():
        git.attempt("branch", "-D", "--", ours[name])
    kept = {}
    for name, tip in wanted.items():
        stem = f"{worktree.branch}+{name}"
        branch = ours.get(name) or next(
            each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in present
        )
        if worktree.side_branches.get(name, ("", ""))[1] == tip:
            kept[name] = worktree.side_branches[name]
        elif not git.attempt("branch", "--force", "--no-track", "--", branch, tip).code:
            kept[name] = branch, tip
    WORKTREES.update(ctx.store, worktree, side_branches=kept)


def build_update(ctx: Context, member: Member, lease_id: str) -> messages.Update | None:
    """Return what was changed here and the guest lacks, such as a commit, a merge or a dropped hunk."""
    if not (worktree := find_worktree(ctx, member)):
        return None
    with open_checkout(ctx, worktree) as checkout:
        if not ((lease := LEASES.get(ctx.store, lease_id)) and lease.snapshot):
            return None
        git, theirs = checkout.git, states.parse(checkout.git, lease.snapshot)
        ours, branches = checkout.read(), list_branches(git, worktree)
        if (ours, tip := next(iter(branches.values()), None)) == (theirs, lease.target_tip):
            return None
        snapshot = ours.commit(git)
        leases.update(ctx, lease, target_tip=tip)
        pack = states.pack_objects(git, [snapshot, *branches.values(), f"^{lease.snapshot}"])
        return messages.Update(
            id=lease.id, base=lease.snapshot, applied=lease.applied, snapshot=snapshot, pack=pack, branches=branches
        )


def send_update(ctx: Context, member: Member) -> None:
    """Give a guest what was changed here, before its next turn."""
    if (lease := leases.find_running(ctx, member)) and (update := build_update(ctx, member, lease.id)):
        leases.ask(ctx, lease, update, dict)
