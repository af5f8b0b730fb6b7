"""What of a worktree's history has landed or is not its own, going by git as it is now."""

import os
import re
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.system.git import Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

_LOGGED = 1000
_MADE_HERE = re.compile(
    r"commit|cherry-pick|revert|am\b|.*: Merge made by |.*\((pick|continue|squash|fixup|reword|edit)\)"
)


def has_landed(git: Git, worktree: Worktree, commit: str, tip: str) -> bool:
    """Check whether Rostra landed `commit` of this worktree, and the target at `tip` still holds that landing."""
    result, landing = worktree.landed_result, worktree.landed_commit
    return bool(result and landing and git.is_ancestor(commit, result) and git.is_ancestor(landing, tip))


def target_holds(git: Git, worktree: Worktree, commit: str) -> bool:
    """Check whether the worktree's target has the work of `commit` now, whoever landed it and under whatever id."""
    if git.is_ancestor(commit, worktree.base):
        return True
    if worktree.landed_elsewhere and git.is_ancestor(commit, worktree.landed_elsewhere):
        return True
    if not (tip := git.resolve(f"refs/heads/{worktree.target}" if worktree.target else "HEAD")):
        return False
    if git.is_ancestor(commit, tip) or has_landed(git, worktree, commit, tip):
        return True
    if not (fork := git.merge_base(tip, commit)) or not git.changed(fork, commit):
        return False
    # Landed by hand: as the same patches under other ids, or squashed, so that a merge would add nothing.
    if not git.run("rev-list", "-1", "--right-only", "--cherry-pick", f"{tip}...{commit}"):
        return True
    with snapshots.scratch_git(git) as (aside, _):
        return aside.merge_trees(tip, commit) == (git.resolve(tip, "tree"), [])


def forget_undone(ctx: Context) -> None:
    """Forget each landing for an unfinished task that its target no longer has, so that the result lands again."""
    for worktree in WORKTREES.select(ctx.store, "assigned AND landed_result IS NOT NULL"):
        if not os.path.isdir(worktree.project):
            continue
        git, tip = worktrees.open_git(ctx, worktree.project), f"refs/heads/{worktree.target}"
        if git.is_ancestor(worktree.landed_commit or "", tip) or not git.resolve(tip):
            continue
        if not target_holds(git, worktree, worktree.landed_result or ""):
            sql = "UPDATE worktrees SET landed_result = NULL, landed_commit = NULL WHERE id = ? AND landed_commit = ?"
            with ctx.store.transaction():
                if ctx.store.change(sql, worktree.id, worktree.landed_commit):
                    ids = {"run_id": worktree.run_id, "task_id": worktree.task_id, "member_id": worktree.member_id}
                    events.record(ctx.store, "integration.undone", **ids, commit=worktree.landed_commit)


class Dropped(NamedTuple):
    """The commits that a worktree took from its target, and that the target has dropped or rewritten since."""

    below: list[str]
    """Those that hold none of the worktree's own work."""
    between: list[tuple[str, str]]
    """Those that lie on a landing of its own which was dropped too, each with that landing. The oldest come first."""


def find_dropped(git: Git, worktree: Worktree, tip: str, head: str) -> Dropped:
    """Return what `head` took from the target, and the target at `tip` no longer has."""
    ahead = git.attempt("rev-list", "--topo-order", "--reverse", head, f"^{tip}", "--").out.split()
    dropped = Dropped([worktree.base] if worktree.base_on_target and worktree.base in ahead else [], [])
    if not ahead or not worktree.target:
        return dropped
    # A later merge or rebase may have taken more. The target's log shows that, but also the worktree's own landings.
    logged = git.attempt("rev-list", "--walk-reflogs", f"-{_LOGGED}", f"refs/heads/{worktree.target}", "--").out.split()
    taken = set(logged).intersection(ahead).difference(dropped.below)
    if not taken or (own := _list_own_commits(git, worktree)) is None:
        return dropped
    for commit in (each for each in ahead if each in taken and each not in own):
        under = [each for each in git.run("rev-list", "--topo-order", commit, f"^{tip}").split() if each in own]
        if not under:
            dropped.below.append(commit)
        elif under[0] in (*logged, *worktree.landings):
            dropped.between.append((commit, under[0]))
    return dropped


def _list_own_commits(git: Git, worktree: Worktree) -> set[str] | None:
    """Return the commits that were made in the worktree or landed from it, or None if its log cannot tell."""
    if not (admin := git.find_admin_folder(worktree.path)):
        return None
    lines = git.using(GIT_DIR=admin).attempt("log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--").out.splitlines()
    made = {commit for commit, _, why in (line.partition(" ") for line in lines) if _MADE_HERE.match(why)}
    # A branch that existed before may have commits that were made elsewhere.
    if not made and not (lines and worktree.made_branch and worktree.base_on_target):
        return None
    return {*made, *worktree.landings, worktree.landed_result or ""}


def remove_dropped(git: Git, worktree: Worktree, tip: str, head: str) -> str:
    """Return `head`, less the dropped commits that lie between its own. Refuses if its later work needs them.

    `join_landed` cannot leave these out, because the work below them has to land again.
    """
    while between := find_dropped(git, worktree, tip, head).between:
        commit, landing = between[-1]
        without = git.commit_tree(f"{landing}^{{tree}}", [commit], "Trial")
        tree, conflicts = git.merge_trees(without, head)
        if conflicts:
            sentence = (
                f"The work in {{files}} builds on {commit[:12]}, which {worktree.target} has dropped. Nothing was "
                f"changed. In the worktree, run `git rebase --onto {landing[:12]} {commit[:12]}`."
            )
            raise refuse_files("dropped_commit", sentence, conflicts, "rewrite_commits")
        unchanged = tree == git.resolve(landing, "tree")
        head = landing if unchanged else git.commit_tree(tree, [landing], f"Add the later work of {worktree.name}")
    return head


def join_landed(git: Git, worktree: Worktree, tip: str, head: str | None = None) -> str:
    """Return the target's tip as a commit that also descends from all that the worktree has no need to land.

    One part is what it landed before. Commits that land on a target which has moved get new ids, so later work on the
    same lines would seem to conflict with them. The other is what `find_dropped` gives for `head`, by default the
    worktree's branch, which would come back with the work.
    """
    head = head or (worktree.branch and git.resolve(f"refs/heads/{worktree.branch}")) or worktree.base
    parents, result = find_dropped(git, worktree, tip, head).below, worktree.landed_result
    if result and has_landed(git, worktree, result, tip) and not git.is_ancestor(result, tip):
        parents.append(result)
    message = f"Merge the landed work of {worktree.name}"
    return git.commit_tree(f"{tip}^{{tree}}", [tip, *parents], message) if parents else tip
