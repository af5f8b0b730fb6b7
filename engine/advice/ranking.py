"""Runs the advice rules, ranks what they find, and keeps track of snoozes."""

import hashlib
import time
from collections.abc import Callable, Iterator
from functools import cache

from rostra.engine.advice import fleet_rules, pull_request_rules, work_rules
from rostra.engine.advice.facts import Facts
from rostra.engine.advice.findings import Advice, Finding, Severity
from rostra.engine.context import Context
from rostra.engine.declaration.command_line import suggest_command
from rostra.engine.declaration.verb import Catalog, Verb
from rostra.engine.errors import NotFound, Refused
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls

Rule = Callable[[Facts], Iterator[Finding]]
RULES: dict[Rule, Severity] = {
    fleet_rules.dialog: "urgent",
    fleet_rules.unknown_delivery: "urgent",
    work_rules.question: "urgent",
    work_rules.held: "urgent",
    work_rules.draft: "urgent",
    work_rules.autopilot: "urgent",
    work_rules.worker_died: "urgent",
    fleet_rules.crashed: "urgent",
    fleet_rules.limited: "urgent",
    work_rules.parked: "urgent",
    work_rules.worker_idle: "urgent",
    pull_request_rules.pull_request_halted: "urgent",
    work_rules.conflict: "soon",
    pull_request_rules.pull_request_red: "soon",
    pull_request_rules.pull_request_comments: "soon",
    pull_request_rules.pull_request_ready: "soon",
    fleet_rules.running_out: "soon",
    fleet_rules.tool_refused: "soon",
    fleet_rules.stalled: "soon",
    fleet_rules.held_prompt: "soon",
    fleet_rules.expired_prompt: "soon",
    work_rules.stranded: "soon",
    work_rules.bottleneck: "soon",
    work_rules.submission: "soon",
    work_rules.night: "soon",
    fleet_rules.context: "soon",
    work_rules.ready: "soon",
    fleet_rules.unseen: "soon",
    work_rules.slow_setup: "tidy",
    work_rules.cleanable: "tidy",
}
"""Every rule with its severity, most pressing first. Within a rule, the oldest cause comes first."""


def run_rules(facts: Facts, catalog: Catalog) -> list[Advice]:
    """Return the advice of all rules, most pressing first, with `rank` not yet set."""
    load_verb = cache(catalog.load)
    return [
        _build_advice(rule, finding, facts.now, load_verb(finding.verb))
        for rule in RULES
        for finding in sorted(rule(facts), key=lambda each: (each.since, each.cause))
    ]


def _build_advice(rule: Rule, found: Finding, now: float, verb: Verb) -> Advice:
    name = rule.__name__.replace("_", "-")
    return Advice(
        id=f"{name}-{hashlib.sha256(found.cause.encode()).hexdigest()[:6]}",
        rank=0,
        rule=name,
        severity=RULES[rule],
        title=redact(escape_controls(found.title)),
        evidence=redact(escape_controls(found.evidence)),
        since=found.since,
        age_seconds=max(0, round(now - found.since)),
        verb=found.verb,
        arguments={field: value for field, value in found.arguments.items() if value is not None},
        command=suggest_command(verb, found.arguments),
        member_id=found.member_id,
        task_id=found.task_id,
    )


def rank_advice(ctx: Context, facts: Facts) -> tuple[list[Advice], list[Advice]]:
    """Return two ranked lists: the advice to show, and the advice that is snoozed."""
    quiet = {row["id"]: row["until"] for row in ctx.store.rows("SELECT * FROM snoozes WHERE until > ?", facts.now)}
    shown: list[Advice] = []
    snoozed: list[Advice] = []
    for advice in run_rules(facts, ctx.catalog):
        group = snoozed if advice.id in quiet else shown
        advice.rank, advice.snoozed_until = len(group) + 1, quiet.get(advice.id)
        group.append(advice)
    return shown, snoozed


def find_advice(ctx: Context, facts: Facts, prefix: str) -> Advice:
    """Return the one piece of advice whose id starts with `prefix`."""
    found = [advice for advice in run_rules(facts, ctx.catalog) if prefix and advice.id.startswith(prefix)]
    if len(found) > 1:
        ids = [advice.id for advice in found]
        raise Refused("ambiguous_target", f"That fits {', '.join(ids[:10])}. Give more of the id.", candidates=ids)
    if not found:
        message = f"There is no advice `{prefix[:80]}`; its cause may have gone. See `rostra brain --json`."
        raise NotFound("advice_not_found", message)
    return found[0]


def snooze(ctx: Context, advice_id: str, until: float | None) -> None:
    """Hide a piece of advice until the given time, or show it again if that is None."""
    with ctx.store.transaction():
        ctx.store.change("DELETE FROM snoozes WHERE id = ? OR until < ?", advice_id, time.time())
        if until:
            ctx.store.change("INSERT INTO snoozes VALUES (?, ?)", advice_id, until)
