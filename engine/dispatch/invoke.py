"""Run a verb: parse its request, authorise, plan, execute and build the receipt. There is no other way to run one."""

import os
from collections.abc import Mapping
from typing import Any

from rostra.engine.config import load
from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration import fields
from rostra.engine.declaration.verb import OPERATOR, Verb
from rostra.engine.dispatch import catalog, guest_calls, receipts
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.store.member_row import Member


def _prepare_for_turn(ctx: Context, member: Member) -> bool:
    if member.cwd == member.project:
        return False
    from rostra.engine.workspace.checkpoint import checkpoint_timing

    return checkpoint_timing.prepare_for_turn(ctx, member)


def _run_verb(ctx: Context, verb: Verb, request: Any, execute: bool, operation_id: str | None) -> Outcome:
    if not verb.options.get("any_store"):
        ctx.require(verb.capability)
    if not verb.mutates:
        return receipts.of_result(ctx, verb, verb.function(ctx, request))

    from rostra.engine.dispatch import operations
    from rostra.engine.system.redaction import redact_all

    if operation_id is not None:
        operations.check_id(operation_id)
    if execute:
        return operations.execute_once(ctx, verb, request, operation_id)
    if operation_id is not None:
        operations.find_earlier(ctx, verb, request, operation_id)
    ctx.dry_run = True
    try:
        receipt = receipts.of_plan(ctx, verb, verb.function(ctx, request)).receipt
    finally:
        ctx.dry_run = False
    return Outcome(redact_all(receipt) | {"operation_id": operation_id})


def invoke(
    ctx: Context,
    name: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    execute: bool = False,
    operation_id: str | None = None,
    host: str | None = None,
) -> Outcome:
    """Run a verb by name and return its receipt. This never raises: a failure is a receipt too.

    `arguments` go by field name, with text in place of files.
    """
    schema = "rostra.error.v1"
    ctx.catalog, ctx.before_turn = catalog, _prepare_for_turn
    try:
        verb = catalog.load(name)
        schema = verb.schema
        request = fields.parse(verb.request, arguments or {}, ctx.cwd)
        if host is not None:
            from rostra.engine.hosts import remote, saved_hosts

            ctx.require(OPERATOR)
            there = saved_hosts.get(ctx, host)
            return remote.invoke(ctx, there, verb, arguments or {}, execute=execute, operation_id=operation_id)
        if verb.options.get("any_config"):
            ctx.config = load.valid_global_tables(os.environ)
        if ctx.token and not verb.options.get("any_store") and ctx.caller and ctx.caller.is_guest:
            return guest_calls.call_home(ctx, ctx.caller.id, verb, arguments or {}, execute, operation_id)
        ctx.warnings = {}
        if way := verb.options.get("full_disk"):
            from rostra.engine.dispatch import full_disk

            if not full_disk.make_room(ctx) and way == "run_unrecorded" and not ctx.supervisor:
                return full_disk.run_unrecorded(ctx, lambda: _run_verb(ctx, verb, request, execute, operation_id))
        outcome = _run_verb(ctx, verb, request, execute, operation_id)
        if execute and verb.mutates and verb.options.get("supervised", True):
            supervisor_control.ensure(ctx)
        return outcome
    except Exception as error:
        return receipts.of_error(schema, error)
