"""Take back a turn's files and commits, or all since a checkpoint, after keeping all that this overwrites."""

import os
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.fleet import members
from rostra.engine.fleet.members import Member
from rostra.engine.store import events
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import escape_controls
from rostra.engine.workspace import ignore_rules, overwriting, turns, worktrees
from rostra.engine.workspace.change import hooks, open_operations, snapshots
from rostra.engine.workspace.checkpoint import checkpoint_timing, checkpoints, undo_choice, undo_commits
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint, Snapshot
from rostra.engine.workspace.checkpoint.undo_choice import Step
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.worktrees import Worktree


class FileChanges(NamedTuple):
    """What an undo does to the files."""

    old: str
    new: str
    """The trees that it goes from and to."""
    paths: list[str]
    in_the_way: list[str]
    """Files that no checkpoint may hold, such as ignored ones, at paths that `new` needs."""
    branch: undo_commits.BranchMove


class Undo(NamedTuple):
    checkpoint: Checkpoint
    changes: FileChanges
    told: list[Member]


def preview_undo(ctx: Context, worktree: Worktree, step: Step) -> tuple[FileChanges, str]:
    """Work out what an undo would do, and change nothing. Also say which edits of a person it would take back."""
    with checkpoints.read_files(ctx, worktree) as files:
        changes = _plan_changes(ctx, worktree, files, step)
        return changes, undo_choice.describe_lost_edits(ctx, worktree, files, step, changes.paths)


def _plan_changes(ctx: Context, worktree: Worktree, files: Snapshot, step: Step) -> FileChanges:
    git, old, to = files.git, files.tree, step.to
    trees = undo_choice.build_trees(worktree, files, step)
    new = trees.new
    coming_back = checkpoints.locate_set_aside(ctx, to)
    ignored = ignore_rules.list_ignored_again(ctx, git, old, new)
    if spared := [path for path in ignored if not os.path.lexists(os.path.join(coming_back, path))]:
        git.run("update-index", "--force-remove", "-z", "--stdin", stdin="\0".join([*spared, ""]))
        old = git.line("write-tree")
    # An undo that was cut off has changed the files already, and is yet to be recorded.
    last = checkpoints.find_last(ctx, worktree.id) or to
    if not (paths := git.changed(old, new) or git.changed(last.tree if old == files.tree else old, new)):
        but = "" if new == to.tree else f", apart from what {worktree.target} holds by now"
        message = f"The files of {worktree.name} are already as they were at checkpoint {to.number}{but}."
        raise Refused("nothing_to_undo", message, next_action="none")
    sign = hooks.read_settings(ctx, worktree.project).sign and not ctx.dry_run
    move = undo_commits.plan_move(git, worktree, step, old, trees, sign=sign)
    return FileChanges(old, new, paths, overwriting.find_overwritten_files(git, old, new), move)


def update_staged(git: Git, paths: Collection[str]) -> None:
    """Stage again those of the paths that are staged, or the next `git commit` would bring back what they held."""
    open_operations.wait_for_index(git)
    status = git.status()
    staged = {each.path for each in status if each.code[0] not in " ?" and not each.unmerged}.intersection(paths)
    snapshots.stage_changes(git, (each for each in status if each.path in staged), ())


def undo(ctx: Context, worktree: Worktree, step: Step) -> Undo:
    """Take a turn or more back, and queue a notice for the agents. Refuses during a turn."""
    with turns.hold_prompts(ctx, worktree) as inside, checkpoints.hold_lock(ctx, worktree):
        checkpoint_timing.catch_up(ctx, worktree)
        # Another turn may have ended since the step was chosen.
        to = (undo_choice.choose_step(ctx, worktree, None, step.turn.number) if step.turn else step).to
        with checkpoints.read_files(ctx, worktree) as files:
            changes = _plan_changes(ctx, worktree, files, step)
            last = checkpoints.find_last(ctx, worktree.id)
            done_before = last and files.tree == changes.new
            kept = last if last and done_before else checkpoints.keep_snapshot(ctx, worktree, files, "edits")
            # Each set of files that is moved aside belongs to one checkpoint, so that none replaces another.
            if changes.in_the_way and os.path.exists(checkpoints.locate_set_aside(ctx, kept)):
                kept = checkpoints.keep_snapshot(ctx, worktree, files, "edits", always=True)
            overwriting.move_files(changes.in_the_way, worktree.path, checkpoints.locate_set_aside(ctx, kept))
            try:
                write_files(ctx, files.git, changes.old, changes.new)
            except Refused:
                _bring_back(worktree, checkpoints.locate_set_aside(ctx, kept))
                raise
            _bring_back(worktree, checkpoints.locate_set_aside(ctx, to))
            undo_commits.carry_out(worktrees.open_git(ctx, worktree.path), files.git, changes.branch)
            update_staged(worktrees.open_git(ctx, worktree.path), changes.paths)
            made = checkpoints.write_commit(
                ctx, worktree, files._replace(tree=changes.new, at=time.time()), kept, "undo"
            )
        made.restored, made.operation_id = to.number, ctx.operation_id
        with ctx.store.transaction():
            checkpoints.store_checkpoint(ctx, made)
            events.record(ctx.store, "worktree.undone", member_id=worktree.member_id, path=worktree.path, to=to.number)
            untold = _forget_drops(ctx, inside, step, made)
            return Undo(made, changes, _tell(ctx, [each for each in inside if each.id not in untold], changes))


def _forget_drops(ctx: Context, inside: list[Member], step: Step, made: Checkpoint) -> set[str]:
    """Take back the notes of the drops that are undone. Return the members for which nothing has then changed."""
    numbers = [step.turn.number] if step.turn else range(step.to.number + 1, made.number)
    keys, untold = {name_note(made.worktree_id, number) for number in numbers}, set[str]()
    for member in (members.get(ctx.store, each.id) for each in inside):
        if keys.intersection(member.notes):
            members.set_notes(ctx.store, member, {key: text for key, text in member.notes.items() if key not in keys})
            untold.update([member.id] if step.turn else [])
    return untold


def name_note(worktree_id: str, number: int) -> str:
    return f"{worktree_id} {number}"


def write_files(ctx: Context, git: Git, old: str, new: str) -> None:
    """Write all the files or none. A checkpoint lacks what a filter strips, so they are copied first."""
    due, copies = git.compare(old, new), overwriting.locate_copies(ctx, new_id("undo"))
    overwriting.copy_aside(git, due, copies)
    git.run("update-index", "-q", "--refresh", ok=(0, 1))
    try:
        git.run("read-tree", "-m", "-u", old, new)
    except Refused:
        overwriting.put_back(git, due, copies)
        raise
    overwriting.keep_unique_copies(ctx, git, due, copies)


def _bring_back(worktree: Worktree, folder: str) -> None:
    """Copy back the files that were set aside at a checkpoint, where their places are free."""

    def copy(source: str, place: str) -> None:
        if not os.path.lexists(place):
            shutil.copy2(source, place)

    with suppress(OSError):
        for name in os.listdir(folder):
            source, place = os.path.join(folder, name), os.path.join(worktree.path, name)
            if os.path.isdir(source) and not os.path.islink(source) and not os.path.islink(place):
                shutil.copytree(source, place, symlinks=True, copy_function=copy, dirs_exist_ok=True)
            elif not os.path.lexists(place):
                shutil.copy2(source, place, follow_symlinks=False)


def _tell(ctx: Context, inside: list[Member], changes: FileChanges) -> list[Member]:
    """Queue the notice for each living member, or else for the last one, which gets it when it is resumed."""
    notice = (
        "The user has run an undo in your worktree. These files were put back to an earlier state, and may differ "
        f"from what you remember: {escape_controls(name_files(changes.paths))}. "
        f"{'Your commits since then were taken back too. ' if changes.branch.commits else ''}"
        f"{'Your merge of the target branch was taken back. ' if changes.branch.undoes_merge else ''}"
        f"{'The merge was aborted. ' if changes.branch.aborts_merge else ''}"
        f"{'The merge is open again. ' if changes.branch.reopens else ''}"
        "Do not redo the work, and change nothing now. Read these files again before you next edit them."
    )
    told = []
    for member in [each for each in inside if not each.ended] or inside[:1]:
        with suppress(Refused):
            prompt_queue.check_room(ctx, member)
            prompt_queue.enqueue(ctx, member, notice, kind="notice")
            told.append(member)
    return told
