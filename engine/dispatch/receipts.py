"""Turn results, plans and failures into receipts."""

import msgspec

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome as Outcome
from rostra.engine.declaration.verb import Plan, Result, Verb
from rostra.engine.errors import RostraError


def of_result(ctx: Context, verb: Verb, result: Result) -> Outcome:
    receipt = {"schema": verb.schema, **msgspec.to_builtins(result)}
    if ctx.warnings:
        receipt["status"] = "warning"
        receipt["warnings"] = list(ctx.warnings)
        receipt["message"] = " ".join([receipt["message"], *ctx.warnings.values()]).strip()
    return Outcome(receipt)


def of_plan(ctx: Context, verb: Verb, plan: Plan[Result]) -> Outcome:
    """Return the receipt of a dry run."""
    message = f"Nothing was done. This would {plan.what}. {plan.preview.message}".strip()
    preview = msgspec.structs.replace(
        plan.preview, reason_code="dry_run", next_action="rerun_with_execute", message=message
    )
    return of_result(ctx, verb, preview)


def of_error(schema: str, error: Exception) -> Outcome:
    if not isinstance(error, RostraError):
        from rostra.engine.context import fault_log

        error = fault_log.explain(error, schema)
    return Outcome({"schema": schema} | msgspec.to_builtins(error.as_receipt()), error.exit_code)
