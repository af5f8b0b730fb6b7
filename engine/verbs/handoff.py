from typing import Annotated

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import attachments, handoff, prompt_queue
from rostra.engine.errors import Usage
from rostra.engine.fleet import targets
from rostra.engine.lifecycle import headless, sleeping


class Request(Struct):
    target: Target
    prompt: Annotated[str, arg("The prompt.", file=True, kind="prose", most=limits.PROMPT_BYTES)]
    attach: attachments.Attach = []
    wait: Annotated[float, arg("Seconds to wait for proof of arrival; checks continue afterwards.", metavar="S")] = 5
    ttl: Annotated[float, arg("Seconds that it may wait in the queue.", metavar="S", least=1)] = (
        prompt_queue.TTL_SECONDS
    )
    supersede: Annotated[str | None, arg("Replace a waiting prompt that has this key.", metavar="KEY")] = None
    headless: Annotated[bool, arg("Run the turn without a pane, for a member that has ended.")] = False
    timeout: Annotated[float, arg("Seconds that a headless turn may take.", metavar="S", least=1)] = 1800


def _settle(ctx: Context, request: Request) -> handoff.Handoff | None:
    if not request.headless:
        return handoff.settle_interrupted(ctx, request)
    return headless.settle_interrupted(ctx)


@mutation(
    Request,
    handoff.Handoff,
    "member:handoff",
    settle=_settle,
    examples=[
        "rostra handoff billing --prompt-file next.md -x",
        "rostra handoff billing --prompt-file bug.md --attach screenshot.png -x",
        "echo 'Run the tests.' | rostra handoff %3 --prompt-file - -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[handoff.Handoff]:
    """Send a prompt to a member, and confirm that it arrived.

    It is typed only into an idle agent with an empty editor; otherwise it waits in the member's inbox. Only
    `accepted_exact_turn` means that the model has received it.
    """
    prompt = prompt_queue.normalize_prompt(request.prompt)
    member = targets.resolve_recipient(ctx, request.target)
    images = attachments.read_images(ctx, ctx.backend(member.backend), request.attach) if request.attach else []
    if request.headless:
        if images:
            raise Usage("invalid_arguments", "A headless turn takes no image. Resume the member, then hand it off.")
        return headless.plan(ctx, member, prompt, request.timeout)
    if member.asleep and not ctx.dry_run:
        member = sleeping.wake(ctx, member)
    return handoff.plan(
        ctx, member, prompt, kind="prompt", wait=request.wait, ttl=request.ttl, key=request.supersede, images=images
    )
