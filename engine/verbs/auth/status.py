from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query

COLUMNS = ("backend", "label", "logged_in", "capacity", "weekly_left_pct", "observed_at", "members")


@query(view.Filter, view.Listing, OPERATOR, columns={"accounts": COLUMNS}, examples=["rostra auth status"])
def verb(ctx: Context, request: view.Filter) -> view.Listing:
    """Show the account that new launches of each backend get."""
    return view.Listing(accounts=[each for each in view.listing(ctx, request.coding_agent) if each.chosen])
