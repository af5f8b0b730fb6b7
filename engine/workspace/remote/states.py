"""A worktree's whole state as one commit, so that another machine can be given it.

The commit's tree has the files, uncommitted ones too. Its parents are HEAD and, during a merge, MERGE_HEAD.
"""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.system.git import Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change.snapshots import LARGEST_NEW_FILE, IndexMirror
from rostra.engine.workspace.worktrees import Worktree


class State(NamedTuple):
    tree: str
    heads: tuple[str, ...]

    def commit(self, git: Git) -> str:
        """Return the snapshot that stands for this state. It is the same on every machine."""
        return git.commit_trial(self.tree, self.heads)


def parse(git: Git, snapshot: str) -> State:
    tree, *heads = git.line("log", "-1", "--format=%T %P", "--end-of-options", snapshot, "--").split()
    return State(tree, tuple(heads))


def pack_objects(git: Git, revisions: Iterable[str]) -> bytes:
    with tempfile.TemporaryFile() as file:
        git.write_pack(file, revisions)
        return file.read()


def add_objects(git: Git, pack: bytes, *, is_trusted: bool) -> None:
    with tempfile.TemporaryFile() as file:
        file.write(pack)
        file.seek(0)
        git.add_pack(file, is_trusted=is_trusted)


class Checkout:
    """Reads and writes the state of one worktree, through a private index in `folder`."""

    def __init__(self, ctx: Context, worktree: Worktree, folder: str) -> None:
        self.git, index = worktrees.open_git(ctx, worktree.path), os.path.join(folder, "index")
        self._files = IndexMirror(self.git, index, worktree.copied, LARGEST_NEW_FILE)
        self._private = self.git.using(GIT_INDEX_FILE=index)

    def read(self, like: str | None = None) -> State:
        """Return the present state. A file of the tree `like` stays in it even if only this machine ignores it."""
        tree = self._files.tree()
        lacking = [each for each in self.git.compare(like, tree) if not int(each.new_mode)] if like else []
        paths = {each: os.path.join(self.git.folder, each.path) for each in lacking}
        ignored = {each.path: (each.old_mode, each.old_id) for each, path in paths.items() if os.path.isfile(path)}
        heads = tuple(filter(None, map(self.git.resolve, ("HEAD", "MERGE_HEAD"))))
        return State(self.git.edit_tree(tree, ignored), heads)

    def write(self, old: State, new: State) -> None:
        """Go from the state that was just read to another. Git refuses to overwrite a file that has changed since."""
        if new.tree != old.tree:
            self._private.run("read-tree", "--reset", old.tree)
            self._private.attempt("update-index", "-q", "--refresh")
            self._private.run("read-tree", "-m", "-u", "--no-recurse-submodules", old.tree, new.tree)
            self._files.forget()
        if new.heads != old.heads:
            # As after git's own merge, what that has brought is staged.
            self.git.run("read-tree", "--reset", new.tree if new.heads[1:] else new.heads[0])
            self.git.run("update-ref", "-m", "From the other machine", "HEAD", new.heads[0], old.heads[0])
            self.git.run("merge", "--quit")
            if new.heads[1:]:
                Path(self.git.path("MERGE_HEAD")).write_text(f"{new.heads[1]}\n")
                Path(self.git.path("MERGE_MSG")).write_text(f"Merge commit '{new.heads[1][:12]}'\n")
            self.git.attempt("update-index", "-q", "--refresh")


def merge(git: Git, base: State, ours: State, theirs: State) -> State:
    """Return a state with what each side has changed. Where both have changed the same, theirs wins."""
    heads = ours.heads if theirs.heads == base.heads else theirs.heads
    if base.tree in (ours.tree, theirs.tree) or ours.tree == theirs.tree:
        return State(ours.tree if theirs.tree == base.tree else theirs.tree, heads)
    start = git.commit_trial(base.tree, [])
    tree, conflicts = git.merge_trees(*(git.commit_trial(each.tree, [start]) for each in (ours, theirs)))
    entries = git.list_entries(theirs.tree, *conflicts) if conflicts else {}
    if any(path not in entries for path in conflicts):
        # More than lines conflict, so git may have left files of its own.
        return State(theirs.tree, heads)
    return State(git.edit_tree(tree, entries), heads)
