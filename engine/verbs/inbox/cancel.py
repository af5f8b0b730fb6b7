from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import prompt_queue, view
from rostra.engine.errors import Refused


class Request(Struct):
    id: view.ItemId


@mutation(Request, view.Items, "inbox:cancel", examples=["rostra inbox cancel in-01JC4 -x"])
def verb(ctx: Context, request: Request) -> Plan[view.Items]:
    """Drop a prompt that still waits."""

    def waiting() -> prompt_queue.Item:
        item = prompt_queue.get(ctx, request.id)
        if item.stage != "waiting":
            raise Refused("not_waiting", f"{item.id} no longer waits: {view.views(ctx, [item])[0].why}.")
        return item

    def execute() -> view.Items:
        with ctx.store.transaction():
            item = prompt_queue.finish(ctx, waiting(), "canceled")
        return view.Items(items=view.views(ctx, [item]), reason_code="prompt_canceled", message=f"Canceled {item.id}.")

    shown = view.views(ctx, [waiting()])
    return Plan(f"cancel {shown[0].id}, which waits for {shown[0].target}", view.Items(items=shown), execute)
