import time

from rostra.engine.accounts import capacity, view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.fleet import freshness
from rostra.engine.system.text import duration

COLUMNS = ("backend", "label", "chosen", "capacity", "left_pct", "weekly_left_pct", "observed_at", "members")


@query(view.Filter, view.Capacities, OPERATOR, columns={"accounts": COLUMNS}, examples=["rostra auth capacity"])
def verb(ctx: Context, request: view.Filter) -> view.Capacities:
    """Show how much each account has left, from what the agents have reported. This spends nothing."""
    seen = freshness.refresh(ctx)
    accounts = capacity.everything(ctx, request.coding_agent)
    resets = [
        f"{each.backend}:{each.label} is reset in {duration(each.limited_until - time.time())}."
        for each in accounts
        if each.limited_until
    ]
    return view.Capacities(freshness=seen, accounts=accounts, message=" ".join(resets))
