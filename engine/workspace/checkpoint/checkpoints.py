"""A worktree's checkpoints: commits of its files, which are kept outside the repository. Nothing in it is touched."""

import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store.table import Table
from rostra.engine.system.git import IDENTITY, Git
from rostra.engine.workspace import kept_objects
from rostra.engine.workspace.change.snapshots import IndexMirror
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

LARGEST_NEW_FILE = 64 * 1024 * 1024
MOST_SKIPPED = 50
Kind = Literal["start", "turn", "edits", "undo", "drop"]


class Checkpoint(Struct, kw_only=True):
    worktree_id: str
    number: int
    kind: Kind
    """`edits` holds what changed outside a turn."""
    at: float
    commit: str
    """Its parent is the commit that was checked out."""
    tree: str
    previous: str | None
    """The commit of the checkpoint before."""
    prompt: str | None = None
    """The start of the turn's prompt."""
    restored: int | None = None
    """For an undo, the checkpoint that it went back to."""
    operation_id: str | None = None
    turns: int = 1
    """How many turns a `turn` holds. There are several if the checkpoints between them were missed."""
    skipped: list[str] = []
    """The files that git could not read."""


CHECKPOINTS = Table("checkpoints", Checkpoint, json=["skipped"])


class Snapshot(NamedTuple):
    """A worktree's files at one moment."""

    git: Git
    """A git whose private index holds those files."""
    tree: str
    at: float
    skipped: list[str] = []
    heads: tuple[str, ...] = ("HEAD", "MERGE_HEAD")
    """The revisions that were checked out."""


def hold_lock(ctx: Context, worktree: Worktree) -> AbstractContextManager[None]:
    """Hold this from reading the last checkpoint until the next is added."""
    return ctx.locks.hold(f"{worktree.id}.checkpoints", what=worktree.name)


def list_checkpoints(ctx: Context, worktree: Worktree) -> list[Checkpoint]:
    """Return the checkpoints, oldest first, so that each is at the index of its number."""
    return CHECKPOINTS.select(ctx.store, "worktree_id = ? ORDER BY number", worktree.id)


def find_last(ctx: Context, worktree_id: str) -> Checkpoint | None:
    return CHECKPOINTS.first(ctx.store, "worktree_id = ? ORDER BY number DESC", worktree_id)


def find_checkpoint(ctx: Context, worktree: Worktree, number: int) -> Checkpoint:
    if found := CHECKPOINTS.first(ctx.store, "worktree_id = ? AND number = ?", worktree.id, number):
        return found
    message = f"{worktree.name} has no checkpoint {number}. See `rostra workspace history {worktree.name}`."
    raise NotFound("checkpoint_not_found", message)


@contextmanager
def read_files(ctx: Context, worktree: Worktree) -> Iterator[Snapshot]:
    """Take a snapshot of all but the ignored and copied files, and new ones that are very large. It is not kept yet."""
    with kept_objects.open_scratch(ctx, worktree, worktree.path) as (git, index):
        at, mirror = (
            time.time(),
            IndexMirror(git, index, worktree.copied, LARGEST_NEW_FILE, most_skipped=MOST_SKIPPED),
        )
        yield Snapshot(git.using(GIT_INDEX_FILE=index), mirror.tree(), at, mirror.skipped)


def take_checkpoint(ctx: Context, worktree: Worktree, kind: Kind, **options: Any) -> Checkpoint:
    """Keep the worktree's files, and return the checkpoint that holds them. See `keep_snapshot`."""
    with hold_lock(ctx, worktree), read_files(ctx, worktree) as files:
        return keep_snapshot(ctx, worktree, files, kind, **options)


def keep_snapshot(
    ctx: Context, worktree: Worktree, files: Snapshot, kind: Kind, *, always: bool = False, **facts: Any
) -> Checkpoint:
    """Store a snapshot as the next checkpoint: without `always`, only if it differs. `facts` are further fields."""
    last = find_last(ctx, worktree.id)
    if last and last.tree == files.tree and not always:
        checkpoint = _follow_head(ctx, worktree, files, last)
    else:
        store_checkpoint(ctx, checkpoint := replace(write_commit(ctx, worktree, files, last, kind), **facts))
    lacks = f"The last checkpoint lacks what git cannot read: {name_files(files.skipped)}." if files.skipped else None
    note_trouble(ctx, worktree, lacks)
    return checkpoint


def note_trouble(ctx: Context, worktree: Worktree, words: str | None) -> None:
    """Tell the caller and the worktree's row what is wrong with its checkpoints, or that nothing is."""
    if words:
        ctx.warnings["checkpoint_failed"] = words
    if WORKTREES.count(ctx.store, "id = ? AND checkpoint_trouble IS NOT ?", worktree.id, words):
        WORKTREES.update(ctx.store, worktree, checkpoint_trouble=words)


def _follow_head(ctx: Context, worktree: Worktree, files: Snapshot, last: Checkpoint) -> Checkpoint:
    """Give the last checkpoint the commits that were made since, so that undoing the next turn leaves them."""
    if len(set(files.git.run("rev-parse", "HEAD", f"{last.commit}^", "--").split()[:2])) == 1:
        return last
    commit = _commit_checkpoint(ctx, worktree, files, last.number, last)
    sql = 'UPDATE checkpoints SET "commit" = ? WHERE worktree_id = ? AND number = ?'
    ctx.store.change(sql, commit, last.worktree_id, last.number)
    return replace(last, commit=commit)


def _commit_checkpoint(ctx: Context, worktree: Worktree, files: Snapshot, number: int, last: Checkpoint | None) -> str:
    heads = files.git.run("rev-list", "--no-walk=unsorted", "--ignore-missing", *files.heads, "--").split()
    options = ("--no-gpg-sign", *(word for head in heads for word in ("-p", head)), "-m", f"Checkpoint {number}")
    commit = files.git.using(**IDENTITY).line("commit-tree", *options, files.tree)
    kept_objects.keep(ctx, files.git, worktree, "checkpoints", [commit], [last.commit, last.tree] if last else [])
    return commit


def write_commit(ctx: Context, worktree: Worktree, files: Snapshot, last: Checkpoint | None, kind: Kind) -> Checkpoint:
    """Keep the objects of the checkpoint after `last`, and return it. It is not stored yet."""
    number = last.number + 1 if last else 0
    return Checkpoint(
        worktree_id=worktree.id,
        number=number,
        kind=kind if last else "start",
        at=files.at,
        commit=_commit_checkpoint(ctx, worktree, files, number, last),
        tree=files.tree,
        previous=last.commit if last else None,
        skipped=list_files(files.skipped),
    )


def store_checkpoint(ctx: Context, checkpoint: Checkpoint) -> None:
    CHECKPOINTS.insert(ctx.store, checkpoint)


def locate_set_aside(ctx: Context, checkpoint: Checkpoint) -> str:
    """Return the folder for the files that an undo moved out of its way. Git must not store them: they are ignored."""
    return ctx.path("set-aside", checkpoint.worktree_id, str(checkpoint.number))


def prune(ctx: Context) -> None:
    """Forget the checkpoints of worktrees that can no longer be restored."""
    sql = """SELECT id FROM worktrees WHERE state = 'removed' AND id IN (SELECT worktree_id FROM checkpoints)
        AND id NOT IN (SELECT worktree_id FROM removed_worktrees)"""
    for (worktree_id,) in ctx.store.rows(sql):
        for folder in (kept_objects.locate(ctx, worktree_id), ctx.path("set-aside", worktree_id)):
            shutil.rmtree(folder, ignore_errors=True)
        CHECKPOINTS.delete(ctx.store, "worktree_id = ?", worktree_id)
