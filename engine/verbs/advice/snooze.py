import time
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.advice import facts, ranking
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.fleet import freshness
from rostra.engine.system.text import format_duration


class Request(Struct):
    id: Annotated[str, arg("The advice: its id, or a unique prefix.", positional=True)]
    minutes: Annotated[float, arg("Minutes to hide it for; 0 shows it again.", metavar="N", most=525_600)] = 60


class Snoozed(Result, kw_only=True):
    advice_id: str
    snoozed_until: float | None


@mutation(
    Request,
    Snoozed,
    OPERATOR,
    supervised=False,
    settle=lambda ctx, request: None,
    examples=["rostra advice snooze context-5c1f0a -x", "rostra advice snooze cleanable --minutes 1440 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Snoozed]:
    """Hide one piece of advice for a while.

    Advice of the same kind still shows if it has a new cause.
    """
    freshness.refresh(ctx)
    advice, seconds = ranking.find_advice(ctx, facts.gather_facts(ctx), request.id), request.minutes * 60
    preview = Snoozed(advice_id=advice.id, snoozed_until=time.time() + seconds if seconds else None)

    def execute() -> Snoozed:
        ranking.snooze(ctx, advice.id, preview.snoozed_until)
        if not seconds:
            return replace(preview, reason_code="advice_woken", message=f"{advice.id} shows again.")
        return replace(
            preview, reason_code="advice_snoozed", message=f"{advice.id} is quiet for {format_duration(seconds)}."
        )

    what = f"quiet “{advice.title}” for {format_duration(seconds)}" if seconds else f"show “{advice.title}” again"
    return Plan(what, preview, execute)
