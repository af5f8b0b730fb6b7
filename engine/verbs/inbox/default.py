import os
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import ANYONE, Result, query
from rostra.engine.mail import mailbox
from rostra.engine.system.text import format_count


class Request(Struct):
    after: Annotated[
        int | None, arg("Show mail after this cursor, even if acknowledged; 0 shows all.", metavar="CURSOR")
    ] = None
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=1000)] = 50


class MailView(Struct, kw_only=True):
    cursor: int
    at: float
    sender: str
    sender_id: str | None
    run_id: str | None
    project: str | None
    """The folder name of the project whose run the message is about."""
    acknowledged: bool
    body: str


class Inbox(Result, kw_only=True):
    messages: list[MailView]
    next_cursor: int
    has_more: bool


@query(
    Request,
    Inbox,
    ANYONE,
    follow=True,
    columns={"messages": ("cursor", "project", "sender", "at", "body")},
    examples=["rostra inbox", "rostra inbox --after 0"],
)
def verb(ctx: Context, request: Request) -> Inbox:
    """Read your mail, oldest first.

    A message shows again until you run `inbox ack` with its cursor or a later one.
    """
    after = mailbox.latest_cursor(ctx, "stage = 'acknowledged'") if request.after is None else request.after
    found, has_more = mailbox.read_page(ctx, after, request.limit)
    sql = "SELECT id, project FROM runs WHERE id IN (SELECT run_id FROM mail WHERE recipient_id = ? AND seq > ?)"
    projects = {run_id: os.path.basename(root) for run_id, root in ctx.store.rows(sql, ctx.caller_id, after)}
    letters = [
        MailView(
            cursor=each.seq or 0,
            at=each.at,
            sender=each.sender,
            sender_id=each.sender_id,
            run_id=each.run_id,
            project=projects.get(each.run_id),
            acknowledged=each.stage == "acknowledged",
            body=each.text,
        )
        for each in found
    ]
    if not letters:
        return Inbox(message="No mail.", messages=[], next_cursor=after, has_more=False)
    cursor, pending = letters[-1].cursor, not letters[-1].acknowledged
    new = sum(each.stage in ("new", "announced") for each in found)
    more = f" There is more: `rostra inbox --after {cursor}`." if has_more else ""
    then = f" Once dealt with: `rostra inbox ack {cursor} -x`." if pending else ""
    return Inbox(
        next_action="acknowledge_mail" if pending else "none",
        message=f"{format_count(len(letters), 'message')}"
        f"{f', {new} of them new' if new < len(found) else ''}.{more}{then}",
        messages=letters,
        next_cursor=cursor,
        has_more=has_more,
    )
