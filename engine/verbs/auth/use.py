from typing import Annotated

from msgspec import Struct

from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.errors import NotFound, Usage
from rostra.engine.fleet import account_registry
from rostra.engine.lifecycle import account_switch
from rostra.engine.work.assignment import member_work


class Request(Struct):
    label: Annotated[str | None, arg("The account's label.", positional=True, kind="account")] = None
    previous: Annotated[bool, arg("Go back to the account that was chosen before.")] = False
    coding_agent: view.AnyBackend = None
    member: account_switch.MemberToMove = None


@mutation(
    Request,
    account_switch.SwitchResult,
    OPERATOR,
    examples=["rostra auth use work -x", "rostra auth use work --member billing -x", "rostra auth use --previous -x"],
)
def verb(ctx: Context, request: Request) -> Plan[account_switch.SwitchResult]:
    """Choose the account for new launches.

    Running members keep their accounts, except one that you name with --member.
    """
    if request.previous == (request.label is not None):
        raise Usage("invalid_arguments", "Give a label or --previous. See `rostra auth list`.")
    backend, member = account_switch.resolve_backend_and_member(
        ctx, request.coding_agent, request.member, request.label
    )
    account = (
        account_registry.previous_account(ctx, backend)
        if request.label is None
        else account_registry.get(ctx, backend, request.label)
    )
    if account is None:
        raise NotFound(
            "no_previous_account", f"No other account of {backend} was chosen before. See `rostra auth list`."
        )
    return account_switch.plan(ctx, account, member, "account_selected", member_work.lock_assignments)
