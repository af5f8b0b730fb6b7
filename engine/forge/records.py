"""Repositories, pull requests and links to issues, as they are stored."""

import time
from typing import Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.forge.base import Address, Comment, PullFacts
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import renames
from rostra.engine.workspace.worktrees import ALL_WORKTREES, Worktree

HaltCode = Literal["rounds_used", "member_gone", "push_failed", "not_prompted"]


class Repository(Struct, kw_only=True):
    """A project's repository on a forge, and how polling it has gone."""

    id: str
    project: str
    address: Address
    forge_id: str | None = None
    """The forge's own id for it, which stays when it is renamed."""
    strict_bases: list[str] = []
    """The branches for which a refusal has shown that the forge merges only what is up to date."""
    login: str | None = None
    """The login that Rostra last acted as."""
    polls: int = 0
    answered_at: float = 0
    due_at: float = 0
    failures: int = 0
    """How many attempts in a row have failed."""
    limited_until: float = 0
    problem: str | None = None


class Pull(Struct, kw_only=True):
    """A worktree's pull request."""

    id: str
    repository_id: str
    worktree_id: str
    number: int | None = None
    state: Literal["opening", "open", "merged", "closed"] = "opening"
    """`opening` is the intent: the forge may or may not have it."""
    head: str
    known_head: str
    """The head that Rostra last pushed or showed, which is the only one that it merges."""
    replaced_head: str | None = None
    """The head before Rostra's last push, until the forge has stopped showing it."""
    facts: PullFacts | None = None
    move_to: str | None = None
    """The branch on which it has yet to be rebuilt, because its parent was merged there or was itself rebuilt."""
    conflicts: list[str] = []
    """The files in which it conflicts with its base."""
    changed_at: float
    tended: bool = False
    tended_at: float = 0
    """When tending last found its member at rest with nothing to push."""
    rounds: int = 0
    """How many prompts tending has sent since it was turned on."""
    sent: list[str] = []
    """The keys of the feedback that its member has been given."""
    dismissed: list[str] = []
    """The comments that the operator has dropped."""
    halt_code: HaltCode | None = None
    halt: str | None = None
    """Why tending needs the operator."""

    @property
    def base(self) -> str | None:
        return self.facts.base_branch if self.facts else None

    @property
    def held_comments(self) -> list[Comment]:
        """The comments of people without write access that have not been passed on."""
        comments = self.facts.comments if self.facts else []
        return [each for each in comments if each.standing == "outsider" and each.id not in self.sent + self.dismissed]


class IssueLink(Struct):
    subject_id: str
    """A worktree or a task."""
    repository: str
    number: int


REPOSITORIES = Table("forge_repositories", Repository, json=["address", "strict_bases"])
PULLS = Table("pull_requests", Pull, json=["facts", "conflicts", "sent", "dismissed"])
ISSUE_LINKS = Table("issue_links", IssueLink, key="subject_id")
WATCHED = "state IN ('opening', 'open') AND worktree_id IN (SELECT id FROM present_worktrees)"
"""SQL for the pull requests that are polled."""


def lock_name(worktree_id: str) -> str:
    """Return the lock under which a worktree's pull request is opened, read, tended or merged."""
    return f"pull-{worktree_id}"


def find_repository(ctx: Context, project: str, address: Address) -> Repository | None:
    return next(
        (each for each in REPOSITORIES.select(ctx.store, "project = ?", project) if each.address == address), None
    )


def store_repository(ctx: Context, project: str, address: Address, forge_id: str) -> Repository:
    """Return the stored repository with this address or id. One that was renamed gets its new address."""
    with ctx.store.transaction():
        same = "project = ? AND forge_id = ? AND json_extract(address, '$.host') = ?"
        known = find_repository(ctx, project, address) or REPOSITORIES.first(
            ctx.store, same, project, forge_id, address.host
        )
        if known:
            ctx.store.change(
                "UPDATE issue_links SET repository = ? WHERE repository = ?", str(address), str(known.address)
            )
            return REPOSITORIES.update(ctx.store, known, address=address, forge_id=forge_id)
        new = Repository(id=new_id("rp"), project=project, address=address, forge_id=forge_id)
        REPOSITORIES.insert(ctx.store, new)
        return new


def list_based_on(ctx: Context, parent: Pull) -> list[Pull]:
    """Return the open pull requests whose base is this one's branch, or whose worktree is stacked on its worktree."""
    where = f"""repository_id = ? AND id != ? AND {WATCHED} AND (json_extract(facts, '$.base_branch') = ?
        OR worktree_id IN (SELECT id FROM worktrees WHERE target = ?))"""
    worktree = get_worktree(ctx, parent)
    # A fork's branch may have the name of one here, and a branch that Rostra did not make may live on.
    pushed = ctx.store.rows("SELECT 1 FROM pushes WHERE worktree_id = ? AND pushed IS NOT NULL", worktree.id)
    if not (parent.facts and worktree.made_branch and pushed):
        return []
    return PULLS.select(ctx.store, where, parent.repository_id, parent.id, parent.facts.head_branch, worktree.branch)


def draft_pull(repository: Repository, worktree: Worktree, commit: str, **more: Any) -> Pull:
    ids: dict[str, Any] = {"id": new_id("pr"), "repository_id": repository.id, "worktree_id": worktree.id}
    return Pull(head=commit, known_head=commit, changed_at=time.time(), **ids | more)


def get_repository(ctx: Context, pull: Pull) -> Repository:
    repository = REPOSITORIES.get(ctx.store, pull.repository_id)
    assert repository
    return repository


def get_worktree(ctx: Context, pull: Pull) -> Worktree:
    worktree = ALL_WORKTREES.get(ctx.store, pull.worktree_id)
    assert worktree
    return renames.follow_rename(ctx, worktree)


def reload_pull(ctx: Context, pull: Pull) -> Pull:
    return PULLS.get(ctx.store, pull.id) or pull


def find_latest(ctx: Context, worktree_id: str | None) -> Pull | None:
    """Return a worktree's newest pull request."""
    return PULLS.first(ctx.store, "worktree_id = ? AND number IS NOT NULL ORDER BY rowid DESC", worktree_id)


def require_latest(ctx: Context, worktree: Worktree) -> Pull:
    if pull := find_latest(ctx, worktree.id):
        return pull
    way = f"`rostra pr create {worktree.name} -x` opens one, or finds the one that is open."
    raise NotFound("no_pull_request", f"Rostra knows of no pull request for {worktree.name}. {way}")


def mark_to_move(ctx: Context, pulls: list[Pull], base: str) -> None:
    for each in pulls:
        PULLS.update(ctx.store, each, move_to=base)


def record_event(ctx: Context, pull: Pull, kind: str, **data: Any) -> None:
    worktree = get_worktree(ctx, pull)
    ids = {"run_id": worktree.run_id, "member_id": worktree.member_id, "task_id": worktree.task_id}
    events.record(ctx.store, f"pr.{kind}", **ids, number=pull.number, **data)


def note_shown(ctx: Context, pull: Pull) -> None:
    """Record that someone who may merge has been shown this head."""
    PULLS.update(ctx.store, pull, known_head=pull.head)


def dismiss_comments(ctx: Context, pull: Pull, ids: list[str]) -> None:
    PULLS.update(ctx.store, pull, dismissed=[*pull.dismissed, *ids])


def set_halt(ctx: Context, pull: Pull, code: HaltCode | None, words: str | None = None) -> Pull:
    """Store why tending needs the operator, or that it no longer does."""
    if (pull.halt_code, pull.halt) == (code, words):
        return pull
    with ctx.store.transaction():
        if code and code != pull.halt_code:
            record_event(ctx, pull, "halted", reason_code=code)
        return PULLS.update(ctx.store, pull, halt_code=code, halt=words, changed_at=time.time())


def link_issue(ctx: Context, subject_id: str, address: Address, number: int) -> None:
    ISSUE_LINKS.insert(ctx.store, IssueLink(subject_id, str(address), number))


def find_issue(ctx: Context, worktree: Worktree, address: Address) -> int | None:
    """Return the issue of this repository that a worktree, or its task, was made for."""
    where = "subject_id IN (?, ?) AND repository = ?"
    link = ISSUE_LINKS.first(ctx.store, where, worktree.id, worktree.task_id, str(address))
    return link.number if link else None
