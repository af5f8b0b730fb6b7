from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import guard, handoff, prompt_queue, view
from rostra.engine.system.text import format_count


class Request(Struct):
    target: view.AnyTarget = None


@mutation(
    Request, view.ItemsResult, "inbox:deliver", columns={"items": view.COLUMNS}, examples=["rostra inbox deliver -x"]
)
def verb(ctx: Context, request: Request) -> Plan[view.ItemsResult]:
    """Try to deliver each member's next waiting prompt now.

    As always, it is typed only if that is safe. The supervisor normally does this by itself.
    """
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
