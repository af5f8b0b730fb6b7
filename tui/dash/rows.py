"""The rows of the dash: each member with its worktree, and each worktree that has no member."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from rostra.engine.verbs.dash import Activity, DashResult, MemberView, PullView, WorktreeView, urgency_key


class Row(NamedTuple):
    id: str
    name: str
    project: str
    member: MemberView | None
    worktree: WorktreeView | None
    activity: Activity | None = None
    task: str | None = None
    """The title of its task."""
    folder_gone: bool = False
    pull: PullView | None = None

    @property
    def host(self) -> str | None:
        return self.member.host if self.member else None

    @property
    def setup(self) -> str | None:
        """`running` or `failed`, while its worktree is not ready for work."""
        return self.worktree.setup if self.worktree else None

    @property
    def folder(self) -> str:
        return self.worktree.path if self.worktree else self.member.cwd if self.member else self.project

    @property
    def subject(self) -> str:
        """The name under which its comments, and what was read of its diff, are kept."""
        return (self.worktree.id or self.worktree.path) if self.worktree else self.id

    @property
    def target(self) -> str:
        """What names it to a `workspace` verb."""
        return self.member.id if self.member else self.folder


def _by_member(key: Callable[[MemberView], Any]) -> Callable[[Row], Any]:
    return lambda row: (0, key(row.member)) if row.member else (1, row.name)


SORTS: dict[str, Callable[[Row], Any]] = {
    "urgency": _by_member(urgency_key),
    "name": lambda row: (row.name.lower(), row.id),
    "latest change": _by_member(lambda member: -member.state_since),
    "context": _by_member(lambda member: -(member.context_pct or 0)),
    "cpu": _by_member(lambda member: -(member.cpu_pct or 0)),
}


def list_rows(board: DashResult) -> list[Row]:
    rows, unused = [], {each.path: each for each in board.worktrees}
    by_path = dict(unused)
    for member in board.members:
        folder = "" if member.host else member.cwd
        while folder and folder not in by_path:
            folder = folder.rpartition("/")[0]
        worktree = by_path.get(folder)
        unused.pop(worktree.path if worktree else "", None)
        told = board.activities.get(member.id), board.tasks.get(member.task_id or "")
        rows.append(
            Row(member.id, member.name, member.project, member, worktree, *told, member.id in board.folder_gone)
        )
    rows += [Row(each.path, each.name, each.project, None, each) for each in unused.values()]
    pulls = {each.worktree_id: each for each in board.pull_requests}
    return [row._replace(pull=pulls.get(row.worktree.id)) if pulls and row.worktree else row for row in rows]


def project_key(row: Row) -> tuple[str, str, str]:
    """Return the key by which rows are grouped: host, project name and project path."""
    return row.host or "", os.path.basename(row.project) or row.project, row.project


def is_cleaned_up(row: Row) -> bool:
    """Whether it has ended and its folder was removed. Such a row is listed only under a filter."""
    return row.folder_gone and row.member is not None and row.member.state == "exited"


def match_filter(row: Row, words: list[str]) -> bool:
    member, worktree = row.member, row.worktree
    parts = [row.name, *project_key(row)[:2], row.task, worktree and worktree.branch]
    parts += (member.backend, member.state, member.branch, member.account, member.role) if member else ("no agent",)
    parts.append("cleaned up" if is_cleaned_up(row) else None)
    searched = " ".join(part for part in parts if isinstance(part, str)).lower()
    return all(word in searched for word in words)
