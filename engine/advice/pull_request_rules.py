"""Advice rules about pull requests. A rule's function name is part of its advice ids."""

from collections.abc import Iterator
from typing import Any

from rostra.engine.advice.facts import Facts
from rostra.engine.advice.findings import Finding
from rostra.engine.forge.view import PullView
from rostra.engine.system.text import format_count


def _build_finding(pull: PullView, title: str, evidence: str, verb: str = "pr show", **arguments: Any) -> Finding:
    return Finding(
        cause=f"{pull.url} {pull.head}",
        title=f"#{pull.number} of {pull.name} {title}",
        evidence=evidence,
        since=pull.changed_at,
        verb=verb,
        arguments={"target": pull.reference} | arguments,
        member_id=pull.member_id,
        task_id=pull.task_id,
    )


def pull_request_halted(facts: Facts) -> Iterator[Finding]:
    """Find the tended pull requests that cannot go on without the operator."""
    for pull in facts.pulls:
        if pull.needs == "halted":
            yield _build_finding(pull, "needs you", f"{pull.why} `rostra pr create --tend` starts its rounds anew.")


def pull_request_red(facts: Facts) -> Iterator[Finding]:
    """Find the pull requests with a failed check, a conflict or requested changes on which no one is working."""
    for pull in facts.pulls:
        if pull.needs == "red" and pull.tended:
            yield _build_finding(pull, "is still red", f"{pull.why} Nothing is left to tell its member.")
        elif pull.needs == "red":
            yield _build_finding(
                pull, "is red", f"{pull.why} Tending passes that to its member.", "pr create", tend=True
            )


def pull_request_comments(facts: Facts) -> Iterator[Finding]:
    """Find the comments that wait for the operator, because their authors have no write access."""
    for pull in facts.pulls:
        if pull.held_comments and pull.tended and pull.state in ("open", "draft"):
            title = f"has {format_count(pull.held_comments, 'comment')} from outside"
            yield _build_finding(pull, title, "Read them. `rostra pr forward` then passes them to its member.")


def pull_request_ready(facts: Facts) -> Iterator[Finding]:
    """Find the pull requests that could be merged. One with a head that the operator has not seen is shown first."""
    for pull in facts.pulls:
        if pull.needs == "ready" and pull.head_known:
            yield _build_finding(pull, "is ready to merge", pull.why, "pr merge", head=pull.head[:12], base=pull.base)
        elif pull.needs == "ready":
            yield _build_finding(pull, "is ready to merge", f"{pull.why} Someone else pushed its last commit.")
        elif pull.needs == "behind" and pull.head_known and not pull.tended:
            yield _build_finding(pull, "is behind its base", pull.why, "pr merge", head=pull.head[:12], base=pull.base)
