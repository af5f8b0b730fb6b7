"""Execute a mutation at most once per operation id, and keep its receipt."""

import hashlib
import re
import time
from typing import Any

import msgspec

from rostra.engine.context import Context
from rostra.engine.declaration.command_line import command_line
from rostra.engine.declaration.verb import Verb
from rostra.engine.dispatch import receipts
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.errors import OutcomeUnknown, Refused, RostraError, Usage, join_sentences
from rostra.engine.store import operation_log
from rostra.engine.store.operation_log import OPERATIONS, Operation
from rostra.engine.system.ids import ID_PATTERN, new_id
from rostra.engine.system.redaction import redact, redact_all

# Long enough for an integration's checks, since a second sender waits for the first one's receipt.
WAIT_SECONDS = 3600


def check_id(operation_id: str) -> None:
    if not re.fullmatch(f"op-{ID_PATTERN}", operation_id):
        message = f"An operation id is `op-` and a ULID, such as {new_id('op')}."
        raise Usage("invalid_operation_id", message)


def find_earlier(ctx: Context, verb: Verb, request: msgspec.Struct, operation_id: str) -> Operation | None:
    """Return the operation that already used this id, if any. Refuse if it had another request or caller."""
    found = OPERATIONS.first(ctx.store, "operation_id = ? AND stage != 'refused'", operation_id)
    if found and (found.fingerprint, found.caller) != (_fingerprint(verb, request), ctx.caller_id):
        message = f"{operation_id} was used for another request, or by another caller. Use a new id."
        raise Refused("operation_id_conflict", message, next_action="use_new_operation_id")
    return found


def execute_once(ctx: Context, verb: Verb, request: msgspec.Struct, operation_id: str | None) -> Outcome:
    """Execute a mutation and store its receipt, or return the stored receipt if this id is already done."""
    ctx.begin_executing()
    ctx.operation_id = operation_id = operation_id or new_id("op")
    with ctx.locks.hold(operation_id, WAIT_SECONDS, operation_id):
        operation = find_earlier(ctx, verb, request, operation_id)
        if operation and operation.stage == "done":
            return Outcome(operation.body, operation.exit_code or 0)
        unsettled, acting = operation is not None, False
        operation = operation or _begin(ctx, verb, request, operation_id)
        try:
            result = _settle_interrupted(ctx, verb, request) if unsettled else None
            unsettled = False
            if result is None:
                plan = verb.function(ctx, request)
                acting = True
                result = plan.execute()
            outcome, used = receipts.of_result(ctx, verb, result), True
        except Exception as error:
            outcome = receipts.of_error(verb.schema, error)
            used = isinstance(error, OutcomeUnknown) or (acting and not isinstance(error, RostraError))
        body = redact_all(outcome.receipt | {"operation_id": operation_id})
        if unsettled and not used:
            # The first run may have acted, so a failure to find that out must not free its id.
            return Outcome(body, outcome.exit_code)
        kept = body if used else {name: value for name, value in body.items() if name != "output"}
        try:
            operation_log.finish(ctx.store, operation, outcome.exit_code, kept, used=used)
        except RostraError as error:
            # What happened has happened: a failure to note it must not read as a failure to do it.
            body |= {"message": join_sentences(body["message"], "The receipt could not be stored.", error.message)}
        return Outcome(body, outcome.exit_code)


def _begin(ctx: Context, verb: Verb, request: msgspec.Struct, operation_id: str) -> Operation:
    operation = Operation(
        operation_id=operation_id,
        at=time.time(),
        verb=verb.name,
        caller=ctx.caller_id,
        command=redact(command_line(verb, msgspec.to_builtins(request), hide=True)),
        fingerprint=_fingerprint(verb, request),
        stage="running",
    )
    operation_log.begin(ctx.store, operation)
    return operation


def _settle_interrupted(ctx: Context, verb: Verb, request: msgspec.Struct) -> Any:
    if settle := verb.options.get("settle"):
        return settle(ctx, request)
    message = "The first run of this operation was cut off. Look at what it did, and use a new id to try again."
    raise OutcomeUnknown("operation_interrupted", message)


def _fingerprint(verb: Verb, request: msgspec.Struct) -> str:
    """Hash a request. Defaults are left out, so that a release which adds a field keeps old ids valid."""
    given = msgspec.to_builtins(request)
    chosen = {field.name: given[field.name] for field in verb.fields if given[field.name] != field.default}
    return hashlib.sha256(msgspec.json.encode([verb.name, chosen], order="sorted")).hexdigest()
