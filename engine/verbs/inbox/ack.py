from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import ANYONE, Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.mail import mailbox
from rostra.engine.mail.sending import MAIL, UNREAD
from rostra.engine.system.text import format_count


class Request(Struct):
    cursor: Annotated[int, arg("The `next_cursor` that `inbox` gave.", positional=True)]


class Acknowledged(Result, kw_only=True):
    cursor: int
    acknowledged: int
    unread: int = 0
    """How many of those `inbox` never showed."""


@mutation(Request, Acknowledged, ANYONE, supervised=False, settle=lambda *_: None, examples=["rostra inbox ack 12 -x"])
def verb(ctx: Context, request: Request) -> Plan[Acknowledged]:
    """Mark your mail as dealt with, up to a cursor.

    It is safe to repeat.
    """
    cursor = request.cursor
    if cursor > (last := mailbox.latest_cursor(ctx)):
        raise Usage("invalid_cursor", f"Your mail ends at cursor {last}, before {cursor}. See `rostra inbox`.")
    pending = MAIL.count(ctx.store, f"{mailbox.UNACKNOWLEDGED} AND seq <= ?", ctx.caller_id, cursor)
    unread = MAIL.select(ctx.store, f"{UNREAD} AND recipient_id = ? AND seq <= ? ORDER BY seq", ctx.caller_id, cursor)
    if unread:
        way = f"`rostra inbox --after {(unread[0].seq or 1) - 1}`"
        ctx.warnings["mail_unread"] = f"That includes {format_count(len(unread), 'message')} never shown: see {way}."
    preview = Acknowledged(cursor=cursor, acknowledged=pending, unread=len(unread))

    def execute() -> Acknowledged:
        done = mailbox.acknowledge(ctx, cursor)
        message = f"Acknowledged {format_count(done, 'message')}."
        return replace(preview, reason_code="mail_acknowledged", message=message, acknowledged=done)

    return Plan(f"acknowledge {format_count(pending, 'message')}", preview, execute)
