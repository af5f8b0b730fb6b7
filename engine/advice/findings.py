"""The two forms of a piece of advice: the `Finding` that a rule yields, and the `Advice` that the brain shows."""

from typing import Any, Literal

from msgspec import Struct

Severity = Literal["urgent", "soon", "tidy"]
"""`urgent`: work stands still. `soon`: work will suffer. `tidy`: nothing is at stake."""


class Finding(Struct, frozen=True, kw_only=True):
    cause: str
    """Identifies the cause. It stays the same while the cause lasts, and differs for the next one."""
    title: str
    evidence: str
    since: float
    verb: str
    arguments: dict[str, Any] = {}
    """The verb's arguments by field name, as `invoke` takes them."""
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
