"""Takes one file, or some of its lines, out of a worktree's change. A checkpoint keeps them for `undo`."""

import os
import time
from collections.abc import Container
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.fleet import members
from rostra.engine.fleet.members import Member
from rostra.engine.store import events
from rostra.engine.system.git import GITLINK
from rostra.engine.system.text import escape_controls, format_count
from rostra.engine.workspace import overwriting, turns, worktrees
from rostra.engine.workspace.change import (
    changes,
    diffs,
    expectations,
    hooks,
    hunks,
    open_operations,
    snapshots,
    taken_back,
)
from rostra.engine.workspace.checkpoint import checkpoint_timing, checkpoints, undo_commits, undoing
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint, Snapshot
from rostra.engine.workspace.file_lists import refuse_files
from rostra.engine.workspace.worktrees import Worktree

QUOTED_LINES = 20


class Part(NamedTuple):
    """What to drop. With only a path, that is the whole file."""

    path: str
    hunk: int | None = None
    added: Container[int] = ()
    removed: Container[int] = ()
    expect: str | None = None


class Drop(NamedTuple):
    base: str
    tree: str
    """What the worktree is compared with, and its files afterwards."""
    words: str
    quoted: str = ""
    """The first of the dropped lines, as a patch shows them."""


def preview_drop(ctx: Context, worktree: Worktree, part: Part) -> Drop:
    with checkpoints.read_files(ctx, worktree) as files:
        return _plan_drop(ctx, worktree, files, part)


def _plan_drop(ctx: Context, worktree: Worktree, files: Snapshot, part: Part) -> Drop:
    git, path = files.git, part.path
    if operation := open_operations.find_open(git):
        raise Refused("operation_in_progress", f"A {operation} is open in {worktree.name}. Finish it first.")
    base = _find_base(ctx, worktree, files, part)
    renames = git.names(*diffs.COMPARE, "-z", "--name-status", "--diff-filter=R", base, files.tree)
    old_path = dict(zip(renames[2::3], renames[1::3], strict=True)).get(path, path)
    old, new = git.list_entries(base, old_path).get(old_path), git.list_entries(files.tree, path).get(path)
    if (old_path, old) == (path, new):
        raise NotFound("file_not_changed", f"{worktree.name} changes no file {path}. See `rostra workspace diff`.")
    if GITLINK in (old and old[0], new and new[0]):
        raise Refused("submodule_moved", f"{path} is a submodule. Check out its earlier commit there.")
    if part[1:4] == (None, (), ()):
        words = f"the changes to {path}" if old else f"the new file {path}"
        return Drop(base, git.edit_tree(files.tree, {path: None} | {old_path: old}), words)
    patch = git.run(
        *diffs.COMPARE, "--patch", f"--unified={diffs.CONTEXT_LINES}", base, files.tree, "--", path, old_path
    )
    lines = hunks.list_changed_lines(os.fsencode(patch)) if not (old and new) or old[0][:2] == new[0][:2] else []
    if not (chosen := hunks.choose_lines(lines, part.hunk, part.added, part.removed)):
        has = format_count(lines[-1].hunk if lines else 0, "hunk")
        raise NotFound("hunk_not_found", f"No changed line of {path} was chosen. It has {has}.")
    blobs = git.read_blobs(entry[1] for entry in (old, new) if entry)
    before, now = (blobs[entry[1]] if entry else b"" for entry in (old, new))
    content = hunks.take_back(before, now, chosen)
    blob = git.line("hash-object", "-w", "--stdin", stdin=os.fsdecode(content))
    entry = ((new or old or "-")[0], blob) if content or old else None
    old_rows, new_rows = hunks.split_lines(before), hunks.split_lines(now)
    rows = (b"+" + new_rows[each.new] if each.is_added else b"-" + old_rows[each.old] for each in chosen[:QUOTED_LINES])
    quoted = "\n".join(row.rstrip().decode(errors="replace")[:200] for row in rows)
    words = f"{format_count(len(chosen), 'changed line')} of {path}, from line {chosen[0].new + 1}"
    return Drop(base, git.edit_tree(files.tree, {path: entry}), words, quoted)


def _find_base(ctx: Context, worktree: Worktree, files: Snapshot, part: Part) -> str:
    """Return what the worktree's diff compares with, unless the file is not as that has shown it."""
    with snapshots.scratch_git(worktrees.open_git(ctx, worktree.path)) as (git, _):
        head = worktrees.tip(ctx, worktree.path)
        change = changes.read_change(git, changes.submit_worktree(worktree, head, with_files=True))
        expectations.require_file_as_shown(ctx, git, change, part.path, part.expect)
        kept = files.git.list_entries(files.tree, part.path)
        if part.path in change.unread and not kept:
            cause = "{files} is too large to keep for an undo. Delete it yourself, or have git ignore it."
            raise refuse_files("file_too_large", cause, [part.path], "fix_worktree")
        if part.path not in change.unread and kept != git.list_entries(change.tree, part.path):
            raise Refused("file_changed", f"{part.path} is being changed just now.", next_action="review_change")
        git.copy_objects(files.git.path("objects"), [change.base, f"^{head}"])
        return change.base


def drop_part(ctx: Context, worktree: Worktree, part: Part) -> tuple[Checkpoint, list[Member]]:
    """Drop a part, and return its checkpoint and the members that will be told. Refuses during a turn."""
    with turns.hold_prompts(ctx, worktree) as inside, checkpoints.hold_lock(ctx, worktree):
        checkpoint_timing.catch_up(ctx, worktree)
        with checkpoints.read_files(ctx, worktree) as files:
            git, drop = files.git, _plan_drop(ctx, worktree, files, part)
            if in_the_way := overwriting.find_overwritten_files(git, files.tree, drop.tree):
                sentence = "That would overwrite files that git ignores: {files}. Move them away first."
                raise refuse_files("ignored_file_in_the_way", sentence, in_the_way, "move_files")
            kept, own = checkpoints.keep_snapshot(ctx, worktree, files, "edits"), worktrees.open_git(ctx, worktree.path)
            sign = hooks.read_settings(ctx, worktree.project).sign
            commit = taken_back.build_commit(git, drop.base, files.tree, drop.tree, f"Drop {drop.words}", sign=sign)
            undoing.write_files(ctx, git, files.tree, drop.tree)
            if commit:
                undo_commits.move_head(own, git, commit)
            undoing.update_staged(own, git.changed(files.tree, drop.tree))
            made = checkpoints.write_commit(ctx, worktree, files._replace(tree=drop.tree, at=time.time()), kept, "drop")
        made.prompt, made.operation_id = drop.words, ctx.operation_id
        told = [each for each in inside if not each.ended] or inside[:1]
        note = f"The user has dropped {drop.words}. Do not put that back, and read the file again before you edit it."
        with ctx.store.transaction():
            checkpoints.store_checkpoint(ctx, made)
            events.record(ctx.store, "worktree.dropped", member_id=worktree.member_id, path=worktree.path)
            for member in (members.get(ctx.store, each.id) for each in told):
                text = escape_controls(f"{note}\n{drop.quoted}".strip())
                members.set_notes(ctx.store, member, member.notes | {undoing.name_note(worktree.id, made.number): text})
        return made, told
