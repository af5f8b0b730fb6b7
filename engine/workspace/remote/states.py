"""A worktree's whole state as one commit, so that another machine can be given it.

The commit's tree has the files, uncommitted ones too. Its parents are HEAD and, during a merge, MERGE_HEAD.
"""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import ignore_rules, overwriting, worktrees
from rostra.engine.workspace.change import open_operations
from rostra.engine.workspace.change.snapshots import LARGEST_NEW_FILE, IndexMirror
from rostra.engine.workspace.worktrees import Worktree

_BOTH = "Merge the commits of both machines"


class State(NamedTuple):
    tree: str
    heads: tuple[str, ...]

    def commit(self, git: Git) -> str:
        """Return the snapshot that stands for this state. It is the same on every machine."""
        return git.commit_trial(self.tree, self.heads)


class SetAside(NamedTuple):
    """The files that no state holds, such as ignored ones, and that were moved to `folder` to make room."""

    paths: list[str]
    folder: str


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
        self.copied = set(worktree.copied)
        """The files that no state holds, though git may not ignore them."""
        self._files = IndexMirror(self.git, index, self.copied, LARGEST_NEW_FILE)
        self._ctx, self._private = ctx, self.git.using(GIT_INDEX_FILE=index)

    def read(self) -> State:
        return State(self._files.tree(), tuple(filter(None, map(self.git.resolve, ("HEAD", "MERGE_HEAD")))))

    def list_left_out(self) -> list[str]:
        """Return what the last state that was read lacks: very large new files, and repositories of their own."""
        return sorted([*self._files.unread, *self._files.nested])

    def write(self, old: State, new: State) -> SetAside:
        """Go from the state that was just read to another. Git refuses to overwrite a file that has changed since."""
        in_the_way = overwriting.find_overwritten_files(self._private, old.tree, new.tree)
        aside = SetAside(in_the_way, overwriting.locate_copies(self._ctx, new_id("mirror")))
        if new.tree != old.tree:
            self._write_files(self._spare_ignored(old, new), new.tree, aside)
        if new.heads == old.heads:
            gone = self.git.changed(old.tree, new.tree, "--diff-filter=D") if not new.heads[1:] else []
            if gone:
                self.git.run("reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul", stdin="\0".join(gone))
        else:
            # As after git's own merge, what that has brought is staged.
            self.git.run("read-tree", "--reset", new.tree if new.heads[1:] else new.heads[0])
            self.git.run("update-ref", "-m", "From the other machine", "HEAD", new.heads[0], old.heads[0])
            self.git.run("merge", "--quit")
            if new.heads[1:]:
                open_operations.mark_merge_open(self.git, new.heads[1])
            self.git.attempt("update-index", "-q", "--refresh")
        self._files.forget()
        # A file that is ignored or very large is in the state because it was added there, so it is added here too.
        if unseen := self.git.changed(new.tree, self._files.tree(), "--diff-filter=D"):
            self.git.run("update-index", "--add", "--remove", "-z", "--stdin", stdin="\0".join([*unseen, ""]))
        return aside

    def _spare_ignored(self, old: State, new: State) -> str:
        """Return the tree of `old` less the files that the other side has only begun to ignore, so that they stay."""
        ignored = ignore_rules.list_ignored_again(self._ctx, self.git, old.tree, new.tree)
        if not (spared := ignored and set(ignored).difference(self.git.list_entries(new.heads[0]))):
            return old.tree
        self._private.run("update-index", "--force-remove", "-z", "--stdin", stdin="\0".join([*spared, ""]))
        return self._private.line("write-tree")

    def _write_files(self, old: str, new: str, aside: SetAside) -> None:
        overwriting.move_files(aside.paths, self.git.folder, aside.folder)
        self._private.attempt("update-index", "-q", "--refresh")
        try:
            self._private.run("read-tree", "-m", "-u", "--no-recurse-submodules", old, new)
        except Refused:
            overwriting.move_files(aside.paths, aside.folder, self.git.folder)
            raise


def has_diverged(git: Git, base: State, ours: State, theirs: State) -> bool:
    """Return whether each side has made commits that the other lacks."""
    one, other = ours.heads[0], theirs.heads[0]
    return base.heads[0] not in (one, other) and git.merge_base(one, other) not in (one, other)


def merge(git: Git, base: State, ours: State, theirs: State) -> tuple[State, list[str]]:
    """Return a state with what each side has changed, and the files in which lines of ours gave way to theirs."""
    heads, lost = theirs.heads, list[str]()
    if has_diverged(git, base, ours, theirs):
        tree, lost = merge_trees(git, *(f"{each.heads[0]}^{{tree}}" for each in (base, ours, theirs)))
        heads = (git.commit_tree(tree, [theirs.heads[0], ours.heads[0]], _BOTH), *theirs.heads[1:])
    elif theirs.heads == base.heads or (
        ours.heads[0] not in (base.heads[0], theirs.heads[0]) and git.is_ancestor(theirs.heads[0], ours.heads[0])
    ):
        heads = ours.heads
    if base.tree in (ours.tree, theirs.tree) or ours.tree == theirs.tree:
        return State(ours.tree if theirs.tree == base.tree else theirs.tree, heads), lost
    tree, more = merge_trees(git, base.tree, ours.tree, theirs.tree)
    return State(tree, heads), sorted({*lost, *more})


def merge_trees(git: Git, *trees: str) -> tuple[str, list[str]]:
    """Merge the base, ours and theirs so that theirs wins each conflict. Return the tree and the paths that had one."""
    base = git.commit_trial(trees[0], [])
    ours, theirs = (git.commit_trial(each, [base]) for each in trees[1:])
    tree, conflicts = git.merge_trees(ours, theirs)
    if not conflicts:
        return tree, []
    sides = [git.list_entries(each, *conflicts) for each in (ours, base, theirs)]
    resolved: dict[str, tuple[str, str] | None] = {}
    for path in conflicts:
        ids = [side[path][1] for side in sides if path in side]
        resolved[path] = entry = sides[2].get(path)
        if entry and len(ids) == 3 and (merged := _merge_lines(git, ids)):
            resolved[path] = entry[0], merged
    # Where a file meets a folder, git moves one of them to `NAME~COMMIT`.
    moved = [path for path in git.changed(theirs, tree, "--diff-filter=A") if path.endswith((f"~{ours}", f"~{theirs}"))]
    return git.line("rev-parse", f"{theirs}^{{tree}}") if moved else git.edit_tree(tree, resolved), conflicts


def _merge_lines(git: Git, ids: list[str]) -> str | None:
    """Return the blob of a file's merge, given ours, the base and theirs. None if it is not text."""
    blobs = git.read_blobs(ids)
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        paths = [os.path.join(folder, str(number)) for number in range(3)]
        for path, blob in zip(paths, ids, strict=True):
            Path(path).write_bytes(blobs[blob])
        is_merged = not git.attempt("merge-file", "--quiet", "--theirs", *paths).code
        return git.line("hash-object", "-w", "--no-filters", "--", paths[0]) if is_merged else None
