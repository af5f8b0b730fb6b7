import re
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import handoff, prompt_queue
from rostra.engine.errors import Usage
from rostra.engine.fleet import targets

_COMMAND = re.compile(r"/\w[\w:.-]{0,63}( [^\n\t]+)?")


class Request(Struct):
    target: Target
    command: Annotated[str, arg("The command, with any arguments.", positional=True, private=True, most=4096)]
    ttl: Annotated[float, arg("Seconds that it may wait in the queue.", metavar="S", least=1)] = 3600


@mutation(
    Request,
    handoff.Handoff,
    "slash:send",
    settle=handoff.settle_interrupted,
    examples=["rostra member command billing /compact -x"],
)
def verb(ctx: Context, request: Request) -> Plan[handoff.Handoff]:
    """Send one of the agent's own slash commands, such as /compact.

    Like a prompt, it is typed only when that is safe. It is submitted only if the agent's menu offers that very name.
    """
    command = prompt_queue.normalize_prompt(request.command).strip()
    if not _COMMAND.fullmatch(command):
        message = "COMMAND must be one line that begins with a slash and a name, such as `/compact`."
        raise Usage("invalid_arguments", f"{message} `rostra handoff` sends a prompt.")
    return handoff.plan(ctx, targets.resolve(ctx, request.target), command, kind="slash", wait=0, ttl=request.ttl)
