from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import handoff, prompt_queue
from rostra.engine.errors import Usage
from rostra.engine.fleet import targets


class Request(Struct):
    target: Target
    command: Annotated[str, arg("One line for the agent's shell.", positional=True, private=True, most=4096)]
    ttl: Annotated[float, arg("Seconds that it may wait in the queue.", metavar="S", least=1)] = 600


@mutation(
    Request,
    handoff.Handoff,
    "shell:exec",
    dangerous=True,
    settle=handoff.settle_interrupted,
    examples=["rostra member exec billing 'git status' -x"],
)
def verb(ctx: Context, request: Request) -> Plan[handoff.Handoff]:
    """Run a command in a member's shell mode.

    Like a prompt, it is typed only when that is safe. It skips the member's own permission rules.
    """
    command = prompt_queue.normalize_prompt(request.command).strip()
    if "\n" in command:
        raise Usage("invalid_arguments", "COMMAND must be one line. Join commands with `&&`, or run a script.")
    member = targets.resolve(ctx, request.target)
    ctx.backend(member.backend).shell_input(command)
    return handoff.plan(ctx, member, command, kind="command", wait=0, ttl=request.ttl)
