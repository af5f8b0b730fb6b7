from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import query
from rostra.engine.delivery import guard, view
from rostra.engine.fleet import freshness, members


class Request(Struct):
    target: view.AnyTarget = None


@query(
    Request,
    view.ItemsResult,
    "inbox:read",
    columns={"items": ("id", "target", "created_at", "why")},
    examples=["rostra inbox triage"],
)
def verb(ctx: Context, request: Request) -> view.ItemsResult:
    """Look at the panes now, and say why each prompt waits."""
    freshness.refresh(ctx, probe=True)
    queue, held = view.open_items_for_target(ctx, request.target), []
    for index, item in enumerate(queue):
        if item.stage == "waiting":
            before = [other for other in queue[:index] if other.member_id == item.member_id]
            held.append(replace(item, held_because=guard.hold_reason(members.get(ctx.store, item.member_id), before)))
        elif item.stage != "sent":
            held.append(item)
    return view.ItemsResult(items=view.item_views(ctx, held), message="" if held else "No prompts wait.")
