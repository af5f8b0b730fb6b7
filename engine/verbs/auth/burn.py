from rostra.engine.accounts import burn_rate, view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.fleet import freshness
from rostra.engine.system.text import format_duration

COLUMNS = ("backend", "label", "capacity", "window_minutes", "left_pct", "pct_per_hour", "span_seconds", "age_seconds")


class BurnRates(Result, kw_only=True):
    accounts: list[burn_rate.BurnRate]


@query(view.BackendFilter, BurnRates, OPERATOR, columns={"accounts": COLUMNS}, examples=["rostra auth burn"])
def verb(ctx: Context, request: view.BackendFilter) -> BurnRates:
    """Show how fast each account is being used, and when it will be empty at that rate.

    A rate needs two reports from the last hour.
    """
    freshness.refresh(ctx)
    accounts = burn_rate.for_all_accounts(ctx, request.coding_agent)
    forecasts = [
        f"{each.backend}:{each.label} "
        + (
            "lasts until its reset."
            if each.resets_first
            else f"will run out in {format_duration(each.seconds_to_empty)}."
        )
        for each in accounts
        if each.seconds_to_empty
    ]
    return BurnRates(accounts=accounts, message=" ".join(forecasts))
