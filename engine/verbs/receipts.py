from typing import Annotated, Any

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.store.operation_log import OPERATIONS, Operation


class Request(Struct):
    limit: Annotated[int, arg("How many, newest first.", metavar="N", least=1, most=1000)] = 20
    operation: Annotated[str | None, arg("Only those of this operation id.", metavar="ID")] = None


class PastReceipt(Struct, kw_only=True):
    operation_id: str
    at: float
    verb: str
    caller: str
    command: str
    status: str
    """The receipt's status. Without a receipt it is `running`, or `interrupted` if its process died."""
    reason_code: str | None
    message: str
    exit_code: int | None
    delivery_state: str | None
    """The present state of its prompt. `receipt` keeps the state that was reported at the time."""
    receipt: dict[str, Any]
    prompt_stage: str | None = None
    prompt_outcome: str | None = None
    """How its prompt ended, such as `accepted`, `canceled` or `expired`."""


class Receipts(Result, kw_only=True):
    receipts: list[PastReceipt]


def _describe_operation(ctx: Context, operation: Operation) -> PastReceipt:
    body, item = operation.body, ITEMS.first(ctx.store, "operation_id = ? AND kind != 'notice'", operation.operation_id)
    return PastReceipt(
        operation_id=operation.operation_id,
        at=operation.at,
        verb=operation.verb,
        caller=operation.caller,
        command=operation.command,
        status=body.get("status") or ("running" if ctx.locks.held(operation.operation_id) else "interrupted"),
        reason_code=body.get("reason_code"),
        message=body.get("message", ""),
        exit_code=operation.exit_code,
        delivery_state=item.delivery_state if item else body.get("delivery_state"),
        receipt=body,
        prompt_stage=item.stage if item else None,
        prompt_outcome=item.outcome if item else None,
    )


@query(
    Request,
    Receipts,
    "receipts:read",
    columns={"receipts": ("at", "status", "reason_code", "delivery_state", "command")},
    examples=["rostra receipts --limit 5"],
)
def verb(ctx: Context, request: Request) -> Receipts:
    """List past receipts with their command lines, newest first. A member sees only its own."""
    where = "operation_id = coalesce(?, operation_id) AND caller = coalesce(?, caller) ORDER BY seq DESC LIMIT ?"
    found = OPERATIONS.select(ctx.store, where, request.operation, ctx.caller and ctx.caller.id, request.limit)
    return Receipts(
        receipts=[_describe_operation(ctx, each) for each in found], message="" if found else "No receipts yet."
    )
