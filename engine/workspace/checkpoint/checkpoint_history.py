"""Checkpoints as `workspace history` shows them, each with what changed since the one before."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.system.git import escape_undecodable
from rostra.engine.workspace import kept_objects
from rostra.engine.workspace.change import diffs
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint, Kind
from rostra.engine.workspace.file_lists import MOST_FILES
from rostra.engine.workspace.worktrees import Worktree


class CheckpointView(Struct, kw_only=True):
    number: int
    kind: Kind
    """`start`, a `turn`, an `undo`, a `drop`, or `edits` that were made outside a turn."""
    at: float
    commit: str
    previous: str | None
    """The commit of the checkpoint before. Neither is in your repository; see `workspace diff --checkpoint`."""
    prompt: str | None
    """The start of the turn's prompt, if the agent's record has it."""
    restored: int | None
    """For an undo, the checkpoint that it went back to."""
    turns: int
    """More than 1 if checkpoints were missed, so that this one holds several turns."""
    skipped: list[str]
    """The files that it lacks, since git could not read them."""
    files: list[str] = []
    added: int = 0
    removed: int = 0


def list_history(ctx: Context, worktree: Worktree) -> list[CheckpointView]:
    """Describe the checkpoints, oldest first, with one run of git for all of them."""
    stored = checkpoints.list_checkpoints(ctx, worktree)
    shown = ("number", "kind", "at", "commit", "previous", "prompt", "restored", "turns", "skipped")
    views = [CheckpointView(**{name: getattr(each, name) for name in shown}) for each in stored]
    pairs = "".join(f"{each.commit} {each.previous}\n" for each in stored[1:])
    options = ("--stdin", "--always", "-r", "-z", "--numstat", "--no-renames")
    number = 0
    with kept_objects.open_scratch(ctx, worktree, worktree.project) as (git, _):
        records = git.names("diff-tree", *options, stdin=pairs)
    # Git prints each commit's id, then a record with two tabs for each file.
    for record in records:
        if "\t" not in record:
            number += 1
            continue
        view, (added, removed, path) = views[number], record.split("\t", 2)
        if added != "-":
            view.added, view.removed = view.added + int(added), view.removed + int(removed)
        if len(view.files) < MOST_FILES:
            view.files.append(escape_undecodable(path))
    return views


def read_diff(ctx: Context, worktree: Worktree, checkpoint: Checkpoint, extent: diffs.Extent) -> diffs.Diff:
    """Return the changes from the checkpoint before to this one."""
    with kept_objects.open_scratch(ctx, worktree, worktree.project) as (git, _):
        return diffs.compare_trees(git, checkpoint.previous or checkpoint.commit, checkpoint.commit, extent)
