from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import Usage
from rostra.engine.fleet import account_registry
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.system.text import format_count


class Request(Struct):
    label: view.Label
    coding_agent: view.AnyBackend = None


@mutation(Request, view.SavedAccount, OPERATOR, supervised=False, examples=["rostra auth forget work -x"])
def verb(ctx: Context, request: Request) -> Plan[view.SavedAccount]:
    """Remove an account's label from Rostra.

    Its home folder, its login and its members stay as they are.
    """
    if request.label == account_registry.DEFAULT:
        raise Usage("invalid_label", "The default home is always an account. See `rostra auth list`.")
    account = account_registry.get(
        ctx, account_registry.resolve_backend(ctx, request.coding_agent, request.label), request.label
    )
    chosen = account_registry.chosen_account(ctx, account.backend) == account
    then = f"New launches of {account.backend} then use its default home." if chosen else ""
    if using := MEMBERS.count(ctx.store, f"{LIVE} AND backend = ? AND account = ?", account.backend, account.label):
        then = f"{then} It is still the login of {format_count(using, 'running member')}.".strip()
    preview = view.SavedAccount(backend=account.backend, label=account.label, message=then)

    def execute() -> view.SavedAccount:
        account_registry.forget(ctx, account)
        return replace(preview, reason_code="account_forgotten", message=f"Forgot {account.label}. {then}".strip())

    return Plan(f"forget the account {account.label} of {account.backend}", preview, execute)
