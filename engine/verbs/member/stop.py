from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import members, targets
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.hosts import leases
from rostra.engine.lifecycle import stopping


class Request(Struct):
    target: Target
    timeout: Annotated[float, arg("Seconds to wait for it to end.", metavar="S")] = stopping.STOP_SECONDS
    force: Annotated[bool, arg("Kill it if it has not ended by then.")] = False


@mutation(
    Request,
    MemberResult,
    "member:stop",
    dangerous=True,
    full_disk="run_unrecorded",
    settle=lambda ctx, request: None,
    examples=["rostra member stop billing -x"],
)
def verb(ctx: Context, request: Request) -> Plan[MemberResult]:
    """Stop a member's agent.

    Its conversation and its waiting prompts are kept for `resume`.
    """
    member = targets.resolve(ctx, request.target)
    leases.warn_of_risks(ctx, [member])

    def execute() -> MemberResult:
        if member.ended and not member.asleep:
            return MemberResult(
                **about(member), reason_code="already_ended", message=f"{member.name} had already ended."
            )
        if stopping.stop(ctx, [member], request.timeout, force=request.force):
            now = members.get(ctx.store, member.id)
            message = f"{member.name} was told to end and still runs. Try again, or add --force."
            if now.place and now.state == "unknown":
                message = f"{member.name} ends once {now.place} answers, and --force gives it up now. {now.reason}"
            raise Unavailable("stop_timeout", message, **about(member))
        return MemberResult(
            **about(members.get(ctx.store, member.id)),
            reason_code="member_stopped",
            message=f"Stopped {member.name}.",
            session_mutated=True,
        )

    loses = " Its running turn would be cut." if member.state in ("busy", "waiting") else ""
    loses += " Its editor holds a draft; the screen with it is saved to a file." if member.editor == "draft" else ""
    return Plan(
        f"stop {member.name}, which is {'asleep' if member.asleep else member.state}",
        MemberResult(**about(member), message=loses.strip()),
        execute,
    )
