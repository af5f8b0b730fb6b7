import time

from rostra.engine.accounts import capacity, view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.fleet import freshness
from rostra.engine.system.text import format_duration

COLUMNS = ("backend", "label", "chosen", "capacity", "left_pct", "weekly_left_pct", "observed_at", "members")


@query(
    view.BackendFilter, view.CapacityListing, OPERATOR, columns={"accounts": COLUMNS}, examples=["rostra auth capacity"]
)
def verb(ctx: Context, request: view.BackendFilter) -> view.CapacityListing:
    """Show how much quota each account has left.

    The figures are those that the agents last reported, so this spends no quota.
    """
    freshness.refresh(ctx)
    accounts = capacity.of_all_accounts(ctx, request.coding_agent)
    resets = [
        f"{each.backend}:{each.label} is reset in {format_duration(each.limited_until - time.time())}."
        for each in accounts
        if each.limited_until
    ]
    return view.CapacityListing(freshness=view.rate_figures(accounts), accounts=accounts, message=" ".join(resets))
