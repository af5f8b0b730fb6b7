from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import attachments, guard, handoff, prompt_queue, view
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.errors import Refused
from rostra.engine.fleet import targets
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import format_count


class Request(Struct):
    target: view.AnyTarget = None
    again: Annotated[str | None, arg("First queue this expired prompt anew.", metavar="ID", kind="item")] = None


@mutation(
    Request, view.ItemsResult, "inbox:deliver", columns={"items": view.COLUMNS}, examples=["rostra inbox deliver -x"]
)
def verb(ctx: Context, request: Request) -> Plan[view.ItemsResult]:
    """Try to deliver each member's next waiting prompt now.

    As always, it is typed only if that is safe. The supervisor normally does this by itself.
    """
    if request.again:
        return _plan_again(ctx, prompt_queue.get(ctx, request.again))
    queue = view.open_items_for_target(ctx, request.target)
    waiting = [item for item in queue if item.stage == "waiting"]

    def execute() -> view.ItemsResult:
        for member_id in dict.fromkeys(item.member_id for item in queue):
            guard.advance_queue(ctx, member_id, patience=handoff.PATIENCE_SECONDS)
        after = [prompt_queue.get(ctx, item.id) for item in waiting]
        typed = sum(item.delivery_state != "queued_not_sent" for item in after)
        message = f"Typed {typed} of {format_count(len(after), 'waiting prompt')}."
        return view.ItemsResult(
            items=view.item_views(ctx, after), reason_code="inbox_tried", message=message, session_mutated=typed > 0
        )

    return Plan(
        f"try to deliver {format_count(len(waiting), 'waiting prompt')}",
        view.ItemsResult(items=view.item_views(ctx, waiting)),
        execute,
    )


def _plan_again(ctx: Context, item: QueueItem) -> Plan[view.ItemsResult]:
    ctx.require("member:handoff")
    if item not in prompt_queue.list_expired(ctx):
        raise Refused("not_expired", f"{item.id} is no expired prompt, or has been sent again already.")
    member = targets.resolve_recipient(ctx, item.member_id)
    prompt_queue.check_room(ctx, member)

    def execute() -> view.ItemsResult:
        with ctx.store.transaction():
            if not (now := prompt_queue.get(ctx, item.id)).body:
                raise Refused("not_expired", f"{item.id} has been sent again already.")
            images = [attachments.read_image(path) for path in now.images]
            new = prompt_queue.enqueue(ctx, member, now.body, ttl=prompt_queue.TTL_SECONDS, images=images)
            prompt_queue.finish(ctx, now, "expired")
        guard.advance_queue(ctx, member.id, patience=handoff.PATIENCE_SECONDS)
        (shown,) = view.item_views(ctx, [prompt_queue.get(ctx, new.id)])
        message = f"Queued it again for {member.name}: {shown.why}."
        typed = shown.delivery_state != "queued_not_sent"
        return view.ItemsResult(items=[shown], reason_code="inbox_tried", message=message, session_mutated=typed)

    preview = view.ItemsResult(items=view.item_views(ctx, [item]), text=redact(item.body))
    return Plan(f"queue this prompt for {member.name} again", preview, execute)
