"""Advice rules about members, their prompts and their accounts. A rule's function name is part of its advice ids."""

from collections.abc import Iterator
from typing import Any

from rostra.engine.accounts import capacity
from rostra.engine.advice.facts import Facts
from rostra.engine.advice.findings import Finding
from rostra.engine.delivery.prompt_queue import HELD
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.prompt_titles import make_title
from rostra.engine.system.text import format_duration

STALL_SECONDS = 15 * 60
HELD_SECONDS, HELD_BY_TURN_SECONDS = 10 * 60, 60 * 60
CRASH_SECONDS = 86400
FULL_PCT = 85
TREND_SECONDS, TREND_PCT = 300, 10
"""A rate counts once it has been measured this long, or over this much use."""


def _member_finding(facts: Facts, member: Member, title: str, evidence: str, **more: Any) -> Finding:
    """Build a finding about a member. By default it lasts while the member's state does, and suggests `attach`."""
    usual: dict[str, Any] = {
        "cause": f"{member.id} {member.state_since}",
        "since": member.state_since,
        "verb": "attach",
        "arguments": {"target": facts.target(member)},
    }
    return Finding(title=title, evidence=evidence, member_id=member.id, task_id=member.task_id, **usual | more)


def dialog(facts: Facts) -> Iterator[Finding]:
    """Find the members that wait at a dialog."""
    for member in facts.members.values():
        if member.state == "waiting":
            why = f": {member.reason}" if member.reason else ""
            evidence = f"Its pane shows a dialog{why}. Rostra answers none by itself."
            cause = f"{member.id} {member.state_since} {member.dialog and member.dialog.id}"
            yield _member_finding(facts, member, f"{member.name} waits for your answer", evidence, cause=cause)


def crashed(facts: Facts) -> Iterator[Finding]:
    """Find the members without a task that died recently, and were not stopped."""
    for member in facts.members.values():
        died = member.ended and member.launch and not member.stopped and member.exit_code != 0
        if died and not member.task_id and facts.now - member.state_since < CRASH_SECONDS:
            kept = "Its conversation is kept." if member.session_id else "It has no conversation to go back to."
            evidence = f"It is {member.state} ({member.reason}), and no one stopped it. {kept}"
            verb = "resume" if member.session_id else "member delete"
            yield _member_finding(facts, member, f"{member.name} died", evidence, verb=verb)


def limited(facts: Facts) -> Iterator[Finding]:
    """Find the members that have reached their usage limit."""
    for member in facts.members.values():
        if member.state == "limited":
            left = (member.limited_until or 0) - facts.now
            evidence = (
                f"Its account is reset in {format_duration(left)}." if left > 0 else "No reset is known to lie ahead."
            )
            title = f"{member.name} has reached its usage limit"
            if member.launch and _has_healthier_account(facts, member.backend, member.account):
                arguments = {"member": facts.target(member)}
                yield _member_finding(facts, member, title, evidence, verb="auth rotate", arguments=arguments)
            else:
                yield _member_finding(facts, member, title, evidence)


def unknown_delivery(facts: Facts) -> Iterator[Finding]:
    """Find the prompts that may or may not have reached their member."""
    for item in facts.queued:
        if item.stage == "unknown" and (member := facts.members.get(item.member_id)):
            evidence = (
                "It is never sent again, and later prompts wait behind it. Look at the pane, then say what you found: "
                f"`rostra inbox resolve {item.id} --as delivered|not-delivered -x`."
            )
            title, verb = f"A prompt may not have reached {member.name}", "inbox triage" if member.ended else "attach"
            yield _member_finding(facts, member, title, evidence, cause=item.id, since=item.typed_at or 0, verb=verb)


def held_prompt(facts: Facts) -> Iterator[Finding]:
    """Find the prompts that have waited too long.

    Only the first of each queue is reported, and only if no other rule names what holds it.
    """
    for item in {item.member_id: item for item in reversed(facts.queued) if item.stage != "sent"}.values():
        member = facts.members.get(item.member_id)
        if member is None or item.stage != "waiting" or member.state in ("waiting", "limited"):
            continue
        patience = HELD_BY_TURN_SECONDS if member.state == "busy" else HELD_SECONDS
        if facts.now - item.created_at >= patience and not (member.ended and item.kind == "notice"):
            evidence = f"It has not been typed because {HELD[member.blocker or item.held_because or 'earlier_prompt']}."
            more: dict[str, Any] = {"cause": item.id, "since": item.created_at}
            if member.ended:
                more |= (
                    {"verb": "resume"} if member.session_id else {"verb": "inbox cancel", "arguments": {"id": item.id}}
                )
            yield _member_finding(facts, member, f"A prompt for {member.name} is held", evidence, **more)


def expired_prompt(facts: Facts) -> Iterator[Finding]:
    """Find the prompts that waited too long and were never typed."""
    for item in facts.expired:
        if member := facts.members.get(item.member_id):
            evidence = f"It was never typed, and its text is kept: {make_title(item.body)}"
            more: dict[str, Any] = {"cause": item.id, "since": item.expires_at, "arguments": {"again": item.id}}
            title = f"A prompt for {member.name} has expired"
            yield _member_finding(facts, member, title, evidence, verb="inbox deliver", **more)


def tool_refused(facts: Facts) -> Iterator[Finding]:
    """Find the members whose profile made them refuse a tool since their last prompt. They merely look idle."""
    for member in facts.members.values():
        if not member.ended and member.permissions not in (None, "own") and member.usage and member.usage.refused:
            refused = member.usage.refused
            title = f"{member.name} was not allowed to use {refused.tool}"
            evidence = f"Under {member.permissions}, it was refused without asking you. {refused.remedy}"
            yield _member_finding(facts, member, title, evidence, cause=f"{member.id} {refused.tool}", since=refused.at)


def stalled(facts: Facts) -> Iterator[Finding]:
    """Find the busy members that have shown no progress for `STALL_SECONDS`."""
    for member in facts.members.values():
        moved = max(member.state_since, member.progress_at or 0)
        if member.state == "busy" and facts.now - moved >= STALL_SECONDS:
            load = f" It uses {member.load.cpu_pct:g}% of a CPU." if member.load else ""
            silent = format_duration(facts.now - moved)
            evidence = f"It is busy, but neither its state nor its transcript has moved for {silent}."
            cause = f"{member.id} {moved}"
            yield _member_finding(
                facts, member, f"{member.name} shows no progress", evidence + load, cause=cause, since=moved
            )


def context(facts: Facts) -> Iterator[Finding]:
    """Find the members whose context window is nearly full."""
    for member in facts.members.values():
        if not member.ended and member.usage and (used := member.usage.context_pct or 0) >= FULL_PCT:
            evidence = f"{used:.0f}% is used. Compact it, or move the work to a fresh member before detail is lost."
            more = {"cause": f"{member.id} {member.session_id}", "since": member.progress_at or member.state_since}
            yield _member_finding(facts, member, f"{member.name}'s context is nearly full", evidence, **more)


def unseen(facts: Facts) -> Iterator[Finding]:
    """Find the members that finished a turn which no one has looked at.

    Workers are left out, since `submission` and `worker_idle` cover them.
    """
    going_on = {item.member_id for item in facts.queued if item.stage == "waiting"}
    for member in facts.members.values():
        if member.state == "idle" and member.unseen and not member.task_id and member.id not in going_on:
            yield _member_finding(
                facts, member, f"{member.name} has finished a turn", "No one has looked at its pane since."
            )


def running_out(facts: Facts) -> Iterator[Finding]:
    """Find the accounts that are chosen for new launches and will run out before they reset."""
    chosen = {(each.backend, each.label) for each in facts.capacities if each.chosen}
    for burn in facts.accounts:
        span, rate = burn.span_seconds or 0, burn.pct_per_hour or 0
        trend = span >= TREND_SECONDS or rate * span / 3600 >= TREND_PCT
        if (burn.backend, burn.label) in chosen and trend and burn.seconds_to_empty and burn.resets_first is False:
            yield Finding(
                cause=f"{burn.backend} {burn.label} {burn.window_minutes}",
                title=f"{burn.backend}:{burn.label} will run out in {format_duration(burn.seconds_to_empty)}",
                evidence=f"{burn.left_pct:g}% is left, and over the last {format_duration(span)} "
                f"it went at {rate:.0f}% an "
                f"hour. It is reset in {format_duration((burn.resets_at or 0) - facts.now)}.",
                since=facts.now - span,
                verb="auth rotate" if _has_healthier_account(facts, burn.backend, burn.label) else "auth burn",
                arguments={"coding_agent": burn.backend},
            )


def _has_healthier_account(facts: Facts, backend: str, label: str | None) -> bool:
    """Return whether `auth rotate` has a healthier account to switch to."""
    health = {each.label: capacity.health_key(each) for each in facts.capacities if each.backend == backend}
    return label in health and any(each > health[label] and each[0] for each in health.values())
