from typing import Annotated, Literal

from msgspec import Struct, field

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import prompt_queue, view
from rostra.engine.errors import Refused


class Request(Struct):
    id: view.ItemId
    finding: Annotated[Literal["delivered", "not-delivered"], arg("What you found in the pane.")] = field(name="as")


@mutation(Request, view.ItemsResult, "inbox:resolve", examples=["rostra inbox resolve in-01JC4 --as not-delivered -x"])
def verb(ctx: Context, request: Request) -> Plan[view.ItemsResult]:
    """Record whether a prompt with unknown delivery arrived, so that the member's queue moves again.

    Nothing is sent.
    """

    def unknown() -> prompt_queue.QueueItem:
        item = prompt_queue.get(ctx, request.id)
        if (shown := view.item_views(ctx, [item])[0]).stage != "unknown":
            raise Refused("not_unknown", f"There is nothing to settle about {item.id}: {shown.why}.")
        return item

    def execute() -> view.ItemsResult:
        with ctx.store.transaction():
            item = prompt_queue.finish(
                ctx, unknown(), "delivered" if request.finding == "delivered" else "not_delivered"
            )
        message = f"Settled {item.id} as {request.finding}. Nothing was sent."
        return view.ItemsResult(items=view.item_views(ctx, [item]), reason_code="delivery_resolved", message=message)

    item = unknown()
    return Plan(f"settle {item.id} as {request.finding}", view.ItemsResult(items=view.item_views(ctx, [item])), execute)
