"""Read the caller's mail in pages. Reading cancels the notice; only an acknowledgement takes mail out of the inbox."""

from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Unavailable
from rostra.engine.mail import sending
from rostra.engine.mail.sending import MAIL, UNREAD, Message
from rostra.engine.store.table import Retention

UNACKNOWLEDGED = "recipient_id = ? AND stage != 'acknowledged'"


def latest_cursor(ctx: Context, where: str = "1") -> int:
    """Return the cursor of the caller's latest message that matches an SQL condition, or 0."""
    sql = f"SELECT seq FROM mail WHERE recipient_id = ? AND {where} ORDER BY seq DESC LIMIT 1"
    return int(ctx.store.value(sql, ctx.caller_id) or 0)


def read_page(ctx: Context, after: int, limit: int) -> tuple[list[Message], bool]:
    """Return the caller's next messages, each whole, and whether there are more. They are marked as read."""
    found = MAIL.select(ctx.store, "recipient_id = ? AND seq > ? ORDER BY seq LIMIT ?", ctx.caller_id, after, limit + 1)
    kept = pages.take_items(found[:limit], ctx.page_bytes)
    if any(message.stage in ("new", "announced") for message in kept):
        # A sandboxed agent's shell cannot write the store, and should get its mail all the same.
        with suppress(Unavailable), ctx.store.transaction():
            sql = f"UPDATE mail SET stage = 'read' WHERE {UNREAD} AND recipient_id = ? AND seq > ? AND seq <= ?"
            ctx.store.change(sql, ctx.caller_id, after, kept[-1].seq)
            _drop_notice(ctx)
    return kept, len(found) > len(kept)


def acknowledge(ctx: Context, cursor: int) -> int:
    """Acknowledge the caller's mail up to `cursor`. Return how many messages were not acknowledged before."""
    with ctx.store.transaction():
        sql = f"UPDATE mail SET stage = 'acknowledged' WHERE {UNACKNOWLEDGED} AND seq <= ?"
        count = ctx.store.change(sql, ctx.caller_id, cursor)
        _drop_notice(ctx)
    return count


def _drop_notice(ctx: Context) -> None:
    notice = sending.open_notice(ctx, ctx.caller_id)
    if notice and notice.stage == "waiting" and not sending.count_unread(ctx.store, ctx.caller_id):
        prompt_queue.finish(ctx, notice, "canceled")


def prune(ctx: Context, keep: Retention) -> None:
    """Delete old mail, except what is unread and still has a recipient."""
    awaited = f"{UNREAD} AND recipient_id IN (SELECT id FROM members UNION SELECT '{OPERATOR}')"
    MAIL.prune(ctx.store, keep, "at", f"NOT ({awaited})")
