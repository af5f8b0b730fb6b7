"""Store the queue of text to type into members, and each item's stage of delivery."""

import os
import time
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import limits
from rostra.engine.backends.values import Conversation
from rostra.engine.context import Context
from rostra.engine.delivery import attachments
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.fleet import member_folders, members
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import CONTROL

DeliveryState = Literal[
    "queued_not_sent", "submitted_exact_tab", "accepted_exact_turn", "completed_headless_turn", "delivery_unknown"
]
Kind = Literal["prompt", "command", "slash", "notice"]
Stage = Literal["waiting", "typing", "sent", "unknown", "done"]
Ending = Literal[
    "accepted",
    "provider_rejected",
    "hook_rejected",
    "unknown_command",
    "unproven",
    "canceled",
    "expired",
    "superseded",
    "delivered",
    "not_delivered",
]
TTL_SECONDS = 86400.0
HELD = {
    "starting": "it is still starting",
    "busy": "it is in the middle of a turn",
    "limited": "its account is at its usage limit",
    "dialog_open": "a dialog waits for a person",
    "state_unknown": "its state is unknown",
    "not_running": "it is not running",
    "asleep": "it is asleep, and must be woken first",
    "in_background": "it runs in the background, where Rostra cannot type",
    "tmux_mode": "its pane is in a tmux mode, such as copy mode",
    "draft_in_editor": "there is a draft in its editor",
    "editor_not_ready": "its editor cannot be seen to be empty; a menu may be open",
    "person_typing": "someone is typing there",
    "not_in_foreground": "another program has its terminal",
    "no_submit_key": "its settings bind no key that Rostra can press to submit; see `rostra doctor`",
    "still_in_editor": "its editor was not seen to be empty after the submit key; look whether the text is still there",
    "turn_not_ended": "the last prompt's turn has not been seen to end",
    "earlier_prompt": "an earlier prompt goes first",
    "unknown_delivery": "an earlier prompt may or may not have arrived; settle it with `rostra inbox resolve`",
}


class QueueItem(Struct, kw_only=True):
    """A prompt, shell command, slash command or mail notice that is to be typed into a member."""

    id: str
    member_id: str
    kind: Kind
    body: str
    """The text to type. It is erased once the item is done and no proof is awaited, unless a prompt has expired."""
    images: list[str] = []
    """The paths of its images' copies, which are deleted once it is done and cannot be sent again."""
    created_at: float
    expires_at: float | None = None
    key: str | None = None
    operation_id: str | None = None
    sender_id: str | None = None
    stage: Stage = "waiting"
    """How far delivery has got.

    `typing` is stored before any key is sent; `sent` lasts until the turn is seen to end.
    """
    delivery_state: DeliveryState = "queued_not_sent"
    held_because: str | None = None
    outcome: Ending | None = None
    typed_at: float | None = None
    mark: str | None = None
    conversation: Conversation | None = None
    """The member's conversation, as it was known when `mark` was taken."""
    session_id: str | None = None
    turn_id: str | None = None
    finished_at: float | None = None


ITEMS = Table("items", QueueItem, json=["conversation", "images"])


def normalize_prompt(prompt: str) -> str:
    """Return a prompt with plain newlines and no blank lines around it. Refuse an empty one, or control characters."""
    prompt = prompt.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip().lstrip("\n")
    if not prompt:
        raise Usage("empty_prompt", "The prompt is empty.")
    if found := CONTROL.search(prompt):
        line = prompt.count("\n", 0, found.start()) + 1
        message = f"Line {line} holds the control character U+{ord(found[0]):04X}, which a terminal takes for a key."
        raise Usage("control_character", f"{message} Remove it.")
    return prompt


def get(ctx: Context, item_id: str) -> QueueItem:
    """Return the item with this id, or with this unique prefix of an id."""
    found = ITEMS.select(ctx.store, "id >= ? AND id < ? LIMIT 2", item_id, item_id + "~") if item_id else []
    if len(found) > 1:
        raise Refused("ambiguous_target", f"More than one prompt's id starts with `{item_id}`.")
    if not found:
        raise NotFound("item_not_found", f"There is no prompt `{item_id}`. See `rostra inbox list --all`.")
    return found[0]


def open_items(ctx: Context, member_id: str | None = None) -> list[QueueItem]:
    """Return the unfinished items of one member or of all, oldest first."""
    where = "rowid IN (SELECT rowid FROM items WHERE stage != 'done' AND member_id = coalesce(?, member_id))"
    return ITEMS.select(ctx.store, f"{where} ORDER BY rowid", member_id)


def list_expired(ctx: Context) -> list[QueueItem]:
    """Return the prompts that waited too long, and have not been sent again."""
    where = "kind = 'prompt' AND body != '' AND (outcome = 'expired' OR stage = 'waiting' AND expires_at < ?)"
    return ITEMS.select(ctx.store, where, time.time())


def has_text_for(ctx: Context, member_id: str) -> bool:
    """Return whether a prompt for a member is unfinished, or has expired and is kept."""
    return bool(ITEMS.count(ctx.store, "member_id = ? AND (stage != 'done' OR body != '')", member_id))


def erase_texts(ctx: Context, member_id: str) -> None:
    ctx.store.change("UPDATE items SET body = '' WHERE member_id = ? AND stage = 'done'", member_id)


def is_first(ctx: Context, item: QueueItem) -> bool:
    return ITEMS.first(ctx.store, "member_id = ? ORDER BY rowid", item.member_id) == item


def check_room(ctx: Context, member: Member, key: str | None = None) -> list[QueueItem]:
    """Check that the member's queue has room. Return the waiting items that a new one with this key would replace."""
    waiting = [item for item in open_items(ctx, member.id) if item.stage == "waiting"]
    replaced = [item for item in waiting if key is not None and item.key == key]
    if len(waiting) - len(replaced) >= limits.WAITING_PROMPTS:
        message = f"{member.name} has {len(waiting)} prompts waiting, which is the limit. See `rostra inbox triage`."
        raise Refused("inbox_full", message, next_action="triage_inbox")
    return replaced


def enqueue(
    ctx: Context,
    member: Member,
    body: str,
    *,
    kind: Kind = "prompt",
    key: str | None = None,
    ttl: float | None = None,
    images: Sequence[attachments.Image] = (),
    item_id: str | None = None,
) -> QueueItem:
    """Store text for the guard to type. It must hold no control character but newline and tab."""
    assert not CONTROL.search(body)
    now, item_id = time.time(), item_id or new_id("in")
    item = QueueItem(
        id=item_id,
        images=attachments.save_images(os.path.join(member_folders.folder(ctx, member), item_id), images),
        member_id=member.id,
        kind=kind,
        body=body,
        created_at=now,
        expires_at=now + ttl if ttl else None,
        key=key,
        operation_id=ctx.operation_id,
        sender_id=ctx.caller_id,
    )
    with ctx.store.transaction():
        for old in check_room(ctx, member, key):
            finish(ctx, old, "superseded")
        ITEMS.insert(ctx.store, item)
        _record_event(ctx, item)
    return item


def update_item(ctx: Context, item: QueueItem, **changes: Any) -> QueueItem:
    """Change an item, unless another process has advanced it meanwhile. Return it as it now is."""
    if all(getattr(item, name) == value for name, value in changes.items()):
        return item
    with ctx.store.transaction():
        stored = get(ctx, item.id)
        if (stored.stage, stored.delivery_state) != (item.stage, item.delivery_state):
            return stored
        moved = ITEMS.update(ctx.store, stored, **changes)
        if (moved.stage, moved.delivery_state) != (item.stage, item.delivery_state):
            _record_event(ctx, moved)
        return moved


def add_notes(ctx: Context, item: QueueItem) -> QueueItem:
    """Move what a member is to be told with its next prompt to the end of this one."""
    with ctx.store.transaction():
        member = members.get(ctx.store, item.member_id)
        item = update_item(ctx, item, body="\n\n".join([item.body, *member.notes.values()]))
        if item.stage == "waiting":
            members.set_notes(ctx.store, member, {})
        return item


def mark_typing(ctx: Context, item: QueueItem, member: Member, session_id: str | None) -> QueueItem:
    """Record that typing is about to begin. Should this process die, the delivery is unknown."""
    conversation = replace(member_folders.conversation(ctx, member), session_id=session_id)
    records = ctx.backend(member.backend).records if item.kind not in ("command", "slash") else None
    where = {"conversation": conversation, "session_id": session_id, "mark": records and records.mark(conversation)}
    now = time.time()
    return update_item(
        ctx, item, stage="typing", delivery_state="delivery_unknown", held_because=None, typed_at=now, **where
    )


def mark_sent(ctx: Context, item: QueueItem, at: float | None = None) -> QueueItem:
    return update_item(ctx, item, stage="sent", delivery_state="submitted_exact_tab", typed_at=at or time.time())


def finish(ctx: Context, item: QueueItem, outcome: Ending, **changes: Any) -> QueueItem:
    done = {"stage": "done", "outcome": outcome, "body": "", "held_because": None, "finished_at": time.time()}
    item = update_item(ctx, item, **done | changes)
    if item.stage == "done" and not (item.outcome == "expired" and item.body):
        attachments.delete_images(item.images)
    return item


def take_back(ctx: Context, item: QueueItem) -> None:
    """Delete an item that waits, so that it can be queued again under the same id."""
    if ITEMS.delete(ctx.store, "id = ? AND stage = 'waiting'", item.id):
        attachments.delete_images(item.images)


def _record_event(ctx: Context, item: QueueItem) -> None:
    member = MEMBERS.get(ctx.store, item.member_id)
    facts = {"item_id": item.id, "delivery_state": item.delivery_state, "outcome": item.outcome}
    run_id = member.run_id if member else None
    events.record(ctx.store, f"prompt.{item.stage}", run_id=run_id, member_id=item.member_id, task_id=None, **facts)
