"""Captures a checkout's files as a git tree, uncommitted and new ones too, without touching its index or refs."""

import math
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from rostra.engine.errors import Refused
from rostra.engine.system.git import FileChange, Git
from rostra.engine.workspace.file_lists import refuse_files

LARGEST_NEW_FILE = 20 * 1024 * 1024
"""An untracked file beyond this is named, and not read."""


@contextmanager
def scratch_git(git: Git, *others: str) -> Iterator[tuple[Git, str]]:
    """Yield a git whose new objects are thrown away afterwards, and a path for a private index. See `Git.aside`."""
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        yield git.aside(os.path.join(folder, "objects"), *others), os.path.join(folder, "index")


def commit_files(git: Git, copied: Collection[str], largest: float = math.inf) -> tuple[str, str, dict[str, int]]:
    """Return the checkout's HEAD, a commit of its files as they are now, and `IndexMirror.unread`.

    The commit lacks the `copied` files, and is HEAD if nothing is uncommitted. No ref points to a new commit.
    """
    parents = [commit for commit in map(git.resolve, ("HEAD", "MERGE_HEAD")) if commit]
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        tree = (mirror := IndexMirror(git, os.path.join(folder, "index"), copied, largest)).tree()
    unchanged = len(parents) == 1 and tree == git.resolve(parents[0], "tree")
    head = "".join(parents[:1])
    return head, head if unchanged else git.commit_tree(tree, parents, "Uncommitted work"), mirror.unread


def stage_changes(git: Git, changes: Iterable[FileChange], copied: Collection[str]) -> bool:
    """Stage as `git add --all` does, except copied files and nested repositories. Return whether any changed."""
    gone, present = [], []
    for change in changes:
        if change.new and change.path in copied:
            gone += [] if change.code == "??" else [change.path]
        elif change.code[1] == "D" and not change.unmerged:
            gone.append(change.path)
        elif change.code[1] != " " and not change.path.endswith("/") and change.path not in copied:
            present.append(change.path)
    for paths, options in ((gone, ["--force-remove"]), (present, ["--add", "--remove", "--replace"])):
        if paths:
            git.run("update-index", *options, "-z", "--stdin", stdin="".join(f"{path}\0" for path in paths))
    return bool(gone or present)


class IndexMirror:
    """Keeps a private index in step with a checkout, so that reading an unchanged one costs one `git status`."""

    def __init__(
        self, git: Git, index: str, copied: Collection[str], largest: float = math.inf, *, most_skipped: int = 0
    ) -> None:
        """New files of more than `largest` bytes are left out, and so are up to `most_skipped` that git cannot read."""
        self.skipped: list[str] = []
        self.unread: dict[str, int] = {}
        """The size of each new file that was too large."""
        self.nested: list[str] = []
        """The new folders that are repositories of their own, which no tree can hold."""
        self._most_skipped = most_skipped
        self._theirs, self._index, self._copied, self._largest = git.path("index"), index, copied, largest
        # Here git may save what it learns, since the lock that it takes is on our own index.
        self._git = git.using(GIT_INDEX_FILE=index, GIT_OPTIONAL_LOCKS="1")
        self._stamp: object = None
        self._tree: str | None = None

    def tree(self) -> str:
        """Return the id of a tree that holds the checkout's current files."""
        if (stamp := _file_stamp(self._theirs)) != self._stamp:
            self._stamp, self._tree = stamp, None
        known, self._tree = self._tree, None
        if known is None:
            self._begin()
        changes = self._git.status(inside_submodules=False)
        new = (each.path for each in changes if each.code == "??" and each.path not in self._copied)
        sizes = ((path, _file_stamp(os.path.join(self._git.folder, path))[0]) for path in new)
        self.unread = {path: size for path, size in sizes if size > self._largest}
        changes = [each for each in changes if each.path not in self.unread]
        self.nested = [each.path for each in changes if each.path.endswith("/")]
        if known and any(os.path.basename(each.path) == ".gitignore" and each.code[1] != " " for each in changes):
            # What we added earlier may be ignored now.
            return self.tree()
        staged = self._stage(changes)
        self._tree = known if known and not staged else self._git.line("write-tree")
        return self._tree

    def forget(self) -> None:
        """Start anew next time, because someone else has written the private index."""
        self._tree = None

    def _stage(self, changes: list[FileChange]) -> bool:
        try:
            return stage_changes(self._git, changes, self._copied)
        except Refused:
            if len(self.skipped) >= self._most_skipped:
                paths = {each.path: os.path.join(self._git.folder, each.path) for each in changes}
                if closed := [name for name, at in paths.items() if os.path.isfile(at) and not os.access(at, os.R_OK)]:
                    sentence = "You may not read {files}. Change that with chmod, or delete or ignore it."
                    raise refuse_files("file_unreadable", sentence, closed, "fix_worktree") from None
                raise
        if len(changes) == 1:
            self.skipped.append(changes[0].path)
            return True
        half = len(changes) // 2
        return self._stage(changes[:half]) | self._stage(changes[half:])

    def _begin(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self._index)
        # Git compares the index's time with each file's, so it must be the time of the bytes that we copy.
        with suppress(FileNotFoundError), open(self._theirs, "rb") as theirs:
            with open(self._index, "wb") as ours:
                shutil.copyfileobj(theirs, ours)
            facts = os.fstat(theirs.fileno())
            os.utime(self._index, ns=(facts.st_atime_ns, facts.st_mtime_ns))


def _file_stamp(path: str) -> tuple[int, int, int]:
    try:
        facts = os.lstat(path)
    except OSError:
        return 0, 0, 0
    return facts.st_size, facts.st_mtime_ns, facts.st_ino
