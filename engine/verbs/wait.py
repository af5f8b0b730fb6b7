import time
from typing import Annotated

from msgspec import Struct, field

from rostra.engine.backends.values import State
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Target, query
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import freshness, members, observe, targets
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import MemberResult, about


class Request(Struct):
    target: Target
    states: Annotated[list[State], arg("The state to wait for; repeat to accept several.", metavar="STATE")] = field(
        name="for"
    )
    timeout: Annotated[float | None, arg("Give up after this many seconds, with exit code 7.", metavar="S")] = None


def _between_turns(ctx: Context, member: Member) -> bool:
    """Return whether the member is idle but about to start on a queued prompt."""
    queue = prompt_queue.open_items(ctx, member.id)
    if member.asleep:
        return any(item.stage == "waiting" for item in queue)
    if not queue or member.state != "idle" or not freshness.is_fresh(ctx, member.socket):
        return False
    return queue[0].stage in ("typing", "sent") or (queue[0].stage == "waiting" and member.blocker is None)


@query(Request, MemberResult, "fleet:read", examples=["rostra wait billing --for idle --for waiting --timeout 600"])
def verb(ctx: Context, request: Request) -> MemberResult:
    """Wait until a member reaches one of the given states.

    A member that is about to start on a prompt from its inbox does not count as idle.
    """
    member = targets.resolve(ctx, request.target)
    began, wanted = time.monotonic(), " or ".join(request.states)
    while ("idle" if member.asleep else member.state) not in request.states or _between_turns(ctx, member):
        if member.ended and not member.asleep:
            raise Refused(
                "target_not_alive", f"{member.name} is {member.state}, so it will not become {wanted}.", **about(member)
            )
        if request.timeout is not None and time.monotonic() - began >= request.timeout:
            message = f"{member.name} is {member.state} after {request.timeout:g} s, not {wanted}."
            raise Unavailable("wait_timeout", message, **about(member))
        ctx.progress(f"{member.name} is {member.state}; waiting for {wanted}")
        time.sleep(0.2)
        cached = freshness.is_fresh(ctx, member.socket)
        member = members.get(ctx.store, member.id) if cached else observe.look_at_member(ctx, member.id).member
    return MemberResult(**about(member), reason_code="state_reached", message=f"{member.name} is {member.state}.")
