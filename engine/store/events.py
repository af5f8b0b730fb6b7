"""The log of what happened, in order. Record an event in the same transaction as the change that it describes."""

import time
from typing import Any

from msgspec import Struct

from rostra.engine.store.database import Store
from rostra.engine.store.table import Retention, Table
from rostra.engine.system.redaction import redact_all


class Event(Struct, kw_only=True):
    seq: int | None = None
    at: float
    kind: str
    """Such as `member.state` or `task.closed`."""
    run_id: str | None = None
    member_id: str | None = None
    task_id: str | None = None
    data: dict[str, Any] = {}


EVENTS = Table("events", Event, key="seq", json=["data"])


def record(
    store: Store,
    kind: str,
    *,
    run_id: str | None = None,
    member_id: str | None = None,
    task_id: str | None = None,
    **data: Any,
) -> None:
    """Add an event to the log.

    `data` holds ids, states and short reasons; never a prompt, a message or transcript text.
    """
    event = Event(at=time.time(), kind=kind, run_id=run_id, member_id=member_id, task_id=task_id, data=redact_all(data))
    EVENTS.insert(store, event)


def prune(store: Store, keep: Retention) -> None:
    EVENTS.prune(store, keep, "at")
