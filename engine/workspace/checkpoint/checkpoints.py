"""A worktree's checkpoints: commits of its files that a ref of Rostra's keeps. No index, branch or stash is touched."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store.table import Table
from rostra.engine.system.git import IDENTITY, Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change.snapshots import IndexMirror
from rostra.engine.workspace.worktrees import Worktree

LARGEST_NEW_FILE = 64 * 1024 * 1024
Kind = Literal["start", "turn", "edits", "undo"]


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


CHECKPOINTS = Table("checkpoints", Checkpoint)


class Snapshot(NamedTuple):
    """A worktree's files at one moment."""

    git: Git
    """A git whose private index holds those files."""
    tree: str
    at: float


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
def read_files(git: Git, worktree: Worktree) -> Iterator[Snapshot]:
    """Take a snapshot of all but the ignored and copied files, and new ones that are very large."""
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        index, at = os.path.join(folder, "index"), time.time()
        tree = IndexMirror(git, index, set(worktree.copied), LARGEST_NEW_FILE).tree()
        yield Snapshot(git.using(GIT_INDEX_FILE=index), tree, at)


def take_checkpoint(
    ctx: Context, worktree: Worktree, kind: Kind, prompt: str | None = None, *, always: bool = False
) -> Checkpoint:
    """Keep the worktree's files, and return the checkpoint that holds them. Without `always`, only if they changed."""
    with hold_lock(ctx, worktree), read_files(worktrees.open_git(ctx, worktree.path), worktree) as files:
        return keep_snapshot(ctx, worktree, files, kind, prompt, always=always)


def keep_snapshot(
    ctx: Context, worktree: Worktree, files: Snapshot, kind: Kind, prompt: str | None = None, *, always: bool = False
) -> Checkpoint:
    last = find_last(ctx, worktree.id)
    if last and last.tree == files.tree and not always:
        return _follow_head(ctx, files.git, last)
    checkpoint = write_commit(worktree, files, last, kind)
    checkpoint.prompt = prompt
    store_checkpoint(ctx, checkpoint)
    return checkpoint


def _follow_head(ctx: Context, git: Git, last: Checkpoint) -> Checkpoint:
    """Give the last checkpoint the commits that were made since, so that undoing the next turn leaves them."""
    if len(set(git.run("rev-parse", "HEAD", f"{last.commit}^", "--").split()[:2])) == 1:
        return last
    commit = _commit_checkpoint(git, last.worktree_id, last.number, last.tree)
    sql = 'UPDATE checkpoints SET "commit" = ? WHERE worktree_id = ? AND number = ?'
    ctx.store.change(sql, commit, last.worktree_id, last.number)
    return replace(last, commit=commit)


def _commit_checkpoint(git: Git, worktree_id: str, number: int, tree: str) -> str:
    heads = git.run("rev-list", "--no-walk=unsorted", "--ignore-missing", "HEAD", "MERGE_HEAD", "--").split()
    parents = [word for head in heads for word in ("-p", head)]
    commit = git.using(**IDENTITY).line("commit-tree", "--no-gpg-sign", *parents, "-m", f"Checkpoint {number}", tree)
    git.run("update-ref", f"refs/rostra/checkpoints/{worktree_id}/{number}", commit)
    return commit


def write_commit(worktree: Worktree, files: Snapshot, last: Checkpoint | None, kind: Kind) -> Checkpoint:
    """Write the commit and the ref of the checkpoint after `last`. If it is never stored, the next takes its ref."""
    number = last.number + 1 if last else 0
    commit = _commit_checkpoint(files.git, worktree.id, number, files.tree)
    return Checkpoint(
        worktree_id=worktree.id,
        number=number,
        kind=kind if last else "start",
        at=files.at,
        commit=commit,
        tree=files.tree,
        previous=last.commit if last else None,
    )


def store_checkpoint(ctx: Context, checkpoint: Checkpoint) -> None:
    CHECKPOINTS.insert(ctx.store, checkpoint)


def locate_set_aside(ctx: Context, checkpoint: Checkpoint) -> str:
    """Return the folder for the files that an undo moved out of its way. Git must not store them: they are ignored."""
    return ctx.path("set-aside", checkpoint.worktree_id, str(checkpoint.number))


def prune(ctx: Context) -> None:
    """Forget the checkpoints of worktrees that can no longer be restored."""
    sql = """SELECT id, project FROM worktrees WHERE state = 'removed' AND id IN (SELECT worktree_id FROM checkpoints)
        AND id NOT IN (SELECT worktree_id FROM removed_worktrees)"""
    for worktree_id, project in ctx.store.rows(sql):
        git = Git(project, ctx.env)
        listed = git.attempt("for-each-ref", "--format=delete %(refname)", f"refs/rostra/checkpoints/{worktree_id}/")
        git.attempt("update-ref", "--stdin", stdin=listed.out)
        shutil.rmtree(ctx.path("set-aside", worktree_id), ignore_errors=True)
        CHECKPOINTS.delete(ctx.store, "worktree_id = ?", worktree_id)
