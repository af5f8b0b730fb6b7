"""The log of executed mutations, each with its receipt."""

from typing import Any, Literal

import msgspec

from rostra.engine.store.database import Store
from rostra.engine.store.table import Retention, Table


class Operation(msgspec.Struct, kw_only=True):
    seq: int | None = None
    operation_id: str
    at: float
    verb: str
    caller: str
    command: str
    fingerprint: str
    stage: Literal["running", "done", "refused"]
    """A refusal is kept for the log, but does not use up its id."""
    exit_code: int | None = None
    body: dict[str, Any] = {}


OPERATIONS = Table("receipts", Operation, key="seq", json=["body"])


def begin(store: Store, operation: Operation) -> None:
    operation.seq = OPERATIONS.insert(store, operation)


def finish(store: Store, operation: Operation, exit_code: int, body: dict[str, Any], *, used: bool) -> None:
    """Store the receipt. Unless the id was `used`, it may be given again."""
    OPERATIONS.update(store, operation, stage="done" if used else "refused", exit_code=exit_code, body=body)


def prune(store: Store, keep: Retention) -> None:
    OPERATIONS.prune(store, keep, "at")
