from contextlib import suppress

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import RostraError
from rostra.engine.fleet import targets
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.lifecycle import stopping
from rostra.engine.system import checkout
from rostra.engine.system.text import format_count
from rostra.engine.work.assignment import claims
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.lifetime import handmade


class Request(Struct):
    target: Target


@mutation(Request, MemberResult, "member:delete", dangerous=True, examples=["rostra member delete billing -x"])
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Forget a member whose process has ended.

    Its conversation and its worktree stay on disk.
    """
    member = targets.resolve(ctx, request.target)
    stopping.require_ended(member)
    claims.require_no_open_assignment(ctx, member.id)
    waiting = sum(item.stage == "waiting" for item in prompt_queue.open_items(ctx, member.id))
    worktree = worktrees.find_by_path(ctx, checkout.locate(member.cwd).top or "")
    note = f"The worktree {worktree.name} stays: see `rostra workspace list`." if worktree else ""

    def execute() -> MemberResult:
        with suppress(RostraError):
            handmade.remember_worktree_of(ctx, member)
        stopping.delete_member(ctx, member)
        return MemberResult(
            **about(member), reason_code="member_deleted", message=f"Forgot {member.name}. {note}".strip()
        )

    also = f" and cancel its {format_count(waiting, 'waiting prompt')}" if waiting else ""
    return Plan(f"forget {member.name}{also}", MemberResult(**about(member), message=note), execute)
