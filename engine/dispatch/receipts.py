"""Results and failures as receipts."""

import errno
import os
from typing import Any, NamedTuple

import msgspec

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Result, Verb
from rostra.engine.errors import RostraError, Unavailable


class Outcome(NamedTuple):
    receipt: dict[str, Any]
    exit_code: int = 0


def of_result(ctx: Context, verb: Verb, result: Result) -> Outcome:
    receipt = {"schema": verb.schema, **msgspec.to_builtins(result)}
    if ctx.warnings:
        receipt["status"] = "warning"
        receipt["warnings"] = list(ctx.warnings)
        receipt["message"] = " ".join([receipt["message"], *ctx.warnings.values()]).strip()
    return Outcome(receipt)


def of_plan(ctx: Context, verb: Verb, plan: Plan[Result]) -> Outcome:
    message = f"Nothing was done. This would {plan.what}. {plan.preview.message}".strip()
    preview = msgspec.structs.replace(
        plan.preview, reason_code="dry_run", next_action="rerun_with_execute", message=message
    )
    return of_result(ctx, verb, preview)


def of_error(schema: str, error: Exception) -> Outcome:
    if isinstance(error, OSError):
        reason = "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "system_error"
        way = " From an agent's sandbox, use the `rostra` MCP tools instead." if error.errno == errno.EROFS else ""
        error = Unavailable(reason, f"{error.filename or 'The system says'}: {error.strerror or error}.{way}")
    elif not isinstance(error, RostraError):
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        error = RostraError("internal_error", f"A fault in Rostra: {type(error).__name__} at {place}: {error}")
    head = {"schema": schema, "status": "blocked", "reason_code": error.reason_code, "next_action": error.next_action}
    return Outcome(head | {"message": error.message} | msgspec.to_builtins(error.fields), error.exit_code)
