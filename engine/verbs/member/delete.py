from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.text import count
from rostra.engine.core.verb import Plan, Target, mutation
from rostra.engine.delivery import items
from rostra.engine.fleet import ending, targets
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.work import claims


class Request(Struct):
    target: Target


@mutation(Request, MemberResult, "member:delete", dangerous=True, examples=["rostra member delete billing -x"])
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Forget a member whose process is gone. Its conversation and its worktree stay on disk."""
    member = targets.resolve(ctx, request.target)
    ending.check_gone(member)
    claims.require_none(ctx, member.id)
    waiting = sum(item.stage == "waiting" for item in items.open_items(ctx, member.id))

    def execute() -> MemberResult:
        ending.forget(ctx, member)
        return MemberResult(**about(member), reason_code="member_deleted", message=f"Forgot {member.name}.")

    also = f" and cancel its {count(waiting, 'waiting prompt')}" if waiting else ""
    return Plan(f"forget {member.name}{also}", MemberResult(**about(member)), execute)
