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
from rostra.engine.work.assignments import ASSIGNMENTS, OPEN
from rostra.engine.workspace import snapshots, worktrees
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

REMOVABLE = "removable"
KEPT = {
    "assigned": "its task is not finished",
    "in_use": "a process is using it",
    "locked": "it is locked with `git worktree lock`",
    "dirty": "it has uncommitted work",
    "copy_edited": "a copied file was edited in it",
    "submodule_work": "a submodule has commits that no remote has",
    "not_landed": "it has commits that have not landed",
    "unreadable": "git cannot read it",
}
GIVING_UP = "To give up the work in one: `git worktree remove --force PATH`, `git branch -D BRANCH`, then clean again."
ASSIGNED = f"path IN (SELECT worktree FROM assignments WHERE {OPEN} AND worktree IS NOT NULL)"
RETIRED = f"NOT {ASSIGNED} AND coalesce(member_id, '') NOT IN (SELECT id FROM members WHERE {LIVE})"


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
    if WORKTREES.count(ctx.store, f"id = ? AND {ASSIGNED}", worktree.id):
        return Verdict("assigned")
    inside = worktree.path + os.sep
    if not WORKTREES.count(ctx.store, f"id = ? AND {RETIRED}", worktree.id) or any(
        (path + os.sep).startswith(inside) for path in used
    ):
        return Verdict("in_use")
    if worktree.kind == "check":
        return Verdict("in_use" if ctx.locks.held(worktrees.project_lock("integrate", worktree.project)) else REMOVABLE)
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
    landed = all(_landed(ctx, repository, worktree, tip) for tip in tips if tip)
    return Verdict(REMOVABLE if landed else "not_landed")


def _landed(ctx: Context, git: Git, worktree: Worktree, tip: str) -> bool:
    if git.is_ancestor(tip, worktree.base):
        return True
    if not (target := git.resolve(f"refs/heads/{worktree.target}" if worktree.target else "HEAD")):
        return False
    if git.is_ancestor(tip, target):
        return True
    for each in ASSIGNMENTS.select(ctx.store, "worktree = ? AND integrated_commit IS NOT NULL", worktree.path):
        if git.is_ancestor(tip, each.integrated_result or "") and git.is_ancestor(each.integrated_commit or "", target):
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
        WORKTREES.delete(ctx.store, "id = ?", worktree.id)
        if worktree.kind != "check":
            facts = {"path": worktree.path, "branch": worktree.branch, "tip": tip}
            events.record(ctx.store, "worktree.removed", member_id=worktree.member_id, **facts)
