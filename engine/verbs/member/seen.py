from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.fleet import members, targets
from rostra.engine.fleet.results import MemberResult, about


class Request(Struct):
    target: Target


@mutation(Request, MemberResult, "member:seen", examples=["rostra member seen billing -x"])
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Mark a member's finished turn as seen.

    Looking at its pane in tmux does this too.
    """
    member = targets.resolve(ctx, request.target, probe=False)

    def execute() -> MemberResult:
        members.mark_seen(ctx.store, member)
        return MemberResult(**about(member), reason_code="marked_seen", message=f"Marked {member.name} as seen.")

    return Plan(f"mark {member.name} as seen", MemberResult(**about(member)), execute)
