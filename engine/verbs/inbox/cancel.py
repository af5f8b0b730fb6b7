from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import prompt_queue, view
from rostra.engine.errors import Refused


class Request(Struct):
    id: view.ItemId


@mutation(Request, view.ItemsResult, "inbox:cancel", examples=["rostra inbox cancel in-01JC4 -x"])
def verb(ctx: Context, request: Request) -> Plan[view.ItemsResult]:
    """Cancel a prompt that is still waiting to be typed."""

    def waiting() -> prompt_queue.QueueItem:
        item = prompt_queue.get(ctx, request.id)
        if item.stage != "waiting":
            raise Refused("not_waiting", f"{item.id} no longer waits: {view.item_views(ctx, [item])[0].why}.")
        return item

    def execute() -> view.ItemsResult:
        with ctx.store.transaction():
            item = prompt_queue.finish(ctx, waiting(), "canceled")
        return view.ItemsResult(
            items=view.item_views(ctx, [item]), reason_code="prompt_canceled", message=f"Canceled {item.id}."
        )

    shown = view.item_views(ctx, [waiting()])
    return Plan(f"cancel {shown[0].id}, which waits for {shown[0].target}", view.ItemsResult(items=shown), execute)
