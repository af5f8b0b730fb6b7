"""Store mail and tell its recipient. Only one fixed notice is ever typed, so a message cannot act as a prompt."""

import time
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.store import events
from rostra.engine.store.database import Store
from rostra.engine.store.table import Table

NOTICE = "Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it."
NOTICE_KEY = "rostra:mail"
AUTOPILOT = "autopilot"
"""The recipient of mail that is stored, but that no one needs to read."""
UNREAD = "stage IN ('new', 'announced')"
NEEDS_NOTICE = "EXISTS (SELECT 1 FROM mail WHERE stage = 'new' AND recipient_id = members.id)"


class Message(Struct, kw_only=True):
    seq: int | None = None
    at: float
    run_id: str | None
    sender_id: str | None
    sender: str
    """The sender's name at the time, which is kept after the member is deleted."""
    recipient_id: str
    """A member's id, `operator` or `autopilot`."""
    text: str
    operation_id: str | None = None
    stage: Literal["new", "announced", "read", "acknowledged"] = "new"
    finished_task_id: str | None = None
    """The task whose end it reports, if it is such a report."""


MAIL = Table("mail", Message, key="seq")


def send(
    ctx: Context,
    recipient_id: str | None,
    text: str,
    *,
    sender_id: str | None,
    run_id: str | None,
    finished_task_id: str | None = None,
) -> Message:
    """Store a message and queue its notice. This may be part of the caller's transaction.

    A `recipient_id` of None is the operator, and a `sender_id` of None is Rostra itself.
    """
    with ctx.store.transaction():
        sender = MEMBERS.get(ctx.store, sender_id)
        message = Message(
            at=time.time(),
            run_id=run_id,
            sender_id=sender_id,
            sender=sender.name if sender else sender_id or "rostra",
            recipient_id=recipient_id or OPERATOR,
            text=text,
            operation_id=ctx.operation_id,
            stage="acknowledged" if recipient_id == AUTOPILOT else "new",
            finished_task_id=finished_task_id,
        )
        message.seq = MAIL.insert(ctx.store, message)
        recipient = MEMBERS.get(ctx.store, recipient_id)
        facts = {"sender": message.sender, "recipient": recipient.name if recipient else message.recipient_id}
        events.record(ctx.store, "mail.sent", run_id=run_id, member_id=recipient.id if recipient else None, **facts)
        if recipient:
            queue_notice(ctx, recipient)
    return message


def mark_reports_read(ctx: Context, task_id: str) -> None:
    """Stop counting the reports of a task's end as unread for the operator. They stay in the inbox."""
    sql = f"UPDATE mail SET stage = 'read' WHERE recipient_id = ? AND {UNREAD} AND finished_task_id = ?"
    ctx.store.change(sql, OPERATOR, task_id)


def open_notice(ctx: Context, member_id: str) -> prompt_queue.QueueItem | None:
    """Return the member's outstanding mail notice: one that is waiting, or typed with its turn not yet over."""
    return next((item for item in prompt_queue.open_items(ctx, member_id) if item.key == NOTICE_KEY), None)


def queue_notice(ctx: Context, member: Member) -> None:
    """Queue the notice of a member's new mail.

    If that is not possible now, the mail stays new and the supervisor tries again.
    """
    new = "recipient_id = ? AND stage = 'new'"
    with ctx.store.transaction():
        if member.ended or not MAIL.first(ctx.store, new, member.id):
            return
        if (notice := open_notice(ctx, member.id)) is None:
            with suppress(Refused):
                prompt_queue.check_room(ctx, member)
                notice = prompt_queue.enqueue(ctx, member, NOTICE, kind="notice", key=NOTICE_KEY)
        if notice and notice.stage == "waiting":
            ctx.store.change(f"UPDATE mail SET stage = 'announced' WHERE {new}", member.id)


def unread_counts(store: Store) -> dict[str, int]:
    """Count unread messages by member id or `operator`, in one indexed query. Recipients with none are left out."""
    return {row[0]: row[1] for row in store.rows(f"SELECT recipient_id, count(*) FROM mail WHERE {UNREAD} GROUP BY 1")}


def count_unread(store: Store, recipient_id: str | None) -> int:
    return MAIL.count(store, f"{UNREAD} AND recipient_id = ?", recipient_id or OPERATOR)
