from msgspec import Struct

from rostra.engine.accounts import switch, view
from rostra.engine.core.context import Context
from rostra.engine.core.verb import OPERATOR, Plan, mutation


class Request(Struct):
    coding_agent: view.AnyBackend = None
    member: switch.Mover = None


@mutation(
    Request,
    switch.Switched,
    OPERATOR,
    examples=["rostra auth rotate --coding-agent codex -x", "rostra auth rotate --member billing -x"],
)
def verb(ctx: Context, request: Request) -> Plan[switch.Switched]:
    """Choose the account that has the most left. `auth use --previous` goes back."""
    backend, member = switch.subject(ctx, request.coding_agent, request.member)
    return switch.plan(ctx, switch.healthiest(ctx, backend, member), member, "rotated_to_healthiest")
