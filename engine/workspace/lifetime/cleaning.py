"""Decides which worktrees hold no more work, so that `workspace clean` removes them."""

import os
import time
from collections.abc import Collection
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import LIVE
from rostra.engine.workspace import turns, worktrees
from rostra.engine.workspace.change import landed, open_operations
from rostra.engine.workspace.worktrees import PREPARED, WORKTREES, Worktree

REMOVABLE = "removable"
KEEP_REASONS = {
    "assigned": "its task is not finished",
    "made_by_hand": "you made it, so Rostra leaves it",
    "in_use": "a process is using it",
    "asleep": "its member is asleep, until `rostra member stop`",
    "locked": "it is locked with `git worktree lock`",
    "dirty": "it has uncommitted work",
    "copy_edited": "a copied file was edited in it",
    "submodule_work": "a submodule has commits that no remote has",
    "not_landed": "it has commits that have not landed",
    "unreadable": "git cannot read it",
}
DISCARD_HINT = "`rostra workspace discard NAME -x` removes one with its work, and `workspace restore` brings it back."
RETIRED = f"""NOT made_by_hand AND NOT assigned AND NOT {PREPARED}
    AND coalesce(member_id, '') NOT IN (SELECT id FROM members WHERE asleep OR {LIVE})"""
"""SQL for a worktree of Rostra's in which no one works any more."""


class RemovalVerdict(NamedTuple):
    reason: str
    files: list[str] = []


def list_removable(ctx: Context) -> list[Worktree]:
    """Return the worktrees that the supervisor last found removable. This is one query, and runs no git."""
    return WORKTREES.select(ctx.store, f"verdict = ? AND {RETIRED}", REMOVABLE)


def assess_removal(ctx: Context, worktree: Worktree, used: Collection[str]) -> RemovalVerdict:
    """Decide whether a worktree can be removed. `used` holds the folders and files that processes have open."""
    if worktree.made_by_hand:
        return RemovalVerdict("made_by_hand")
    if WORKTREES.count(ctx.store, "id = ? AND assigned", worktree.id):
        return RemovalVerdict("assigned")
    if present := [each for each in turns.list_members(ctx, worktree) if each.asleep or not each.ended]:
        return RemovalVerdict("asleep" if present[0].asleep else "in_use")
    inside = worktree.path + os.sep
    if not WORKTREES.count(ctx.store, f"id = ? AND {RETIRED}", worktree.id) or any(
        (path + os.sep).startswith(inside) for path in used
    ):
        return RemovalVerdict("in_use")
    if worktree.is_scratch:
        return RemovalVerdict(REMOVABLE)
    try:
        return _assess_contents(ctx, worktree)
    except RostraError:
        return RemovalVerdict("unreadable")


def _assess_contents(ctx: Context, worktree: Worktree) -> RemovalVerdict:
    repository = worktrees.open_git(ctx, worktree.project)
    tips = {worktree.branch and repository.resolve(f"refs/heads/{worktree.branch}")}
    if os.path.isdir(worktree.path):
        git = worktrees.open_git(ctx, worktree.path)
        if os.path.exists(git.path("locked")):
            return RemovalVerdict("locked")
        # No agent ever ran in one that failed, unless someone has written there since.
        dirty = [each.path for each in worktrees.uncommitted_changes(ctx, worktree.path)]
        if worktree.state == "failed":
            dirty = [path for path in dirty if worktree.edited(path)]
        if dirty or open_operations.find_open(git):
            return RemovalVerdict("dirty", dirty)
        if edited := sorted(filter(worktree.edited, worktree.copied)):
            return RemovalVerdict("copy_edited", edited)
        if os.path.exists(os.path.join(worktree.path, ".gitmodules")):
            # What its HEAD holds is kept with the commit that points to it.
            unpushed = "git rev-list -1 --all --not --remotes --tags HEAD"
            if git.run("submodule", "--quiet", "foreach", "--recursive", unpushed):
                return RemovalVerdict("submodule_work")
        tips.add(git.resolve("HEAD"))
    safe = all(landed.has_landed(repository, worktree, tip) for tip in tips if tip)
    return RemovalVerdict(REMOVABLE if safe else "not_landed")


def save_verdict(ctx: Context, worktree: Worktree, verdict: RemovalVerdict) -> None:
    """Store a verdict and schedule the next check. The longer a verdict has stood, the later that check is."""
    now = time.time()
    since = worktree.verdict_since if verdict.reason == worktree.verdict else now
    again = now + min(3600, max(10, (now - since) / 2))
    WORKTREES.update(ctx.store, worktree, verdict=verdict.reason, verdict_since=since, judge_at=again)


def clear_stale_verdicts(ctx: Context) -> None:
    """Forget the verdicts of worktrees in which someone works again."""
    for resumed in WORKTREES.select(ctx.store, f"verdict IS NOT NULL AND NOT ({RETIRED})"):
        WORKTREES.update(ctx.store, resumed, verdict=None, judge_at=0)
