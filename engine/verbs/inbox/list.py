from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import query
from rostra.engine.delivery import view
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.fleet import targets


class Request(Struct):
    target: view.AnyTarget = None
    all: Annotated[bool, arg("Also list prompts whose delivery has finished.")] = False
    limit: Annotated[int, arg("With --all, only the newest N.", metavar="N", least=1, most=10000)] = 200


@query(
    Request,
    view.ItemsResult,
    "inbox:read",
    columns={"items": view.COLUMNS},
    examples=["rostra inbox list", "rostra inbox list billing --all"],
)
def verb(ctx: Context, request: Request) -> view.ItemsResult:
    """List the prompts that wait, or whose delivery is unknown, oldest first."""
    if request.all:
        member_id = targets.resolve(ctx, request.target, probe=False).id if request.target else None
        where = "member_id = coalesce(?, member_id) ORDER BY rowid DESC LIMIT ?"
        items = ITEMS.select(ctx.store, where, member_id, request.limit)[::-1]
    else:
        items = [item for item in view.open_items_for_target(ctx, request.target) if item.stage != "sent"]
    return view.ItemsResult(items=view.item_views(ctx, items), message="" if items else "No prompts wait.")
