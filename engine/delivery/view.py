"""Present queue items in listings, always without their text."""

from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.delivery.prompt_queue import HELD, DeliveryState, QueueItem, Stage, open_items
from rostra.engine.fleet import members, targets

COLUMNS = ("id", "target", "kind", "delivery_state", "created_at", "why")
_OUTCOMES = {
    "accepted": "the model answered it",
    "provider_rejected": "the provider answered with an error",
    "hook_rejected": "one of the agent's hooks rejected it",
    "unknown_command": "the agent has no such command",
    "unproven": "it was submitted, with no record to prove more",
    "canceled": "it was canceled",
    "expired": "it waited longer than its TTL",
    "superseded": "a newer prompt replaced it",
    "delivered": "a person said that it arrived",
    "not_delivered": "a person said that it did not arrive",
}
_STAGES = {
    "waiting": "it is next",
    "typing": "it is being typed",
    "sent": "waiting for proof",
    "unknown": "typing was cut off; look at the pane, then `rostra inbox resolve`",
}


class ItemView(Struct, kw_only=True):
    id: str
    target: str
    member_id: str
    kind: str
    stage: Stage
    delivery_state: DeliveryState
    held_because: str | None
    outcome: str | None
    why: str
    """The item's present state, in words."""
    key: str | None
    operation_id: str | None
    session_id: str | None
    created_at: float
    expires_at: float | None


def item_views(ctx: Context, items: list[QueueItem]) -> list[ItemView]:
    names = dict(map(tuple, ctx.store.rows("SELECT id, name FROM members")))
    shown = []
    for item in items:
        same = {name: getattr(item, name) for name in ItemView.__struct_fields__ if name in QueueItem.__struct_fields__}
        if item.stage == "typing" and not ctx.locks.held(members.pane_lock(item.member_id)):
            same["stage"] = "unknown"
        why = _OUTCOMES.get(item.outcome or "") or HELD.get(item.held_because or "") or _STAGES[same["stage"]]
        shown.append(ItemView(**same, target=names.get(item.member_id, item.member_id), why=why))
    return shown


class ItemsResult(Result, kw_only=True):
    items: list[ItemView]
    session_mutated: bool = False
    text: str | None = None
    """In a dry run of `inbox deliver --again`, the prompt."""


AnyTarget = Annotated[str | None, arg("Only this member's.", positional=True, kind="member")]
ItemId = Annotated[str, arg("The prompt's id, or a unique prefix.", positional=True, metavar="ID", kind="item")]


def open_items_for_target(ctx: Context, target: str | None) -> list[QueueItem]:
    return open_items(ctx, targets.resolve(ctx, target, probe=False).id if target else None)
