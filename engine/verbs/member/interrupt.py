from collections.abc import Sequence

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import key_presses
from rostra.engine.errors import Refused
from rostra.engine.fleet import targets
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import MemberResult, about

_NOTES = {
    "draft_in_editor": " Its editor holds text, perhaps the interrupted prompt, which holds up its queue.",
    "dialog_open": " It now shows a dialog, so the turn may not have ended.",
}


class Request(Struct):
    target: Target


@mutation(Request, MemberResult, "member:interrupt", examples=["rostra member interrupt billing -x"])
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Interrupt a member's running turn, as Esc does."""

    def choose(member: Member) -> Sequence[str]:
        if member.state != "busy":
            raise Refused("no_running_turn", f"{member.name} is {member.state}, so there is no turn to interrupt.")
        sight = key_presses.require_reachable(ctx, member).sight
        assert sight
        if keys := ctx.backend(member.backend).find_interrupt_keys(sight):
            return keys
        message = f"{member.name}'s settings bind no key that Rostra can press to interrupt; see `rostra doctor`."
        raise Refused("no_interrupt_key", message)

    member = targets.resolve(ctx, request.target)
    what = f"interrupt {member.name}'s turn"
    if member.place and not member.ended:
        return key_presses.plan_elsewhere(ctx, member, "member interrupt", request, MemberResult, what)
    member = key_presses.require_reachable(ctx, member).member
    choose(member)

    def execute() -> MemberResult:
        after, ended = key_presses.press(ctx, member, choose, lambda now: now.state == "busy")
        note = _NOTES.get(after.blocker or "", "")
        return MemberResult(
            **about(after),
            status="ok" if ended else "warning",
            reason_code="turn_interrupted" if ended else "still_busy",
            next_action="observe_target",
            message=f"Interrupted {member.name}.{note}"
            if ended
            else f"The key was pressed, but {member.name} is still busy.",
            session_mutated=True,
        )

    return Plan(what, MemberResult(**about(member)), execute)
