"""Tells which part of a worktree's history is its own work, and whether that has landed, going by git as it is now."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.store import events
from rostra.engine.system.git import Git
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

_LOGGED = 1000
_MADE_HERE = re.compile(
    r"commit|cherry-pick|revert|am\b|.*: Merge made by |.*\((pick|continue|squash|fixup|reword|edit)\)"
)


def has_landed(git: Git, worktree: Worktree, commit: str) -> bool:
    """Return whether the worktree's target has the work of `commit` now, whoever landed it and under whatever id."""
    if git.is_ancestor(commit, worktree.base):
        return True
    if worktree.landed_elsewhere and git.is_ancestor(commit, worktree.landed_elsewhere):
        return True
    if not (tip := git.resolve(f"refs/heads/{worktree.target}" if worktree.target else "HEAD")):
        return False
    if any(git.is_ancestor(commit, each) for each in (tip, *list_landed(git, worktree, tip), *worktree.parent_commits)):
        return True
    if not (fork := git.merge_base(tip, commit)) or not git.changed(fork, commit):
        return False
    # Landed by hand: as the same patches under other ids, or squashed, so that a merge would add nothing.
    if not git.run("rev-list", "-1", "--right-only", "--cherry-pick", f"{tip}...{commit}"):
        return True
    with snapshots.scratch_git(git) as (aside, _):
        return aside.merge_trees(tip, commit) == (git.resolve(tip, "tree"), [])


def _pair_copies(git: Git, commit: str, tip: str, *limit: str) -> Iterator[tuple[str, str]]:
    """Yield each commit up to `commit` that `tip` has under another id, with that copy. The newest come first.

    A rebase and an amend keep the author's date.
    """

    def read_commits(*options: str) -> list[list[str]]:
        listed = git.attempt(
            "log", "--no-merges", "--min-parents=1", "--topo-order", "--format=%H %at %s", *options, "--"
        ).out
        return [line.split(" ", 2) for line in listed.split("\n") if line]

    ours, by_date = read_commits(*limit, commit, f"^{tip}"), defaultdict[str, list[list[str]]](list)
    for each in read_commits(tip, f"^{commit}") if ours else ():
        by_date[each[1]].append(each)
    for own, date, subject in ours:
        for other, _, its_subject in by_date[date]:
            edits, its_edits = git.compare(f"{own}^", own), git.compare(f"{other}^", other)
            meets = {each.path for each in edits}.intersection(each.path for each in its_edits)
            if edits == its_edits or (meets and subject == its_subject):
                yield own, other


def find_copy(git: Git, commit: str, tip: str) -> str | None:
    """Return `commit` if `tip` has it, or else its copy there. A merge is known by its last commit."""
    if git.is_ancestor(commit, tip):
        return commit
    return next((copy for _, copy in _pair_copies(git, commit, tip, "-1")), None)


def list_landed(git: Git, worktree: Worktree, tip: str) -> list[str]:
    """Return the result that Rostra last landed, if the target at `tip` holds that landing under another id.

    If the target has dropped the end of it, return the last commits of the result and of the landing that it has kept.
    """
    return _find_landing(git, worktree, tip)[0]


def _find_landing(git: Git, worktree: Worktree, tip: str) -> tuple[list[str], str | None]:
    """Return what `list_landed` does, and the commit with which the target holds that whole landing, if it does."""
    result, landing = worktree.landed_result, worktree.landed_commit
    if not (result and landing):
        return [], None
    if copy := find_copy(git, landing, tip):
        return [] if git.is_ancestor(result, tip) else [result], copy
    ends = dict.fromkeys((result, landing))
    return [own for commit in ends for own, _ in islice(_pair_copies(git, commit, tip), 1)], None


def forget_undone(ctx: Context) -> None:
    """Forget each landing for an unfinished task that its target no longer has, so that the result lands again."""
    for worktree in WORKTREES.select(ctx.store, "assigned AND landed_result IS NOT NULL"):
        if not os.path.isdir(worktree.project):
            continue
        git, tip = worktrees.open_git(ctx, worktree.project), f"refs/heads/{worktree.target}"
        if git.is_ancestor(worktree.landed_commit or "", tip) or not git.resolve(tip):
            continue
        if not has_landed(git, worktree, worktree.landed_result or ""):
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


def _find_dropped(git: Git, worktree: Worktree, tip: str, head: str) -> Dropped:
    """Return what `head` took from the target, and the target at `tip` no longer has."""
    ahead = git.attempt("rev-list", "--topo-order", "--reverse", head, f"^{tip}", "--").out.split()
    known = [*worktree.parent_commits, *([worktree.base] if worktree.base_on_target else [])]
    dropped = Dropped([commit for commit in dict.fromkeys(known) if commit in ahead], [])
    for commit in (each for each in known if ahead and each not in ahead and not git.is_ancestor(each, tip)):
        # A plain `git rebase` copies them, with the worktree's own commits on top.
        marked = git.attempt("rev-list", "--left-only", "--cherry-mark", f"{head}...{commit}", "--").out.split()
        dropped.below.extend(list(takewhile({each[1:] for each in marked if each[0] == "="}.__contains__, ahead))[-1:])
    if not ahead or not worktree.target:
        return dropped
    # A later merge or rebase may have taken more. The target's log shows that, but also the worktree's own landings.
    logged = git.attempt("rev-list", "--walk-reflogs", f"-{_LOGGED}", f"refs/heads/{worktree.target}", "--").out.split()
    taken = set(logged).intersection(ahead).difference(dropped.below)
    if not taken or (own := _list_own_commits(git, worktree)) is None:
        return dropped
    kept, copy = _find_landing(git, worktree, tip)
    if kept:
        # The target has rewritten these, and not dropped them.
        kept += [worktree.landed_commit or ""] if copy else []
        own -= set(git.attempt("rev-list", *kept, f"^{tip}", "--").out.split())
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


class OwnWork(NamedTuple):
    """A commit's work, apart from all that it took from elsewhere or has landed before."""

    work: str
    """A commit with its files. It is a new one only if dropped commits had to be taken out from between its own."""
    base: str
    """The commit that it is compared with. Where the work has merged several, this is their trial merge."""
    start: str
    """What it lands on: the target's tip, or a later commit of the target's upstream that the work is built on."""
    obstacle: Refused | None = None
    """Why it cannot be told apart from a dropped commit."""


def find_own_work(
    git: Git, worktree: Worktree | None, target: str | None, tip: str, head: str, others: Sequence[str] = ()
) -> OwnWork:
    """Separate the work of `head` from its target at `tip`, the target's upstream, and the commits `others`."""
    below, obstacle = list[str](), None
    fetched = git.resolve(upstream.ref) if (upstream := remotes.find_upstream(git, target)) else None
    if worktree:
        try:
            head, below = _remove_dropped(git, worktree, tip, head)
        except Refused as error:
            obstacle = error
        others = [*others, *below, *list_landed(git, worktree, tip)]
        others += _list_joins(git, [tip, fetched or tip, *below], head, others) if others else []
    start = tip
    if fetched and fetched != tip:
        others = [*others, fetched]
        # What the work took from the upstream keeps its ids, or the next push would be rejected. But the upstream
        # may still have a commit that the operator has dropped here.
        if not below and (shared := git.merge_base(fetched, head)) and git.is_ancestor(tip, shared):
            start = shared
    if not (bases := git.run("merge-base", "--all", head, tip, *others, ok=(0, 1)).split()):
        obstacle = Refused("unrelated_history", f"The work shares no history with {target}.")
    base = _merge_bases(git, head, tip, sorted(bases)) if bases else worktree.base if worktree else tip
    return OwnWork(head, base, start, obstacle)


def _merge_bases(git: Git, head: str, tip: str, bases: list[str]) -> str:
    """Return what `head` would be without its own work: the trial merge of the commits that it has taken in.

    The two that it took first are merged first. One may be a landed result and the other its landing, and only from
    their merge does a later revert of that landing take anything away.
    """
    if not bases[1:]:
        return bases[0]
    listed = git.run("rev-list", "--topo-order", "--reverse", "--parents", head, "--not", *bases, "--")
    own = {commit: parents for commit, *parents in map(str.split, listed.splitlines())}
    taken = list(dict.fromkeys(each for parents in own.values() for each in parents if each not in own))
    base, *more = dict.fromkeys([*taken[:2], *bases])
    for other in more:
        tree, conflicts = git.merge_trees(base, other)
        if conflicts:
            # How it resolved those counts as its own work on the target's files.
            entries = git.list_entries(git.merge_base(head, tip) or tip)
            tree = git.edit_tree(tree, {path: entries.get(path) for path in conflicts})
        base = git.commit_trial(tree, [base, other])
    return base


def _list_joins(git: Git, tips: Sequence[str], head: str, others: Sequence[str]) -> list[str]:
    """Return the commits of `join_landed` that a sync has merged into `head`. They hold none of its own work.

    `tips` are what a sync may have merged: the target, its upstream, and what the target has dropped since.
    """
    options = ("--merges", "--parents", "--topo-order", "--reverse")
    joins = list[str]()
    for line in git.run("rev-list", *options, head, f"^{tips[0]}", "--").splitlines():
        commit, first, *joined = line.split()
        is_on_tip = set(joined) <= {*others, *joins} and any(git.is_ancestor(first, tip) for tip in tips)
        joins += [commit] if is_on_tip and not git.changed(first, commit) else []
    return joins


def _remove_dropped(git: Git, worktree: Worktree, tip: str, head: str) -> tuple[str, list[str]]:
    """Return `head` less the dropped commits that lie between its own, and those that lie below its own.

    A base cannot leave out the first kind, because the work below them has to land again.
    """
    while (dropped := _find_dropped(git, worktree, tip, head)).between:
        commit, landing = dropped.between[-1]
        tree, conflicts = git.merge_trees(git.commit_trial(f"{landing}^{{tree}}", [commit]), head)
        if conflicts:
            cause = f"The work in {{files}} builds on {commit[:12]}, which {worktree.target} has dropped."
            remedy = f"In the worktree, run `git rebase --onto {landing[:12]} {commit[:12]}`."
            raise refuse_files("dropped_commit", cause, conflicts, "rewrite_commits", remedy)
        # What it has merged of the target since stays merged, or a conflict that it resolved would come back.
        parents = git.run("merge-base", "--independent", landing, git.merge_base(head, tip) or landing).split()
        if parents == [landing] and tree == git.resolve(landing, "tree"):
            head = landing
        else:
            head = git.commit_tree(tree, parents, f"Add the later work of {worktree.name}")
    return head, dropped.below


def list_dropped(git: Git, worktree: Worktree, head: str) -> list[str]:
    """Return the commits below the work of `head` that came from its target or a parent, and that are gone there."""
    tip = git.resolve(f"refs/heads/{worktree.target}")
    return _find_dropped(git, worktree, tip, head).below if tip else []


def join_landed(git: Git, worktree: Worktree, tip: str, head: str, *, sign: bool = False) -> str:
    """Return `tip` as a commit that also descends from all that the worktree has no need to land, to merge into it.

    One part is what it landed before. Commits that land on a target which has moved get new ids, so later work on the
    same lines would seem to conflict with them. The other is what was dropped, which the merge then takes out.

    Neither is joined twice. Git would compare with both it and the target, and take out work that was done again.
    """
    dropped = [commit for commit in list_dropped(git, worktree, head) if not git.is_ancestor(commit, tip)]
    results, copy = _find_landing(git, worktree, tip)
    if results or dropped:
        joins = _list_joins(git, [tip, *dropped], head, [*dropped, *results, worktree.landed_result or ""])
        for join in (each for each in joins if git.is_ancestor(f"{each}^", tip)):
            dropped = [commit for commit in dropped if not git.is_ancestor(commit, join)]
        results = [] if copy and git.is_ancestor(copy, head) else results
    if not (dropped or results):
        return tip
    parents = git.run("merge-base", "--independent", *dropped, *results, *joins).split()
    return git.commit_tree(f"{tip}^{{tree}}", [tip, *parents], f"Merge the landed work of {worktree.name}", sign)


def join_base(git: Git, tip: str, base: str) -> str:
    """Return `tip` as a commit that descends from `base`, so that a merge with it takes only the work above `base`."""
    return tip if git.is_ancestor(base, tip) else git.commit_trial(f"{tip}^{{tree}}", [tip, base])


def merge_work(git: Git, tip: str, base: str, work: str) -> tuple[str, list[str]]:
    """Merge what `work` changes since `base` into `tip`. Return the tree and the paths that conflict."""
    return git.merge_trees(join_base(git, tip, base), join_base(git, work, base))
