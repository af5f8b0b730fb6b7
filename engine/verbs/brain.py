from typing import Annotated

from msgspec import Struct

from rostra.engine.advice import chart_series, facts, ranking
from rostra.engine.advice.chart_series import AccountSeries, HourCount, Point
from rostra.engine.advice.findings import Advice
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.drive import view
from rostra.engine.fleet import freshness

__all__ = ["AccountSeries", "Advice", "BrainResult", "HourCount", "Point", "verb"]


class Request(Struct):
    hours: Annotated[int, arg("Hours of history to include; 0 for none.", metavar="N", most=168)] = 12
    cached: Annotated[bool, arg("With --json: judge by what is stored, without asking tmux.")] = False


class BrainResult(Result, kw_only=True):
    freshness: freshness.Freshness
    advice: list[Advice]
    snoozed: list[Advice]
    accounts: list[AccountSeries]
    closed_per_hour: list[HourCount]
    autopilot: view.AutopilotView | None
    """None if this project's run has never been driven."""


@query(
    Request,
    BrainResult,
    OPERATOR,
    terminal=True,
    columns={"advice": ("rank", "id", "since", "title", "command")},
    examples=["rostra brain", "rostra brain --json"],
)
def verb(ctx: Context, request: Request) -> BrainResult:
    """Open the brain, which shows what needs you and what is about to go wrong.

    With --json or in a pipe, print its data once.
    """
    seen = freshness.of_stored(ctx) if request.cached else freshness.refresh(ctx)
    known, hours = facts.gather_facts(ctx), request.hours
    advice, snoozed = ranking.rank_advice(ctx, known)
    return BrainResult(
        freshness=seen,
        advice=advice,
        snoozed=snoozed,
        accounts=chart_series.account_series(ctx, known.accounts, known.now, hours) if hours else [],
        closed_per_hour=chart_series.closed_per_hour(ctx, known.run_id, known.now, hours),
        autopilot=view.describe_drive(ctx, known.drive) if known.drive else None,
        message="" if advice else "Nothing needs you.",
    )
