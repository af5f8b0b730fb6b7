"""Chooses what an undo takes back, and works out the files that it leaves."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint, Snapshot
from rostra.engine.workspace.file_lists import name_files, refuse_files
from rostra.engine.workspace.worktrees import Worktree

Resolved = Literal["in_step", "after_step"] | None
"""When the branch took in work of its target that conflicts with the checkpoint, if it did."""


class Trees(NamedTuple):
    then: str
    """The files at the step's checkpoint."""
    new: str
    """The same with the later edits that stay."""
    resolved: Resolved


class Step(NamedTuple):
    to: Checkpoint
    turn: Checkpoint | None = None
    """The turn after `to`, if that alone is taken back. Otherwise all that came after `to` is."""


def choose_step(ctx: Context, worktree: Worktree, to: int | None, turn: int | None) -> Step:
    """Choose the checkpoint `to`, or else the last turn that changed files, which must be `turn` if that is given."""
    if to is not None:
        return Step(checkpoints.find_checkpoint(ctx, worktree, to))
    see = f"See `rostra workspace history {worktree.name}`."
    history = checkpoints.list_checkpoints(ctx, worktree)
    if not (last := next(list_standing_changes(history), None)):
        raise Refused("nothing_to_undo", "No turn that changed files is left to undo.", remedy=see, next_action="none")
    if turn not in (None, last.number):
        cause = f"The last turn that changed files is at checkpoint {last.number}, and not at {turn}."
        raise Refused("turn_differs", cause, remedy=see, next_action="choose_checkpoint")
    if last.turns > 1:
        cause = f"Checkpoints were missed, so the last {last.turns} turns can be undone only together."
        raise _offer_whole(Refused("undo_crosses_gap", cause), last.number - 1, "takes them all back")
    return Step(history[last.number - 1], last)


def list_standing_changes(history: list[Checkpoint]) -> Iterator[Checkpoint]:
    """Yield the turns and drops that changed files and were not undone, from the last to the first."""
    number = len(history) - 1
    while number > 0:
        each = history[number]
        if each.kind in ("turn", "drop") and each.tree != history[number - 1].tree:
            yield each
        number = number - 1 if each.restored is None else each.restored


def replace_undone_title(history: list[Checkpoint], title: str) -> str | None:
    """Return a prompt's title, or if its turn was undone, that of the first turn which was not."""
    standing = [each.prompt for each in list_standing_changes(history) if each.prompt]
    changed = [each.prompt for before, each in pairwise(history) if each.tree != before.tree]
    return title if title in standing or title not in changed else next(reversed(standing), None)


def _offer_whole(error: Refused, number: int, effect: str) -> Refused:
    remedy = f"Going back to checkpoint {number} (`--to {number}`) {effect}. That can be undone too."
    return Refused(
        error.reason_code, error.cause, remedy=remedy, next_action="choose_checkpoint", to=number, **error.fields
    )


def build_trees(worktree: Worktree, files: Snapshot, step: Step) -> Trees:
    """Return the files as they were at the step's checkpoint, and as the undo leaves them."""
    git = files.git
    if step.turn and git.resolve("MERGE_HEAD") not in (None, git.resolve(f"{step.turn.commit}^2")):
        message = "A merge was begun after that turn. Finish it, or run `git merge --abort` there."
        raise Refused("merge_in_progress", message, next_action="fix_worktree")
    then, after, resolved = _add_merged_work(git, worktree, step)
    tree = then
    if step.turn:
        turn = git.commit_trial(after, [])
        tree, conflicts = git.merge_trees(git.commit_trial(files.tree, [turn]), git.commit_trial(then, [turn]))
        if conflicts:
            sentence = f"Later edits overlap with the turn of checkpoint {step.turn.number} in {{files}}."
            error = refuse_files("undo_overlaps", sentence, conflicts, "")
            raise _offer_whole(error, step.to.number, "takes back the turn and the edits")
    # What a checkpoint lacks must not be taken for new, or for deleted.
    unread = {*files.skipped, *step.to.skipped, *(step.turn.skipped if step.turn else ())}
    now = git.list_entries(files.tree, *unread) if unread else {}
    return Trees(then, git.edit_tree(tree, {path: now.get(path) for path in unread}), resolved)


def describe_lost_edits(ctx: Context, worktree: Worktree, files: Snapshot, step: Step, paths: list[str]) -> str:
    """Name those of the paths whose edits from outside a turn are taken back too."""
    history = checkpoints.list_checkpoints(ctx, worktree)
    later = [] if step.turn else history[step.to.number + 1 :]
    pairs = [(history[each.number - 1].tree, each.tree) for each in later if each.kind == "edits"]
    pairs += [] if step.turn else [(history[-1].tree, files.tree)]
    lost = sorted({path for pair in pairs for path in files.git.changed(*pair)}.intersection(paths))
    return f"That takes back edits that no turn made, in {name_files(lost)}." if lost else ""


def _add_merged_work(git: Git, worktree: Worktree, step: Step) -> tuple[str, str, Resolved]:
    """Return the trees before and after the step's turn, each with what was merged in from the target since.

    Without that, the next commit would take other people's work back out of the target. Where it conflicts, the
    trees are returned as they were, and the branch must make up for it.
    """
    ends = step.to, step.turn or step.to
    tip = worktree.target and git.resolve(f"refs/heads/{worktree.target}")
    fork = tip and git.merge_base(tip, "HEAD")
    if not fork or git.is_ancestor(fork, step.to.commit):
        return ends[0].tree, ends[1].tree, None
    (then, conflicts), (after, more) = (git.merge_trees(each.commit, fork) for each in ends)
    if not (conflicts or more):
        return then, after, None
    landed = worktree.landed_result and git.resolve(worktree.landed_result)
    if not landed or git.is_ancestor(landed, step.to.commit):
        if git.is_ancestor(fork, step.turn.commit) if step.turn else git.is_ancestor(f"{step.to.commit}^", "HEAD"):
            return ends[0].tree, ends[1].tree, "in_step"
        if step.turn and git.is_ancestor(git.merge_base(fork, step.turn.commit) or fork, step.to.commit):
            return ends[0].tree, ends[1].tree, "after_step"
    sentence = f"The undo conflicts in {{files}} with what came from {worktree.target} since. Edit the files instead."
    raise refuse_files("undo_conflict", sentence, conflicts or more, "fix_worktree")
