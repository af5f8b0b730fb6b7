"""Type queued text into a pane safely. This is the only way by which text reaches a pane.

It holds the pane's lock, observes the pane before typing, and checks it again before pressing Enter.
"""

import time

from rostra.engine.backends.base import Sight
from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue, proof
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.observe import Observation
from rostra.engine.fleet.state_rules import TYPING_SECONDS

SECOND_LOOK_SECONDS = 20.0
BYTES_PER_SECOND = 2000
"""The slowest that we expect an editor to take in a paste."""


def require_alive(member: Member) -> None:
    if member.ended:
        why = f" ({member.reason})" if member.reason else ""
        message = f"{member.name} is {member.state}{why}, so nothing was typed. Try `rostra resume {member.id}`."
        raise Refused("target_not_alive", message, next_action="resume_target", target=member.name, member_id=member.id)


def queue_hold_reason(queue: list[QueueItem]) -> str | None:
    """Return why these open items hold up a later one, or None if there are none."""
    stages = {item.stage for item in queue}
    order = (("unknown", "unknown_delivery"), ("waiting", "earlier_prompt"), ("typing", "earlier_prompt"))
    return next((reason for stage, reason in order if stage in stages), "turn_not_ended" if queue else None)


def hold_reason(member: Member, before: list[QueueItem]) -> str | None:
    """Return why an item queued behind `before` would wait, going by the last observation."""
    earlier = queue_hold_reason(before)
    return earlier if earlier == "unknown_delivery" else member.blocker or earlier


def advance_queue(ctx: Context, member_id: str, *, patience: float = 0, fresh: bool = True) -> None:
    """Update the items that were already typed, then type the next one if nothing blocks it.

    `patience` bounds the wait for the pane's lock. Without `fresh`, a pane last seen blocked is not observed again.
    """
    with ctx.locks.attempt(members.pane_lock(member_id), patience) as got:
        if not got:
            return
        began = time.time()
        look = observe.look_at_member(ctx, member_id) if fresh else None
        member = look.member if look else members.get(ctx.store, member_id)
        before = prompt_queue.open_items(ctx, member_id)
        queue = [item for each in before if (item := _settle_item(ctx, each, member)).stage != "done"]
        held = None
        if queue and queue[0].stage == "waiting" and member.blocker is None:
            # A look from before we read the record is no longer fresh.
            if look is None or any(item.stage != "waiting" for item in before):
                look = observe.look_at_member(ctx, member_id)
            member = look.member
            held = member.blocker or _type_item(ctx, queue[0], look, began - TYPING_SECONDS)
            queue = prompt_queue.open_items(ctx, member_id)
        for index, item in enumerate(queue):
            if item.stage == "waiting":
                prompt_queue.update_item(ctx, item, held_because=hold_reason(member, queue[:index]) or held)


def settle_open_items(ctx: Context, member: Member) -> None:
    """Bring the member's open items up to date, and type nothing. The caller must hold the pane's lock."""
    for item in prompt_queue.open_items(ctx, member.id):
        _settle_item(ctx, item, member)


def _settle_item(ctx: Context, item: QueueItem, member: Member) -> QueueItem:
    if item.stage == "typing":
        # We hold the lock, so whoever was typing has died.
        item = prompt_queue.update_item(ctx, item, stage="unknown")
    if item.stage != "waiting":
        return proof.collect(ctx, item, member)
    return prompt_queue.finish(ctx, item, "expired") if item.expires_at and item.expires_at < time.time() else item


def _type_item(ctx: Context, item: QueueItem, look: Observation, quiet_since: float) -> str | None:
    """Type and submit an item. Return why nothing was typed, if so.

    A key that a person pressed after `quiet_since` may not show in `look` yet.
    """
    member, pane, sight = look
    if pane is None or sight is None:
        return "state_unknown"
    if not sight.process.in_foreground():
        return "not_in_foreground"
    backend, tmux = ctx.backend(member.backend), ctx.tmux(member.socket)
    keys, text = backend.shell_input(item.body) if item.kind == "command" else ([], backend.as_text(item.body))
    pieces = backend.pieces(text, sight.screen)
    item = prompt_queue.mark_typing(ctx, item, member, member.session_id if member.session_sure else None)
    if item.stage != "typing":
        return None
    try:
        if not (tmux.press(pane, keys, quiet_since) if keys else tmux.paste(pane, pieces, quiet_since)):
            prompt_queue.update_item(ctx, item, stage="waiting", delivery_state="queued_not_sent", typed_at=None)
            return observe.look_at_member(ctx, member.id).member.blocker or "person_typing"
        submitted = (not keys or tmux.paste(pane, pieces, quiet_since)) and _submit(ctx, item, look, text)
    except Unavailable:
        submitted = False
    if submitted:
        prompt_queue.mark_sent(ctx, item)
    else:
        prompt_queue.update_item(ctx, item, stage="unknown")
    return None


def _submit(ctx: Context, item: QueueItem, look: Observation, text: str) -> bool:
    """Press Enter, but only once the editor shows our text and no key of a person can be on its way there."""
    member, pane, first = look
    assert pane and first
    backend, tmux = ctx.backend(member.backend), ctx.tmux(member.socket)
    deadline, pause = time.monotonic() + SECOND_LOOK_SECONDS + len(text) / BYTES_PER_SECOND, 0.02
    pasted_at = time.time()
    while time.monotonic() < deadline and first.process.running():
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
        quiet_since = time.time() - TYPING_SECONDS
        if screen := tmux.screens([pane.id]).get(pane.id):
            sight = Sight(screen, first.process, first.conversation)
            held = backend.holds_shell(sight, item.body) if item.kind == "command" else backend.holds(sight, text)
            ready = held and first.process.running() and not first.process.suspended()
            if ready and tmux.press(pane, ["Enter"], quiet_since):
                return True
            # The editor is theirs now. Should it show our text later, they may have sent it and called it back.
            now = None if held or pause < 0.25 else tmux.panes().get(pane.id)
            if now and not now.in_mode and (now.key_at or 0) > pasted_at - 1:
                return False
    return False
