"""Turn results, plans and failures into receipts."""

import msgspec

from rostra.engine.context import Context, fault_log
from rostra.engine.declaration.verb import Outcome as Outcome
from rostra.engine.declaration.verb import Plan, Result, Verb
from rostra.engine.errors import RostraError, join_sentences


def of_result(ctx: Context, verb: Verb, result: Result) -> Outcome:
    receipt = {"schema": verb.schema, **msgspec.to_builtins(result)}
    if ctx.warnings:
        message = join_sentences(result.message, *ctx.warnings.values())
        receipt |= {"status": "warning", "warnings": list(ctx.warnings), "message": message}
    return Outcome(receipt)


def of_plan(ctx: Context, verb: Verb, plan: Plan[Result]) -> Outcome:
    """Return the receipt of a dry run.

    For a front end that asks first, `would` says what executing it does, and `notes` has that less its first sentence.
    """
    message = join_sentences(f"This would {plan.what}.", plan.preview.message)
    preview = msgspec.structs.replace(
        plan.preview, reason_code="dry_run", next_action="rerun_with_execute", message=message
    )
    receipt = of_result(ctx, verb, preview).receipt
    words = {"would": receipt["message"], "notes": join_sentences(plan.preview.message, *ctx.warnings.values())}
    return Outcome(receipt | {"message": f"Nothing was done. {receipt['message']}", **words})


def of_error(schema: str, error: Exception) -> Outcome:
    if not isinstance(error, RostraError):
        error = fault_log.explain(error, schema)
    return Outcome({"schema": schema} | msgspec.to_builtins(error.as_receipt()), error.exit_code)
