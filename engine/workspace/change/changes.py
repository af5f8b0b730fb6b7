"""A change as a value: its files, its base and its commits. Review, check, landing and push all speak of one."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.workspace.change import landed, snapshots
from rostra.engine.workspace.worktrees import Worktree


class Submission(NamedTuple):
    """Names work that is meant for a branch. `read_change` says what that work is at one moment."""

    project: str
    name: str
    target: str
    result: str
    """Its last commit."""
    title: str
    """The message of a merge commit."""
    worktree: Worktree | None = None
    """None for commits that have no folder here, such as fetched ones."""
    with_files: bool = False
    """Whether it means the worktree as it is, with its uncommitted files, in place of `result`."""
    assignment_id: str | None = None
    base: str | None = None
    """A commit below which nothing is its work, where no worktree's history tells that."""
    parent: Worktree | None = None
    """The worktree that it is stacked on, if it goes past that to its target. The parent's commits go along."""
    own_making: bool = False
    """Whether Rostra built it from work that was inspected, as it does a batch or a revert."""
    require_current: Callable[[], None] = lambda: None
    """Is called after the check, which may have taken minutes, and refuses if this should no longer be sent."""

    def get_worktree(self) -> Worktree:
        """Return the worktree of a submission that was read from one."""
        assert self.worktree
        return self.worktree


def submit_worktree(worktree: Worktree, result: str, *, with_files: bool = False) -> Submission:
    """Return a submission of a worktree's commit, for the worktree's own target."""
    title = f"Merge branch '{worktree.branch or worktree.name}'"
    return Submission(worktree.project, worktree.name, worktree.target or "", result, title, worktree, with_files)


class Change(NamedTuple):
    submission: Submission
    tree: str
    base: str
    commits: tuple[str, ...]
    """The commits that would leave with it, oldest first."""
    uncommitted: bool
    work: str
    """A commit that has `tree` and descends from `base`. It is `head`, unless some of the files are in no commit."""
    head: str
    tip: str
    """The target's tip when it was read. This and all that follows is no part of its id."""
    start: str
    """See `landed.OwnWork`."""
    obstacle: Refused | None
    unread: dict[str, int]
    """The size of each new file that `tree` lacks because it is very large. The inspection stops at these."""

    @property
    def home(self) -> str | None:
        """The branch that it is meant for unless another is named."""
        return self.submission.worktree.target if self.submission.worktree else self.submission.target

    @property
    def id(self) -> str:
        content = (self.home, self.base, self.tree, self.commits, self.uncommitted)
        return f"ch-{hashlib.sha256(repr(content).encode()).hexdigest()[:16]}"

    def has_id(self, change_id: str) -> bool:
        """Return whether it is that change, or has become of it by one commit of exactly its uncommitted files."""
        before_commit = self._replace(commits=self.commits[:-1], uncommitted=True)
        return change_id == self.id or (bool(self.commits) and not self.uncommitted and change_id == before_commit.id)


def read_change(git: Git, submission: Submission, tip: str | None = None) -> Change:
    """Read what a submission holds now, against its target's tip or `tip`. New objects go where `git` writes."""
    worktree, head, work, unread = submission.worktree, submission.result, submission.result, dict[str, int]()
    if worktree and submission.with_files:
        there = git.beside(worktree.path)
        head, work, unread = snapshots.commit_files(there, worktree.copied, snapshots.LARGEST_NEW_FILE)
    tip = tip or git.resolve(f"refs/heads/{submission.target}") or (worktree.base if worktree else head)
    others = [submission.base] if submission.base else []
    if parent := submission.parent:
        # The parent may have landed some of its commits, or another child may have brought those along.
        others += [*landed.list_dropped(git, parent, work), *landed.list_landed(git, parent, tip)]
    own = landed.find_own_work(git, None if parent else worktree, submission.target, tip, work, others)
    commits = git.run("rev-list", "--topo-order", "--reverse", work, f"^{own.base}", "--").split()
    return Change(
        submission=submission,
        tree=git.line("rev-parse", f"{own.work}^{{tree}}"),
        base=own.base,
        commits=tuple(commit for commit in commits if work == head or commit != work),
        uncommitted=work != head,
        work=own.work,
        head=head,
        tip=tip,
        start=own.start,
        obstacle=own.obstacle,
        unread=unread,
    )
