from typing import Annotated

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import Plan, Target, mutation
from rostra.engine.delivery import handoff, items
from rostra.engine.fleet import targets


class Request(Struct):
    target: Target
    prompt: Annotated[str, arg("The prompt.", file=True, kind="prose", most=limits.PROMPT_BYTES)]
    wait: Annotated[float, arg("Seconds to wait for proof; it is collected later too.", metavar="S")] = 5
    ttl: Annotated[float, arg("Seconds that it may wait in the queue.", metavar="S", least=1)] = items.TTL_SECONDS
    supersede: Annotated[str | None, arg("Replace a waiting prompt that has this key.", metavar="KEY")] = None


@mutation(
    Request,
    handoff.Handoff,
    "member:handoff",
    settle=handoff.settle,
    examples=[
        "rostra handoff billing --prompt-file next.md -x",
        "echo 'Run the tests.' | rostra handoff %3 --prompt-file - -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[handoff.Handoff]:
    """Hand a prompt to a member, and prove that it arrived.

    It is typed only into an idle agent with an empty editor; otherwise it waits in the member's inbox.
    Only `accepted_exact_turn` says that the model has it.
    """
    prompt = items.clean(request.prompt)
    member = targets.resolve(ctx, request.target)
    return handoff.plan(ctx, member, prompt, kind="prompt", wait=request.wait, ttl=request.ttl, key=request.supersede)
