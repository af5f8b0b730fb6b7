"""The attempts that a task has used. Each is stored under its cause, so none counts twice whoever is killed when."""

import time
from typing import Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.store.table import Retention, Table
from rostra.engine.system.ids import new_id

Kind = Literal["validate_failed", "integration_conflict", "died", "idle", "gave_up"]
EVIDENCE_CHARS = 12_000


class Setback(Struct, kw_only=True):
    cause: str
    task_id: str
    kind: Kind
    at: float
    evidence: str
    """One line, then any output."""
    operation_id: str
    """For a step that must not be taken twice."""
    counted: bool = True
    """False where it was no fault of the worker."""


SETBACKS = Table("setbacks", Setback, key="cause")


def note(ctx: Context, run_id: str, task_id: str, kind: Kind, cause: str, evidence: str, *, counted: bool) -> Setback:
    """Returns the one that was stored first for this cause."""
    with ctx.store.transaction():
        if earlier := SETBACKS.get(ctx.store, cause):
            return earlier
        new = Setback(
            cause=cause,
            task_id=task_id,
            kind=kind,
            at=time.time(),
            evidence=evidence,
            operation_id=new_id("op"),
            counted=counted,
        )
        SETBACKS.insert(ctx.store, new)
        if counted:
            number = len(used(ctx, task_id))
            events.record(ctx.store, "drive.attempt", run_id=run_id, task_id=task_id, cause=kind, attempt=number)
        return new


def used(ctx: Context, task_id: str) -> list[Setback]:
    """Since it was last parked, so that a task which a person lets go on has all its attempts again."""
    parked = "SELECT coalesce(max(at), 0) FROM events WHERE task_id = ?1 AND kind = 'task.parked'"
    return SETBACKS.select(ctx.store, f"task_id = ?1 AND counted AND at > ({parked}) ORDER BY at", task_id)


def reminders(ctx: Context, task_id: str) -> list[Setback]:
    """Those idle spells whose reminder was handed over, oldest first."""
    sent = "EXISTS (SELECT 1 FROM items WHERE items.operation_id = setbacks.operation_id)"
    return SETBACKS.select(ctx.store, f"task_id = ? AND kind = 'idle' AND {sent} ORDER BY at", task_id)


def account(spent: list[Setback]) -> str:
    """For a parked task: a first line that can stand alone, every attempt, and the last one's output."""
    lines = [f"{number}. {each.evidence.splitlines()[0]}" for number, each in enumerate(spent[-20:], 1)]
    last, _, output = spent[-1].evidence.partition("\n")
    head = (
        f"Its {len(spent)} attempts are used up. The last: {last}" if spent[1:] else f"Its attempt is used up: {last}"
    )
    return "\n".join([head, *lines, output[-EVIDENCE_CHARS:]]).rstrip()


def prune(ctx: Context, keep: Retention, finished: str) -> None:
    SETBACKS.prune(ctx.store, keep, "at", finished)
