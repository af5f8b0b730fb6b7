from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query

COLUMNS = ("backend", "label", "logged_in", "capacity", "weekly_left_pct", "observed_at", "members")


@query(
    view.BackendFilter, view.AccountListing, OPERATOR, columns={"accounts": COLUMNS}, examples=["rostra auth status"]
)
def verb(ctx: Context, request: view.BackendFilter) -> view.AccountListing:
    """Show which account each backend uses for new launches."""
    return view.AccountListing(accounts=[each for each in view.list_accounts(ctx, request.coding_agent) if each.chosen])
