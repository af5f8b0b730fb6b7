"""Decides whether a pull request may be merged. It is ready only if the forge has said so, and nothing is red."""

from typing import Literal, NamedTuple

from rostra.engine.context import Context
from rostra.engine.forge.base import PullFacts
from rostra.engine.forge.records import PULLS, Pull

Need = Literal["halted", "red", "blocked", "behind", "ready"]


class Obstacle(NamedTuple):
    reason_code: str
    words: str
    need: Need | None
    """None if it ends by itself."""


def describe_trouble(facts: PullFacts) -> str:
    """Return what is red about a pull request, or nothing."""
    found = {
        f"Failed: {facts.name_checks('failed')}.": facts.check_state == "failed",
        "It conflicts with its base.": facts.mergeable is False,
        "Changes are requested.": facts.review_state == "changes_requested",
    }
    return " ".join(words for words, applies in found.items() if applies)


def find_obstacle(ctx: Context, pull: Pull, *, anyway: bool = False) -> Obstacle | None:
    """Return what stands against merging an open pull request. `anyway` leaves only what the forge's rules forbid."""
    assert pull.facts
    return _find_in_base(ctx, pull) or (None if anyway else _find_in_checks(pull.facts)) or _find_in_rules(pull.facts)


def find_parent(ctx: Context, pull: Pull) -> Pull | None:
    """Return the pull request from the branch that this one is based on, if Rostra made that branch."""
    where = """repository_id = ? AND json_extract(facts, '$.head_branch') = ? AND id != ? AND worktree_id IN
        (SELECT id FROM worktrees JOIN pushes ON worktree_id = id WHERE made_branch AND pushed IS NOT NULL)"""
    return PULLS.first(ctx.store, f"{where} ORDER BY number DESC", pull.repository_id, pull.base, pull.id)


def _find_in_base(ctx: Context, pull: Pull) -> Obstacle | None:
    if pull.move_to:
        return Obstacle("base_has_ended", f"It is being moved to {pull.move_to}.", None)
    if (parent := find_parent(ctx, pull)) and parent.facts and parent.state in ("merged", "closed"):
        words = f"It is based on {parent.facts.head_branch}, whose #{parent.number} is {parent.state}."
        way = f"On the forge, change its base to {parent.facts.base_branch}."
        return Obstacle("base_has_ended", f"{words} {way}", "blocked")
    return None


def _find_in_checks(facts: PullFacts) -> Obstacle | None:
    if trouble := describe_trouble(facts):
        return Obstacle("not_green", trouble, "red")
    if facts.checks_hidden:
        return Obstacle("not_green", "Its checks cannot be read, as with any fine-grained token.", "blocked")
    if facts.check_state == "pending":
        return Obstacle("not_green", f"Still running: {facts.name_checks('pending')}.", None)
    if facts.check_state == "cancelled":
        return Obstacle(
            "not_green", f"Cancelled: {facts.name_checks('cancelled')}. Run it again on the forge.", "blocked"
        )
    return None


def _find_in_rules(facts: PullFacts) -> Obstacle | None:
    if facts.queued:
        return Obstacle("merge_queued", "It is in the merge queue.", None)
    if facts.draft:
        return Obstacle("forge_refused", "It is a draft.", "blocked")
    if facts.mergeable is False:
        return Obstacle("forge_refused", "It conflicts with its base.", "red")
    if facts.merge_state == "blocked":
        return Obstacle("forge_refused", "The forge's rules, such as a review or a check, are not met yet.", "blocked")
    if facts.merge_state == "unknown" or facts.mergeable is None:
        return Obstacle("merge_state_unknown", "The forge has not said yet whether it can be merged.", None)
    if facts.merge_state == "behind" and not facts.has_queue:
        return Obstacle("behind_base", f"It must first be brought up to date with {facts.base_branch}.", "behind")
    return None
