from msgspec import Struct

from rostra.engine.accounts import view
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.lifecycle import account_switch
from rostra.engine.work import member_work


class Request(Struct):
    coding_agent: view.AnyBackend = None
    member: account_switch.Mover = None


@mutation(
    Request,
    account_switch.Switched,
    OPERATOR,
    examples=["rostra auth rotate --coding-agent codex -x", "rostra auth rotate --member billing -x"],
)
def verb(ctx: Context, request: Request) -> Plan[account_switch.Switched]:
    """Choose the account that has the most left. `auth use --previous` goes back."""
    backend, member = account_switch.subject(ctx, request.coding_agent, request.member)
    return account_switch.plan(
        ctx,
        account_switch.healthiest(ctx, backend, member),
        member,
        "rotated_to_healthiest",
        member_work.lock_assignments,
    )
