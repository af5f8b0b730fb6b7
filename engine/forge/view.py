"""Pull requests as listings, the dash, advice and notifications show them. This reads only the store."""

import time
from typing import Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.forge import feedback, readiness, records, tending
from rostra.engine.forge.readiness import Need
from rostra.engine.forge.records import PULLS, Pull
from rostra.engine.work.assignment import assignments
from rostra.engine.workspace import turns
from rostra.engine.workspace.landing import pushing

COLUMNS = ("number", "name", "state", "checks", "review", "mergeable", "tended", "freshness", "url")
_NAMESAKES = """SELECT 1 FROM present_worktrees WHERE name = ?1 AND id != ?2
    UNION ALL SELECT 1 FROM members WHERE name = ?1 AND id IS NOT ?3"""


class PullView(Struct, kw_only=True):
    number: int
    url: str
    title: str
    name: str
    """Its worktree's name."""
    reference: str
    """What names that worktree in a command: its name if nothing else has it, and else its id."""
    worktree_id: str
    worktree: str
    project: str
    member_id: str | None
    task_id: str | None
    state: str
    """`open`, `draft`, `merged` or `closed`."""
    queued: bool = False
    """Whether it is in the forge's merge queue."""
    head: str
    head_known: bool
    """Whether Rostra has pushed or shown that head, so that `pr merge` would merge it."""
    pushed: str | None
    """The commit that Rostra last pushed."""
    base: str
    checks: str | None
    """`passed`, `failed`, `cancelled`, `pending` or `hidden` from the token. Null if there is no check."""
    review: str | None
    """`approved` or `changes_requested`, by people with write access. Null if there is no verdict."""
    mergeable: bool | None
    """Whether it merges without conflicts. Null while that is not known."""
    conflicts: list[str]
    tended: bool
    rounds: int
    held_comments: int
    """How many comments wait for `pr forward`, because their authors have no write access."""
    needs: Need | None
    """Tending has `halted`, it is `red`, `behind` its base or `ready`, or the forge's rules leave it `blocked`."""
    why: str
    changed_at: float
    freshness: Literal["LIVE", "STALE"]
    problem: str | None
    """Why it is STALE, if the forge failed."""


def find_need(ctx: Context, pull: Pull) -> tuple[Need | None, str]:
    """Return what a pull request needs a person for, if anything, and a sentence on it."""
    facts = pull.facts
    if pull.state != "open" or facts is None:
        return None, ""
    if pull.tended and pull.halt:
        return "halted", pull.halt
    if pull.tended and _is_being_worked_on(ctx, pull):
        return None, readiness.describe_trouble(facts)
    obstacle = readiness.find_obstacle(ctx, pull)
    if obstacle and obstacle.need in ("red", None):
        return obstacle.need, obstacle.words
    # A check may not have reported yet, so without any, one more poll must have found nothing new.
    early = not facts.check_state and time.time() - pull.changed_at < ctx.config.forge.poll_seconds
    if early or is_stale(ctx, pull) or pull.head == pull.replaced_head:
        return None, ""
    if obstacle:
        return obstacle.need, obstacle.words
    if (parent := readiness.find_parent(ctx, pull)) and parent.state == "open":
        return "blocked", f"It is stacked on #{parent.number}, and moves to that one's base once it is merged."
    checks = "Its checks have passed" if facts.checks else "It has no checks"
    return "ready", f"{checks}, and {'it is approved' if facts.reviews else 'no one has approved it'}."


def is_stale(ctx: Context, pull: Pull) -> bool:
    repository = records.get_repository(ctx, pull)
    late = time.time() - repository.answered_at > 3 * ctx.config.forge.poll_seconds + 60
    return pull.state == "open" and (late or repository.problem is not None)


def _is_being_worked_on(ctx: Context, pull: Pull) -> bool:
    """Return whether tending still has something to do, or its member has not finished with the last prompt."""
    if pull.head == pull.replaced_head:
        return True
    if tending.is_driven(ctx, worktree := records.get_worktree(ctx, pull)):
        work, push = assignments.find_in_worktree(ctx, worktree.id), pushing.PUSHES.get(ctx.store, worktree.id)
        is_out = work and push and work.state == "submitted" and push.source == work.result
        return not is_out or bool(feedback.list_unsent(pull))
    member = turns.find_worker(ctx, worktree)
    unpushed = member is not None and not member.ended and member.state_since > pull.tended_at
    return unpushed or bool(feedback.list_unsent(pull)) or turns.has_work_left(ctx, member)


def build_view(ctx: Context, pull: Pull) -> PullView:
    facts, worktree, repository = pull.facts, records.get_worktree(ctx, pull), records.get_repository(ctx, pull)
    assert facts
    stale, (needs, why) = is_stale(ctx, pull), find_need(ctx, pull)
    return PullView(
        number=facts.number,
        url=facts.url,
        title=facts.title,
        name=worktree.name,
        reference=worktree.id
        if ctx.store.rows(_NAMESAKES, worktree.name, worktree.id, worktree.member_id)
        else worktree.name,
        worktree_id=worktree.id,
        worktree=worktree.path,
        project=worktree.project,
        member_id=worktree.member_id,
        task_id=worktree.task_id,
        state="draft" if facts.draft and pull.state == "open" else pull.state,
        queued=facts.queued,
        head=pull.head,
        head_known=pull.head == pull.known_head,
        pushed=push.pushed if (push := pushing.PUSHES.get(ctx.store, worktree.id)) else None,
        base=facts.base_branch,
        checks="hidden" if facts.checks_hidden and facts.check_state != "failed" else facts.check_state,
        review=facts.review_state,
        mergeable=facts.mergeable,
        conflicts=pull.conflicts,
        tended=pull.tended,
        rounds=pull.rounds,
        held_comments=len(pull.held_comments),
        needs=needs,
        why=why,
        changed_at=pull.changed_at,
        freshness="STALE" if stale else "LIVE",
        problem=repository.problem if stale else None,
    )


def list_views(ctx: Context) -> list[PullView]:
    """Return the newest pull request of each worktree that is still there, oldest first."""
    newest = """SELECT max(rowid) FROM pull_requests WHERE facts IS NOT NULL
        AND worktree_id IN (SELECT id FROM present_worktrees) GROUP BY worktree_id"""
    return [build_view(ctx, pull) for pull in PULLS.select(ctx.store, f"rowid IN ({newest}) ORDER BY rowid")]
