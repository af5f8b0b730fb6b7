"""Prove from the vendor's own record that a prompt arrived and that its turn has ended."""

import time

from rostra.engine.backends.values import Turn
from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import ITEMS, QueueItem
from rostra.engine.fleet import members
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.fleet.state_rules import PENDING_SECONDS

QUIET_SECONDS = 3
"""How long a member must be idle for its turn to count as ended. Some turns leave no end in the record."""
UNPROVEN_SECONDS = PENDING_SECONDS
"""How long an idle member's queue waits for a record, or an answer, that does not come."""
LATE_SECONDS = 3600
"""How long an unproven prompt is still looked for after its queue has moved on."""
_OUTCOMES = {"answered": "accepted", "rejected": "provider_rejected", "blocked": "hook_rejected", "submitted": None}


def collect(ctx: Context, item: QueueItem, member: Member) -> QueueItem:
    """Advance a `sent` or `unknown` item as far as the evidence allows. `member` is the member as last observed."""
    turn = find_turn(ctx, item, member)
    if turn:
        item = _record_turn(ctx, item, member, turn)
    if item.stage != "sent":
        return item
    if member.ended and member.launch and not (member.pane_id or member.place or turn or item.turn_id):
        # It was among the arguments of an agent that never started.
        return prompt_queue.finish(ctx, item, "not_delivered", delivery_state="queued_not_sent")
    if (item.typed_at or 0) > time.time():
        # The clock was set back.
        item = prompt_queue.update_item(ctx, item, typed_at=time.time())
    typed_at = item.typed_at or 0
    quiet = time.time() - max(typed_at, member.state_since) if member.state in ("idle", "limited") else -1
    if turn and turn.ended:
        ended = True
    elif item.outcome:
        ended = quiet > QUIET_SECONDS
    elif item.mark is None:
        ended = quiet > QUIET_SECONDS or (quiet >= 0 and member.state_since > typed_at)
    else:
        ended = quiet > UNPROVEN_SECONDS
    if not (ended or member.ended):
        return item
    with ctx.store.transaction():
        # A quick turn may begin and end between two looks.
        if item.kind == "prompt" and not (member.watched or member.ended):
            members.mark_unseen(ctx.store, member)
        awaited = item.mark is not None and not (item.outcome or member.ended or (turn and turn.ended))
        return prompt_queue.finish(ctx, item, item.outcome or "unproven", body=item.body if awaited else "")


def collect_late(ctx: Context) -> bool:
    """Look again for the prompts that ended unproven, and erase the text of those that are no longer awaited.

    Return whether any is still awaited.
    """
    awaited = False
    for item in ITEMS.select(ctx.store, "stage = 'done' AND body != '' AND outcome IS NOT 'expired'"):
        member = MEMBERS.get(ctx.store, item.member_id)
        # A turn is left to the same prompt if that was sent again.
        resent = any(other.body == item.body for other in prompt_queue.open_items(ctx, item.member_id))
        turn = find_turn(ctx, item, member) if member and not resent else None
        if turn and turn.outcome != "submitted":
            prompt_queue.update_item(ctx, item, body="", **_changes_from_turn(turn))
        elif member is None or member.ended or abs(time.time() - (item.finished_at or 0)) > LATE_SECONDS:
            prompt_queue.update_item(ctx, item, body="")
        else:
            awaited = True
    return awaited


def _changes_from_turn(turn: Turn) -> dict[str, str | None]:
    return {
        "delivery_state": "accepted_exact_turn" if turn.outcome == "answered" else "submitted_exact_tab",
        "outcome": _OUTCOMES[turn.outcome],
        "turn_id": turn.id,
        "session_id": turn.session_id,
    }


def _record_turn(ctx: Context, item: QueueItem, member: Member, turn: Turn) -> QueueItem:
    outcome = _OUTCOMES[turn.outcome]
    if item.delivery_state == "accepted_exact_turn" or (item.turn_id, item.outcome) == (turn.id, outcome):
        return item
    with ctx.store.transaction():
        if not member.session_sure:
            members.set_session(ctx.store, member, turn.session_id)
        return prompt_queue.update_item(ctx, item, stage="sent", held_because=None, **_changes_from_turn(turn))


def find_turn(ctx: Context, item: QueueItem, member: Member) -> Turn | None:
    """Return the turn in the member's record that this item began, if there is one yet."""
    if item.mark is None or item.conversation is None:
        return None
    backend = ctx.backend(member.backend)
    assert backend.records
    turns = backend.records.turns(item.conversation, item.mark, backend.as_text(item.body))
    turns = [turn for turn in turns if turn.images == len(item.images) or turn.outcome == "blocked"]
    if item.turn_id:
        return next((turn for turn in turns if turn.id == item.turn_id), None)
    turns = [turn for turn in turns if not ITEMS.count(ctx.store, "turn_id = ?", turn.id)]
    if session_id := item.session_id or (member.session_id if member.session_sure else None):
        return next((turn for turn in turns if turn.session_id == session_id), None)
    return _unambiguous_turn(ctx, item, member, turns)


def _unambiguous_turn(ctx: Context, item: QueueItem, member: Member, turns: list[Turn]) -> Turn | None:
    """Pick the item's turn when the pane's conversation is unknown.

    A turn counts only if nothing else could have caused it.
    """
    where = f"{LIVE} AND backend = ? AND cwd = ? AND id != ?"
    neighbours = MEMBERS.select(ctx.store, where, member.backend, member.cwd, member.id)
    theirs = {other.session_id for other in neighbours if other.session_sure}
    unsure = [other for other in neighbours if not other.session_sure]
    turns = [turn for turn in turns if turn.session_id not in theirs]
    rivals = [
        rival
        for other in unsure
        for rival in prompt_queue.open_items(ctx, other.id)
        if rival.stage != "waiting" and rival.turn_id is None and rival.body == item.body
    ]
    # If we do not even know that Enter was pressed here, a person in a neighbouring pane explains it as well.
    doubtful = rivals or (item.stage == "unknown" and unsure)
    return turns[0] if len(turns) == 1 and not doubtful else None
