"""Merges a pull request, at the head and into the base that were shown, and only when the forge says that it can."""

import time
from contextlib import suppress
from typing import Literal, NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import OutcomeUnknown, Refused, RostraError, Unavailable, join_sentences
from rostra.engine.forge import moving, opening, polling, readiness, records
from rostra.engine.forge.base import BehindBase, Forge, Method, NotJudged, RateLimited
from rostra.engine.forge.records import PULLS, REPOSITORIES, Pull
from rostra.engine.work.result import task_trailer

Step = Literal["merged", "already_merged", "merge_queued", "branch_updated"]
ASK_PAUSES = (0.25, 0.5, 1, 2, 4)
"""The seconds between questions to a forge that has not worked out yet whether it can merge."""


class Order(NamedTuple):
    head: str
    base: str | None
    method: Method | None
    anyway: bool


def read_settled(ctx: Context, forge: Forge, pull: Pull) -> Pull:
    """Read a pull request and its parent, and ask again while the forge does not know. Hold its lock."""
    if (parent := readiness.find_parent(ctx, pull)) and parent.state == "open":
        with ctx.locks.hold(records.lock_name(parent.worktree_id), opening.LOCK_SECONDS, f"#{parent.number}"):
            polling.refresh_pull(ctx, forge, parent)
    for pause in (0, *ASK_PAUSES):
        time.sleep(pause)
        pull = polling.refresh_pull(ctx, forge, records.reload_pull(ctx, pull))
        obstacle = readiness.find_obstacle(ctx, pull, anyway=True) if pull.state == "open" else None
        if not (obstacle and obstacle.reason_code == "merge_state_unknown"):
            break
    return pull


def choose_step(ctx: Context, pull: Pull, order: Order) -> Step:
    """Return what a merge would do with a pull request as it was last read, or refuse."""
    assert pull.facts
    if pull.state == "merged":
        return "already_merged"
    if pull.state == "closed":
        raise Refused("pull_request_closed", f"#{pull.number} is closed. Reopen it on the forge first.")
    way = f"Look at it with `rostra pr show {records.get_worktree(ctx, pull).name}`, then merge again."
    if pull.head != order.head:
        cause = f"The head of #{pull.number} is {pull.head[:12]}, but Rostra last pushed or showed {order.head[:12]}."
        if pull.head == pull.known_head:
            cause = f"Rostra has just pushed {pull.head[:12]} to #{pull.number}, in place of {order.head[:12]}."
        raise Refused("head_changed", cause, remedy=way, next_action="inspect_pull_request", head=pull.head)
    if order.base not in (None, pull.facts.base_branch):
        cause = f"The base of #{pull.number} is {pull.facts.base_branch}, and not {order.base}."
        raise Refused("base_changed", cause, remedy=way, next_action="inspect_pull_request")
    obstacle = readiness.find_obstacle(ctx, pull, anyway=order.anyway)
    if obstacle is None or obstacle.reason_code == "merge_queued":
        return "merge_queued" if pull.facts.has_queue or pull.facts.queued else "merged"
    if obstacle.need == "behind":
        return "branch_updated"
    rules = readiness.find_obstacle(ctx, pull, anyway=True)
    code = rules.reason_code if rules and rules.reason_code == "forge_refused" else obstacle.reason_code
    way = "" if obstacle.need else "Try again in a moment."
    if code == "not_green":
        way = "--anyway merges it all the same."
    cause = join_sentences(f"#{pull.number} is not merged.", obstacle.words)
    raise Refused(code, cause, remedy=way, next_action="inspect_pull_request" if obstacle.need else "retry_later")


def merge_pull(ctx: Context, pull: Pull, order: Order) -> tuple[Pull, Step]:
    """Take the next step towards merging a pull request. Return it, and that step. It is safe to repeat."""
    lock = ctx.locks.hold(records.lock_name(pull.worktree_id), opening.LOCK_SECONDS, f"#{pull.number}")
    with polling.use_forge(ctx, repository := records.get_repository(ctx, pull)) as forge:
        with lock:
            pull, step = _take_step_when_judged(ctx, forge, pull, order)
        if step == "branch_updated":
            return pull, step
        # The others have a new base now.
        polling.make_due(ctx, repository)
        try:
            move_marked(ctx, forge, repository.id)
        except RostraError as error:
            ctx.warnings["child_not_moved"] = f"What is stacked on it will be moved later. {error.message}"
        return pull, step


def _take_step_when_judged(ctx: Context, forge: Forge, pull: Pull, order: Order) -> tuple[Pull, Step]:
    for pause in ASK_PAUSES:
        with suppress(NotJudged):
            return _take_step(ctx, forge, pull, order)
        time.sleep(pause)
    return _take_step(ctx, forge, pull, order)


def _take_step(ctx: Context, forge: Forge, pull: Pull, order: Order) -> tuple[Pull, Step]:
    step = choose_step(ctx, pull := read_settled(ctx, forge, pull), order)
    facts, repository = pull.facts, records.get_repository(ctx, pull)
    assert facts
    try:
        if step in ("merged", "merge_queued") and not facts.queued:
            pull = _send(ctx, forge, pull, order)
            step = "merged" if pull.state == "merged" else step
    except BehindBase:
        step, bases = "branch_updated", {*repository.strict_bases, facts.base_branch}
        REPOSITORIES.update(ctx.store, repository, strict_bases=sorted(bases))
        if not facts.lacked_tip:
            raise NotJudged from None
    return moving.update_pull(ctx, forge, pull) if step == "branch_updated" else pull, step


def _send(ctx: Context, forge: Forge, pull: Pull, order: Order) -> Pull:
    assert pull.facts
    worktree = records.get_worktree(ctx, pull)
    trailer = task_trailer.format_trailer(worktree.task_id) if worktree.task_id else None
    try:
        forge.merge_pull(pull.facts, order.head, order.method or ctx.config.forge.merge_method, trailer)
    except RateLimited:
        raise
    except Unavailable as error:
        raise _build_unknown(pull, worktree.name, error.message) from None
    try:
        pull = polling.refresh_pull(ctx, forge, pull)
    except Unavailable as error:
        raise _build_unknown(pull, worktree.name, error.message) from None
    if pull.state != "merged" and not (pull.facts and pull.facts.queued):
        raise _build_unknown(pull, worktree.name, f"The forge took the merge, but shows it as {pull.state}.")
    return pull


def _build_unknown(pull: Pull, name: str, why: str) -> OutcomeUnknown:
    message = f"#{pull.number} may or may not be merged. {why} See `rostra pr show {name}`."
    return OutcomeUnknown("merge_unknown", message)


def move_marked(ctx: Context, forge: Forge, repository_id: str) -> None:
    """Move each pull request whose parent has been merged or moved, and then those that are stacked on it."""
    where, tried = f"repository_id = ? AND move_to IS NOT NULL AND {records.WATCHED} ORDER BY number", set()
    while due := [each for each in PULLS.select(ctx.store, where, repository_id) if each.id not in tried]:
        tried.add((pull := due[0]).id)
        with ctx.locks.attempt(records.lock_name(pull.worktree_id), 10) as free:
            if free:
                moving.move_pull(ctx, forge, records.reload_pull(ctx, pull))
