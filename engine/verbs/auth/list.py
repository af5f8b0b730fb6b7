from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, query


@query(
    view.BackendFilter, view.AccountListing, OPERATOR, columns={"accounts": view.COLUMNS}, examples=["rostra auth list"]
)
def verb(ctx: Context, request: view.BackendFilter) -> view.AccountListing:
    """List the saved accounts and each agent's default account."""
    return view.AccountListing(accounts=view.list_accounts(ctx, request.coding_agent))
