"""Hand text to a member, and report how far it got."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Literal

from msgspec.structs import asdict, replace

from rostra.engine.context import Context, fault_log, supervisor_control
from rostra.engine.declaration.verb import Plan, Result
from rostra.engine.delivery import guard, prompt_queue
from rostra.engine.delivery.attachments import Image
from rostra.engine.delivery.prompt_queue import HELD, ITEMS, DeliveryState, Kind, QueueItem
from rostra.engine.errors import OutcomeUnknown, Refused
from rostra.engine.fleet import members
from rostra.engine.fleet.members import Member
from rostra.engine.system.text import format_count

PATIENCE_SECONDS = 5
_NOUNS = {"slash": "command"}


class Handoff(Result, kw_only=True):
    target: str
    member_id: str
    session_id: str | None = None
    item_id: str | None = None
    route: Literal["tmux_idle", "inbox_queue", "headless"]
    delivery_state: DeliveryState | None = None
    held_because: str | None = None
    session_mutated: bool = False
    prompt_delivered: bool = False


def plan(
    ctx: Context,
    member: Member,
    body: str,
    *,
    kind: Kind,
    wait: float,
    ttl: float,
    key: str | None = None,
    images: Sequence[Image] = (),
) -> Plan[Handoff]:
    """Check that text can be handed to the member, and return the plan that queues and types it."""
    if not member.asleep:
        guard.require_alive(member)
    noun = _NOUNS.get(kind, kind) + (f" with {format_count(len(images), 'image')}" if images else "")
    replaced = prompt_queue.check_room(ctx, member, key)
    held = guard.hold_reason(member, [item for item in prompt_queue.open_items(ctx, member.id) if item not in replaced])

    def execute() -> Handoff:
        enqueue = partial(prompt_queue.enqueue, ctx, member, body, kind=kind, key=key, ttl=ttl, images=images)
        return deliver(ctx, member, enqueue, wait)

    what = (
        f"queue the {noun} for {member.name}, because {HELD[held]}" if held else f"type the {noun} into {member.name}"
    )
    route: Literal["inbox_queue", "tmux_idle"] = "inbox_queue" if held else "tmux_idle"
    preview = Handoff(
        target=member.name, member_id=member.id, session_id=member.session_id, route=route, held_because=held
    )
    return Plan(what, preview, execute)


def deliver(ctx: Context, member: Member, enqueue: Callable[[], QueueItem], wait: float) -> Handoff:
    """Have `enqueue` store an item for the member, then type it if the way is clear and wait for proof."""
    # With the lock, the supervisor cannot take the item first and leave us waiting.
    with ExitStack() as lock:
        lock.enter_context(ctx.locks.attempt(members.pane_lock(member.id)))
        return _deliver(ctx, enqueue(), wait, lock)


def _deliver(ctx: Context, item: QueueItem, wait: float, lock: ExitStack) -> Handoff:
    """Type a stored item if the way is clear, release the pane's `lock`, and wait for proof."""
    try:
        with lock:
            guard.advance_queue(ctx, item.member_id, patience=PATIENCE_SECONDS, fresh=False)
        supervisor_control.ensure(ctx)
        item = wait_for_proof(ctx, item, wait)
    except Exception as error:
        # The item is stored, so this must not read as a refusal that is safe to send again.
        why = fault_log.explain(error, "handoff").message
        message = f"The {item.kind} is stored as {item.id}, but then: {why} See `rostra inbox list --all`."
        raise OutcomeUnknown("handoff_interrupted", message, item_id=item.id) from error
    return build_receipt(ctx, item)


def wait_for_proof(ctx: Context, item: QueueItem, wait: float) -> QueueItem:
    """Wait for proof that a typed item arrived, and return it as it then is. A queued item is returned at once."""
    deadline, pause = time.monotonic() + wait, 0.05
    while True:
        item = prompt_queue.get(ctx, item.id)
        provable = item.stage == "sent" and item.outcome is None and item.mark is not None
        if item.stage != "typing" and not (provable and time.monotonic() < deadline):
            return item
        ctx.progress("Waiting for proof")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
        guard.advance_queue(ctx, item.member_id, fresh=False)


def settle_interrupted(ctx: Context, _: object) -> Handoff | None:
    """Report how far an interrupted handoff got, from its stored item. Return None if it stored none."""
    item = ITEMS.first(ctx.store, "operation_id = ? ORDER BY rowid DESC", ctx.operation_id)
    if item:
        guard.advance_queue(ctx, item.member_id, patience=PATIENCE_SECONDS)
    return build_receipt(ctx, wait_for_proof(ctx, item, 0)) if item else None


def build_receipt(ctx: Context, item: QueueItem) -> Handoff:
    """Build the receipt for an item. Raise if its delivery is unknown, or if it ended before it was typed."""
    member = members.get(ctx.store, item.member_id)
    name, noun, typed = member.name, _NOUNS.get(item.kind, item.kind), item.delivery_state != "queued_not_sent"
    base = Handoff(
        target=name,
        member_id=member.id,
        session_id=item.session_id or member.session_id,
        item_id=item.id,
        route="tmux_idle" if typed else "inbox_queue",
        delivery_state=item.delivery_state,
        held_because=item.held_because,
        session_mutated=typed,
        prompt_delivered=item.delivery_state == "accepted_exact_turn",
        reason_code="handoff_delivered_to_idle_tab",
        next_action="observe_target",
    )
    fields = {field: value for field, value in asdict(base).items() if field not in Result.__struct_fields__}
    if item.delivery_state == "delivery_unknown":
        what = f"The {noun} may or may not have reached {name}, and will not be sent again."
        if item.held_because == "still_in_editor":
            what = f"{name}'s editor was not seen to be empty after the submit key. {what}"
        settle = f"Look at the pane, then settle it: `rostra inbox resolve {item.id} --as delivered|not-delivered -x`."
        raise OutcomeUnknown("delivery_unknown", f"{what} {settle}", **fields)
    if item.outcome == "hook_rejected":
        message = (
            f"One of {name}'s hooks or plugins rejected the prompt, so the model did not get it. Read why with "
            f"`rostra member capture {member.name}`, change the prompt or the hook, and hand it off again."
        )
        raise Refused("hook_rejected", message, next_action="inspect_before_retry", **fields)
    if item.outcome == "unknown_command":
        message = f"{name}'s menu offers no such command just now, so nothing was run. Give its full name."
        raise Refused("unknown_command", message, **fields)
    if not typed and item.stage == "done":
        raise Refused(f"prompt_{item.outcome}", f"The {noun} was {item.outcome} before it could be typed.", **fields)
    if not typed:
        why = HELD[item.held_because or "earlier_prompt"]
        message = f"Queued for {name}, because {why}. It goes out by itself when the way is clear."
        return replace(base, reason_code="busy_target_queued", next_action="none", message=message)
    if item.outcome == "provider_rejected":
        message = f"{name} took the prompt, but its provider answered with an error."
        return replace(base, status="warning", reason_code="provider_rejected", message=message)
    if base.prompt_delivered:
        return replace(base, message=f"{name} accepted the prompt.")
    later = "There is no proof yet that it was accepted; see `rostra inbox list --all`."
    return replace(
        base, message=f"The {noun} was submitted to {name}. {later if item.mark is not None else ''}".strip()
    )
