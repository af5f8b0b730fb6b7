"""Works out what an undo does to the branch and to an open merge, and does it."""

from typing import NamedTuple

from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.system.text import format_count
from rostra.engine.workspace.change import landed, open_operations, taken_back
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint
from rostra.engine.workspace.checkpoint.undo_choice import Step, Trees
from rostra.engine.workspace.worktrees import Worktree


class BranchMove(NamedTuple):
    head: str | None = None
    """The commit that the branch goes to. None if it stays."""
    commits: int = 0
    """How many commits that takes back."""
    adds_commit: bool = False
    """Whether the commits stay, and `head` is a further one that takes their lines back."""
    aborts_merge: bool = False
    reopens: str | None = None
    """The commit that was being merged at the checkpoint, if that merge has ended since."""
    undoes_merge: bool = False
    """Whether the branch loses what it took in from its target, since it had conflicts."""

    def describe_effects(self) -> list[str]:
        effects = {
            f"take back {format_count(self.commits, 'commit')}": self.commits,
            "add a commit that does so, since the earlier ones must stay on its branch": self.adds_commit,
            "take back the merge of its target, whose conflict returns": self.undoes_merge,
            "abort the open merge": self.aborts_merge,
            "reopen the merge that was open then": self.reopens,
        }
        return [words for words, applies in effects.items() if applies]


def plan_move(git: Git, worktree: Worktree, step: Step, old: str, trees: Trees, *, sign: bool) -> BranchMove:
    """Plan an undo from the tree `old` to the new one of `trees`."""
    then, new, resolved = trees
    merging, was_merging = git.resolve("MERGE_HEAD"), git.resolve(f"{step.to.commit}^2")
    if resolved == "in_step":
        earlier = git.line("rev-parse", f"{step.to.commit}^")
    else:
        earlier = _find_earlier_head(git, worktree, step.to, then, sign)
    operation = open_operations.find_open(git)
    cause = f"A {operation} is open in {worktree.name}, so its commits cannot be taken back."
    in_progress = Refused("operation_in_progress", cause, remedy="Finish or abort it first.")
    if operation and (operation != "merge" or merging == was_merging):
        if not git.is_ancestor("HEAD", earlier):
            raise in_progress
        return BranchMove()
    keeps_commits = resolved == "after_step" or _must_keep_commits(git, worktree, step, earlier, git.changed(then, new))
    if keeps_commits and resolved == "in_step":
        cause = f"That resolved a conflict with {worktree.target}, and the branch's commits must stay."
        raise Refused("undo_conflict", cause, remedy="Edit the files instead.", next_action="fix_worktree")
    if keeps_commits and operation:
        raise in_progress
    if was_merging and (keeps_commits or git.is_ancestor(was_merging, earlier)):
        # The merge stays committed, so a file that it left in conflict would be committed with its markers.
        if set(git.merge_trees(f"{step.to.commit}^", was_merging)[1]).intersection(git.changed(old, new)):
            cause = f"A merge was open at checkpoint {step.to.number}, and later commits build on how it was resolved."
            raise Refused("undo_conflict", cause, remedy="Edit the files instead.", next_action="fix_worktree")
        was_merging = None
    if keeps_commits:
        head = taken_back.build_commit(git, earlier, old, new, "Take back a turn", sign=sign)
        return BranchMove(head, adds_commit=bool(head))
    staying = (f"^{each}" for each in (earlier, git.resolve(f"refs/heads/{worktree.target}")) if each)
    commits = int(git.line("rev-list", "--count", "--no-merges", "HEAD", *staying, "--"))
    return BranchMove(earlier, commits, aborts_merge=bool(merging), reopens=was_merging, undoes_merge=bool(resolved))


def _find_earlier_head(git: Git, worktree: Worktree, to: Checkpoint, files: str, sign: bool) -> str:
    """Return the checkpoint's commit, with what has landed or was merged in from the target since.

    A merge that was open at the checkpoint is left out, unless more has been merged since.
    """
    then, tip = git.line("rev-parse", f"{to.commit}^"), git.resolve(f"refs/heads/{worktree.target}")
    staying = [tip, *landed.list_landed(git, worktree, tip)] if tip else []
    forks = git.run("merge-base", "--all", "HEAD", *staying, ok=(0, 1)).split() if staying else []
    merging = git.resolve(f"{to.commit}^2")
    if merging and all(git.is_ancestor(each, merging) or git.is_ancestor(each, then) for each in forks):
        return then
    head, *others = git.run("merge-base", "--independent", then, *forks).split()
    for other in others:
        tree, conflicts = git.merge_trees(head, other)
        head = git.commit_tree(files if conflicts else tree, [head, other], f"Merge {worktree.target}", sign)
    return head


def _must_keep_commits(git: Git, worktree: Worktree, step: Step, earlier: str, edited: list[str]) -> bool:
    """Return whether the commits since `earlier` hold more than the step, so that a further commit must take it back.

    They may hold later edits, in the files `edited`. On a branch of the user's, they may be older than the step.
    """
    dates = git.run("log", "--format=%ct", "HEAD", f"^{earlier}", "--").split()
    is_ours = worktree.made_branch and git.branch() == worktree.branch
    if not is_ours and any(int(date) < int(step.to.at) for date in dates):
        if not git.is_ancestor(f"{step.to.commit}^", "HEAD"):
            cause = f"{worktree.name} has been switched to other commits since checkpoint {step.to.number}."
            raise Refused("undo_conflict", cause, remedy="Switch back with git first.", next_action="fix_worktree")
        return True
    committed = set(edited).intersection(git.changed(earlier, "HEAD")) if edited else set()
    return bool(step.turn and committed and committed.intersection(git.changed(step.turn.tree, "HEAD")))


def move_head(git: Git, scratch: Git, head: str) -> None:
    """Move the branch, and with it the index entries of the files in which the two commits differ."""
    if git.attempt("rev-list", "--objects", "--quiet", head, "^HEAD", "--").code:
        scratch.copy_objects(git.path("objects"), [head, "^HEAD"])
    open_operations.wait_for_index(git)
    entries = "".join(f"{each.new_mode} {each.new_id}\t{each.path}\0" for each in git.compare("HEAD", head))
    git.run("update-index", "-z", "--index-info", stdin=entries)
    git.run("update-ref", "-m", "rostra undo", "HEAD", head)
    git.attempt("update-index", "-q", "--refresh")


def carry_out(git: Git, scratch: Git, move: BranchMove) -> None:
    """Move the branch, and end or reopen the merge. The files are written already."""
    open_operations.wait_for_index(git)
    if move.aborts_merge:
        git.run("reset", "--quiet")
    if move.head and move.head != git.resolve("HEAD"):
        move_head(git, scratch, move.head)
    if move.reopens:
        git.run("update-index", "-z", "--index-info", stdin=git.list_merged_entries("HEAD", move.reopens))
        open_operations.mark_merge_open(git, move.reopens)
        git.attempt("update-index", "-q", "--unmerged", "--refresh")
