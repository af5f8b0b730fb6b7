from typing import Annotated

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import Plan, Target, mutation
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import ending, members, targets
from rostra.engine.fleet.results import MemberResult, about


class Request(Struct):
    target: Target
    timeout: Annotated[float, arg("Seconds to wait for it to end.", metavar="S")] = ending.STOP_SECONDS
    force: Annotated[bool, arg("Kill it if it has not ended by then.")] = False


@mutation(
    Request,
    MemberResult,
    "member:stop",
    dangerous=True,
    settle=lambda ctx, request: None,
    examples=["rostra member stop billing -x"],
)
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """End a member's agent. Its conversation and its waiting prompts stay, for `resume`."""
    member = targets.resolve(ctx, request.target)

    def execute() -> MemberResult:
        if member.ended:
            return MemberResult(
                **about(member), reason_code="already_ended", message=f"{member.name} had already ended."
            )
        if ending.stop(ctx, [member], request.timeout, force=request.force):
            message = f"{member.name} was told to end and still runs. Try again, or add --force."
            raise Unavailable("stop_timeout", message, **about(member))
        return MemberResult(
            **about(members.get(ctx.store, member.id)),
            reason_code="member_stopped",
            message=f"Stopped {member.name}.",
            session_mutated=True,
        )

    loses = " Its running turn would be cut." if member.state in ("busy", "waiting") else ""
    loses += " The draft in its editor would be lost." if member.editor == "draft" else ""
    return Plan(
        f"stop {member.name}, which is {member.state}", MemberResult(**about(member), message=loses.strip()), execute
    )
