"""A piece of advice: as a rule finds it, and as the brain shows it."""

from typing import Any, Literal

from msgspec import Struct

Severity = Literal["urgent", "soon", "tidy"]
"""Work stands still; work will suffer; nothing is at stake."""


class Finding(Struct, frozen=True, kw_only=True):
    cause: str
    """The same for as long as this cause lasts, and another for the next one."""
    title: str
    evidence: str
    since: float
    verb: str
    arguments: dict[str, Any] = {}
    """By field name, as `invoke` takes them."""
    member_id: str | None = None
    task_id: str | None = None


class Advice(Struct, kw_only=True):
    id: str
    rank: int
    """1 is the most pressing."""
    rule: str
    severity: Severity
    title: str
    evidence: str
    since: float
    age_seconds: int
    verb: str
    arguments: dict[str, Any]
    command: str
    member_id: str | None = None
    task_id: str | None = None
    snoozed_until: float | None = None
