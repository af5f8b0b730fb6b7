"""Checkpoints as `workspace history` shows them, each with what changed since the one before."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.system.git import escape_undecodable
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import patch_keys
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint, Kind
from rostra.engine.workspace.file_lists import MOST_FILES
from rostra.engine.workspace.worktrees import Worktree

DIFF_BYTES = 4 * 1024 * 1024


class CheckpointView(Struct, kw_only=True):
    number: int
    kind: Kind
    """`start`, a `turn`, an `undo`, or `edits` that were made outside a turn."""
    at: float
    commit: str
    previous: str | None
    """The commit of the checkpoint before, so that `git diff PREVIOUS COMMIT` shows this one's changes."""
    prompt: str | None
    """The start of the turn's prompt, if the agent's record has it."""
    restored: int | None
    """For an undo, the checkpoint that it went back to."""
    files: list[str] = []
    added: int = 0
    removed: int = 0


def list_history(ctx: Context, worktree: Worktree) -> list[CheckpointView]:
    """Describe the checkpoints, oldest first, with one run of git for all of them."""
    stored = checkpoints.list_checkpoints(ctx, worktree)
    shown = ("number", "kind", "at", "commit", "previous", "prompt", "restored")
    views = [CheckpointView(**{name: getattr(each, name) for name in shown}) for each in stored]
    pairs = "".join(f"{each.commit} {each.previous}\n" for each in stored[1:])
    options = ("--stdin", "--always", "-r", "-z", "--numstat", "--no-renames")
    number = 0
    # Git prints each commit's id, then a record with two tabs for each file.
    for record in worktrees.open_git(ctx, worktree.project).names("diff-tree", *options, stdin=pairs):
        if "\t" not in record:
            number += 1
            continue
        view, (added, removed, path) = views[number], record.split("\t", 2)
        if added != "-":
            view.added, view.removed = view.added + int(added), view.removed + int(removed)
        if len(view.files) < MOST_FILES:
            view.files.append(escape_undecodable(path))
    return views


def read_diff(ctx: Context, worktree: Worktree, checkpoint: Checkpoint) -> tuple[str, bool]:
    """Return the patch from the checkpoint before to this one, and whether it was cut short."""
    ends = (checkpoint.previous or checkpoint.commit, checkpoint.commit)
    git = worktrees.open_git(ctx, worktree.project)
    patch, cut = git.start_of(DIFF_BYTES, "diff-tree", "-r", "--patch", "--find-renames", *ends, "--")
    return patch_keys.hide_in_patch(patch.decode(errors="replace")), cut
