from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.delivery import guard, handoff, prompt_queue, view
from rostra.engine.system.text import count


class Request(Struct):
    target: view.AnyTarget = None


@mutation(Request, view.Items, "inbox:deliver", columns={"items": view.COLUMNS}, examples=["rostra inbox deliver -x"])
def verb(ctx: Context, request: Request) -> Plan[view.Items]:
    """Try each member's next prompt now, through the guard. The supervisor does this by itself."""
    queue = view.open_for(ctx, request.target)
    waiting = [item for item in queue if item.stage == "waiting"]

    def execute() -> view.Items:
        for member_id in dict.fromkeys(item.member_id for item in queue):
            guard.advance(ctx, member_id, patience=handoff.PATIENCE_SECONDS)
        after = [prompt_queue.get(ctx, item.id) for item in waiting]
        typed = sum(item.delivery_state != "queued_not_sent" for item in after)
        message = f"Typed {typed} of {count(len(after), 'waiting prompt')}."
        return view.Items(
            items=view.views(ctx, after), reason_code="inbox_tried", message=message, session_mutated=typed > 0
        )

    return Plan(
        f"try to deliver {count(len(waiting), 'waiting prompt')}", view.Items(items=view.views(ctx, waiting)), execute
    )
