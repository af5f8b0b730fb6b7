from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query


@query(view.Filter, view.Listing, OPERATOR, columns={"accounts": view.COLUMNS}, examples=["rostra auth list"])
def verb(ctx: Context, request: view.Filter) -> view.Listing:
    """List the accounts: those that were saved, and each agent's default home."""
    return view.Listing(accounts=view.listing(ctx, request.coding_agent))
