"""Records a task's failed attempts. Each is stored under its cause, so that none counts twice after a kill."""

import re
import time
from typing import Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.store.table import Retention, Table
from rostra.engine.system.ids import new_id

Kind = Literal[
    "validate_failed",
    "integration_conflict",
    "foreign_commits",
    "died",
    "idle",
    "gave_up",
    "rejected",
    "no_change",
    "no_verdict",
    "handed_over",
    "cut_off",
    "parked",
]
"""The last five never use an attempt. They record what the autopilot did, so that it does not do it twice."""
EVIDENCE_CHARS = 12_000
_FAILURES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^ *(FAILED [^(]|FAIL\b:? +\S|--- FAIL|not ok |ERROR[: ]+\S).*",
        r"^test \S+ \.\.\. FAILED",
        r"^(\S+:\d+:\d+:|[A-Z]+\d{3,}) .*",
    )
]
"""How pytest, unittest, Jest, Vitest, Go, TAP and Cargo name a test that fails, and how linters name a fault."""


class FailedAttempt(Struct, kw_only=True):
    cause: str
    task_id: str
    kind: Kind
    at: float
    evidence: str
    """One line that says what happened, followed by any output."""
    operation_id: str
    """The operation id for the step that follows, where that step must not be taken twice."""
    counted: bool = True
    """Whether it uses up an attempt; False if the worker was not at fault."""
    target_commit: str | None = None
    """For a result that did not land, the target's tip that its worker was told to work with."""


FAILED_ATTEMPTS = Table("failed_attempts", FailedAttempt, key="cause")


def record_attempt(
    ctx: Context,
    run_id: str,
    task_id: str,
    kind: Kind,
    cause: str,
    evidence: str,
    *,
    counted: bool,
    target_commit: str | None = None,
) -> FailedAttempt:
    """Store a failed attempt and return it. If this cause is already stored, return the earlier record."""
    with ctx.store.transaction():
        if earlier := FAILED_ATTEMPTS.get(ctx.store, cause):
            return earlier
        new = FailedAttempt(
            cause=cause,
            task_id=task_id,
            kind=kind,
            at=time.time(),
            evidence=evidence,
            operation_id=new_id("op"),
            counted=counted,
            target_commit=target_commit,
        )
        FAILED_ATTEMPTS.insert(ctx.store, new)
        if counted:
            number = len(list_counted(ctx, task_id))
            events.record(ctx.store, "drive.attempt", run_id=run_id, task_id=task_id, cause=kind, attempt=number)
        return new


def list_counted(ctx: Context, task_id: str) -> list[FailedAttempt]:
    """Return the attempts that the task has used since it was last parked or reverted, which give them all back."""
    kinds = "kind IN ('task.parked', 'task.reverted')"
    reset = f"SELECT coalesce(max(at), 0) FROM events INDEXED BY events_by_task WHERE task_id = ?1 AND {kinds}"
    return FAILED_ATTEMPTS.select(ctx.store, f"task_id = ?1 AND counted AND at > ({reset}) ORDER BY at", task_id)


def find_latest(ctx: Context, task_id: str, kind: Kind, since: float = 0) -> FailedAttempt | None:
    return FAILED_ATTEMPTS.first(
        ctx.store, "task_id = ? AND kind = ? AND at > ? ORDER BY at DESC", task_id, kind, since
    )


def count_parked_in_a_row(ctx: Context, run_id: str, since: float) -> int:
    """Count the tasks that the autopilot has parked since a task was last closed, and that are still parked."""
    closed = "SELECT coalesce(max(closed_at), 0) FROM tasks WHERE run_id = ?1 AND state = 'closed'"
    sql = f"""SELECT count(DISTINCT t.id) FROM tasks t
        JOIN failed_attempts s ON s.task_id = t.id AND s.evidence = t.evidence
        WHERE t.run_id = ?1 AND t.parked AND s.kind = 'parked' AND s.at > max(?2, ({closed}))"""
    return int(ctx.store.value(sql, run_id, since))


def list_reminders(ctx: Context, task_id: str, kind: Kind = "idle") -> list[FailedAttempt]:
    """Return the task's idle periods for which a reminder was queued, oldest first."""
    sent = "EXISTS (SELECT 1 FROM items WHERE items.operation_id = failed_attempts.operation_id)"
    return FAILED_ATTEMPTS.select(ctx.store, f"task_id = ? AND kind = ? AND {sent} ORDER BY at", task_id, kind)


def _shorten(line: str) -> str:
    return f"{line[:200]}…" if line[200:] else line


def quote_last_line(output: str) -> str:
    """Return a sentence with the end of a command's output, led by a space; empty if there was none."""
    return f" Its last line: {_shorten(output.strip().splitlines()[-1])}" if output.strip() else ""


def quote_failure(output: str) -> str:
    """Return a sentence with the line of a check's output that names what failed, or else with its last line."""
    named = next(filter(None, (pattern.search(output) for pattern in _FAILURES)), None)
    return f" It says: {_shorten(named[0].strip())}" if named else quote_last_line(output)


def format_attempts(spent: list[FailedAttempt], cause: str = "") -> str:
    """Write the evidence for parking a task: a summary line, the attempts, and the last one's output.

    `cause` is what is wrong with the work, where the last attempt does not tell. Output may follow its first line.
    """
    lines = [f"{number}. {each.evidence.splitlines()[0]}" for number, each in enumerate(spent[-20:], 1)]
    last, _, output = spent[-1].evidence.partition("\n")
    if spent[-1].kind == "validate_failed":
        last += quote_failure(output)
    head = (
        f"Its {len(spent)} attempts are used up. The last: {last}" if spent[1:] else f"Its attempt is used up: {last}"
    )
    first, _, more = cause.partition("\n")
    return "\n".join([f"{first} {head}".strip(), *lines, (more or output)[-EVIDENCE_CHARS:]]).rstrip()


def prune(ctx: Context, keep: Retention, finished: str) -> None:
    FAILED_ATTEMPTS.prune(ctx.store, keep, "at", finished)
