"""Which worktrees can go without loss, and removing them."""

import os
import shutil
import time
from collections.abc import Collection
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet.members import LIVE
from rostra.engine.store import events
from rostra.engine.system.git import Git
from rostra.engine.workspace import landed, snapshots, worktrees
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

REMOVABLE = "removable"
KEPT = {
    "assigned": "its task is not finished",
    "made_by_hand": "you made it, so Rostra leaves it",
    "in_use": "a process is using it",
    "locked": "it is locked with `git worktree lock`",
    "dirty": "it has uncommitted work",
    "copy_edited": "a copied file was edited in it",
    "submodule_work": "a submodule has commits that no remote has",
    "not_landed": "it has commits that have not landed",
    "unreadable": "git cannot read it",
}
GIVING_UP = "To give up the work in one: `git worktree remove --force PATH`, `git branch -D BRANCH`, then clean again."
RETIRED = f"NOT made_by_hand AND NOT assigned AND coalesce(member_id, '') NOT IN (SELECT id FROM members WHERE {LIVE})"
"""SQL for a worktree of Rostra's in which no one works any more."""


class Verdict(NamedTuple):
    reason: str
    files: list[str] = []


def cleanable(ctx: Context) -> list[Worktree]:
    """As the supervisor last judged them: one query, and no git."""
    return WORKTREES.select(ctx.store, f"verdict = ? AND {RETIRED}", REMOVABLE)


def orphaned(ctx: Context) -> list[Worktree]:
    """Those that hold work which no member and no assignment looks after. Also one query."""
    return WORKTREES.select(ctx.store, f"verdict NOT IN (?, 'in_use', 'assigned', 'locked') AND {RETIRED}", REMOVABLE)


def judge(ctx: Context, worktree: Worktree, used: Collection[str]) -> Verdict:
    """`used` holds the folders and files that processes have open."""
    if worktree.made_by_hand:
        return Verdict("made_by_hand")
    if WORKTREES.count(ctx.store, "id = ? AND assigned", worktree.id):
        return Verdict("assigned")
    inside = worktree.path + os.sep
    if not WORKTREES.count(ctx.store, f"id = ? AND {RETIRED}", worktree.id) or any(
        (path + os.sep).startswith(inside) for path in used
    ):
        return Verdict("in_use")
    if worktree.kind == "check":
        return Verdict(REMOVABLE)
    try:
        return _judge_contents(ctx, worktree)
    except RostraError:
        return Verdict("unreadable")


def _judge_contents(ctx: Context, worktree: Worktree) -> Verdict:
    repository = worktrees.git(ctx, worktree.project)
    tips = {worktree.branch and repository.resolve(f"refs/heads/{worktree.branch}")}
    if os.path.isdir(worktree.path):
        git = worktrees.git(ctx, worktree.path)
        if os.path.exists(git.path("locked")):
            return Verdict("locked")
        # No agent ever ran in one that failed, unless someone has written there since.
        dirty = [each.path for each in worktrees.changes(ctx, worktree.path)]
        if worktree.state == "failed":
            dirty = [path for path in dirty if worktree.edited(path)]
        if dirty or git.resolve("MERGE_HEAD"):
            return Verdict("dirty", dirty)
        if edited := [name for name in worktree.copied if worktree.edited(name)]:
            return Verdict("copy_edited", edited)
        if os.path.exists(os.path.join(worktree.path, ".gitmodules")):
            unpushed = "git rev-list -1 --all --not --remotes --tags"
            if git.run("submodule", "--quiet", "foreach", "--recursive", unpushed):
                return Verdict("submodule_work")
        tips.add(git.resolve("HEAD"))
    safe = all(_landed(repository, worktree, tip) for tip in tips if tip)
    return Verdict(REMOVABLE if safe else "not_landed")


def _landed(git: Git, worktree: Worktree, tip: str) -> bool:
    if git.is_ancestor(tip, worktree.base):
        return True
    if not (target := git.resolve(f"refs/heads/{worktree.target}" if worktree.target else "HEAD")):
        return False
    if git.is_ancestor(tip, target):
        return True
    if landed.has_landed(git, worktree, tip, target):
        return True
    if not (fork := git.merge_base(target, tip)) or not git.changed(fork, tip):
        return False
    # Landed by hand: as the same patches under other ids, or squashed, so that a merge would add nothing.
    if not git.run("rev-list", "-1", "--right-only", "--cherry-pick", f"{target}...{tip}"):
        return True
    with snapshots.trial(git) as (aside, _):
        return aside.merge_trees(target, tip) == (git.resolve(target, "tree"), [])


def note(ctx: Context, worktree: Worktree, verdict: Verdict) -> None:
    """The longer a verdict has stood, the later it is looked at again."""
    now = time.time()
    since = worktree.verdict_since if verdict.reason == worktree.verdict else now
    again = now + min(3600, max(10, (now - since) / 2))
    WORKTREES.update(ctx.store, worktree, verdict=verdict.reason, verdict_since=since, judge_at=again)


def clear_stale_verdicts(ctx: Context) -> None:
    """Forget the verdicts of worktrees in which someone works again."""
    for resumed in WORKTREES.select(ctx.store, f"verdict IS NOT NULL AND NOT ({RETIRED})"):
        WORKTREES.update(ctx.store, resumed, verdict=None, judge_at=0)


def ignored(ctx: Context, worktree: Worktree) -> list[str]:
    """What would go with it that git does not track."""
    if worktree.kind == "check" or not os.path.isdir(worktree.path):
        return []
    options = ("--others", "--ignored", "--exclude-standard", "--directory", "-z")
    return worktrees.git(ctx, worktree.path).names("ls-files", *options)


def remove(ctx: Context, worktree: Worktree) -> None:
    """The folder, the branch and the row, with no check. Each step can be repeated."""
    repository = worktrees.git(ctx, worktree.project)
    with ctx.locks.hold(worktrees.project_lock("worktrees", worktree.project), 600, "a worktree"):
        checkouts = repository.checkouts()
        if worktree.path in checkouts:
            repository.run("worktree", "remove", "--force", "--", worktree.path)
        elif worktree.kind == "check" and os.path.isdir(worktree.path):
            shutil.rmtree(worktree.path)
        elsewhere = {branch for folder, branch in checkouts.items() if folder != worktree.path}
        tip = worktree.branch and repository.resolve(f"refs/heads/{worktree.branch}")
        if tip and worktree.branch not in elsewhere:
            repository.run("update-ref", "-d", f"refs/heads/{worktree.branch}", tip)
    with ctx.store.transaction():
        if worktree.kind == "check":
            WORKTREES.delete(ctx.store, "id = ?", worktree.id)
        else:
            WORKTREES.update(ctx.store, worktree, state="removed", touched=[], verdict=None)
            facts = {"path": worktree.path, "branch": worktree.branch, "tip": tip}
            events.record(ctx.store, "worktree.removed", member_id=worktree.member_id, **facts)
