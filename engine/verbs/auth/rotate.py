from msgspec import Struct

from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.lifecycle import account_switch
from rostra.engine.work.assignment import member_work


class Request(Struct):
    coding_agent: view.AnyBackend = None
    member: account_switch.MemberToMove = None


@mutation(
    Request,
    account_switch.SwitchResult,
    OPERATOR,
    examples=["rostra auth rotate --coding-agent codex -x", "rostra auth rotate --member billing -x"],
)
def verb(ctx: Context, request: Request) -> Plan[account_switch.SwitchResult]:
    """Switch to the account that has the most quota left.

    `auth use --previous` switches back.
    """
    backend, member = account_switch.resolve_backend_and_member(ctx, request.coding_agent, request.member)
    return account_switch.plan(
        ctx,
        account_switch.healthiest_account(ctx, backend, member),
        member,
        "rotated_to_healthiest",
        member_work.lock_assignments,
    )
