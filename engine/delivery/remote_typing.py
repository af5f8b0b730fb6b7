"""Has a member's own machine type an item. The guard runs there; the queue and the proof stay here."""

import math
import os
import time
from pathlib import Path

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.errors import RostraError
from rostra.engine.fleet import member_folders
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases, messages

RETRY_SECONDS = 3
_NOT_TYPED = {"stage": "waiting", "delivery_state": "queued_not_sent", "typed_at": None}
_held_at: dict[str, float] = {}


def type_item(ctx: Context, item: QueueItem, member: Member) -> str | None:
    """Type and submit an item. Return why nothing was typed, if so."""
    if not leases.find_running(ctx, member):
        return "state_unknown"
    # Each try takes a new connection.
    if item.held_because and time.monotonic() - _held_at.get(member.id, -math.inf) < RETRY_SECONDS:
        return item.held_because
    if member.notes and item.kind == "prompt":
        item = prompt_queue.add_notes(ctx, item)
    item = prompt_queue.mark_typing(ctx, item, member, member.session_id if member.session_sure else None)
    if held := send_item(ctx, item, member) if item.stage == "typing" else None:
        _held_at[member.id] = time.monotonic()
    return held


def can_send_again(ctx: Context, item: QueueItem, member: Member) -> bool:
    """Return whether an item's answer was lost, and the same guest can be asked again. That never types twice."""
    if item.stage != "unknown" or item.held_because or not member.place or member.state == "unknown":
        return False
    lease = leases.find_running(ctx, member)
    return bool(lease and lease.created_at < (item.typed_at or 0) < time.time() - RETRY_SECONDS)


def send_item(ctx: Context, item: QueueItem, member: Member) -> str | None:
    """Send an item that is stored as typing or unknown, and store how far it got there."""
    images = [messages.File(os.path.splitext(path)[1][1:], Path(path).read_bytes()) for path in item.images]
    try:
        lease = leases.require_running(ctx, member)
        asked = messages.Type(id=lease.id, item_id=item.id, kind=item.kind, body=item.body, images=images)
        there = leases.ask(ctx, lease, asked, QueueItem)
    except RostraError as error:
        never_sent = item.stage == "typing" and error.reason_code == "host_unreachable"
        prompt_queue.update_item(
            ctx, item, **_NOT_TYPED if never_sent else {"stage": "unknown", "typed_at": time.time()}
        )
        return "state_unknown"
    if there.outcome == "unknown_command":
        prompt_queue.finish(ctx, item, there.outcome, delivery_state="queued_not_sent")
    elif there.delivery_state == "queued_not_sent":
        prompt_queue.update_item(ctx, item, **_NOT_TYPED)
        return there.held_because if there.held_because in prompt_queue.HELD else "state_unknown"
    else:
        # A mark holds a time, which only that machine's clock can compare with its records.
        conversation = replace(member_folders.conversation(ctx, member), session_id=there.session_id)
        item = prompt_queue.update_item(
            ctx, item, mark=there.mark, session_id=there.session_id, conversation=conversation
        )
        if there.delivery_state == "delivery_unknown":
            held = "still_in_editor" if there.held_because == "still_in_editor" else "unknown_delivery"
            prompt_queue.update_item(ctx, item, stage="unknown", held_because=held)
        else:
            prompt_queue.mark_sent(ctx, item)
    return None
