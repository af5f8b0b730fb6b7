import os
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Target, query
from rostra.engine.fleet import transcript
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.lifecycle import past_conversations


class Request(Struct):
    target: Target
    tail: Annotated[bool, arg("Show the end instead of the start.")] = False
    after: Annotated[str | None, arg("Continue from a page's `next_cursor`.", metavar="CURSOR")] = None
    session: Annotated[
        str | None, arg("Read another conversation of its account, by full id.", metavar="ID", most=1024)
    ] = None


class Logs(MemberResult, kw_only=True):
    session_id: str | None
    text: str
    next_cursor: str
    has_more: bool


@query(
    Request,
    Logs,
    "member:read",
    follow=True,
    examples=["rostra logs billing --tail", "rostra logs billing --tail --follow"],
)
def verb(ctx: Context, request: Request) -> Logs:
    """Show a member's conversation from the agent's own record.

    Secrets are redacted, and each page is at most 64 KiB. The id of any conversation may stand for the member.
    """
    member = past_conversations.resolve(ctx, request.target, "history:search", probe=False)
    session_id, text, page = transcript.read_page(
        ctx, member, session=request.session, after=request.after, tail=request.tail
    )
    message = ""
    if request.after is None and page.has_more:
        message = f"This is the first page. Go on with --after {page.next_cursor} or --follow, or see --tail."
    elif request.after is None and not text:
        message = f"{member.name} has had no turn yet." if session_id else f"{member.name} shows no conversation."
    facts = about(member)
    if past_conversations.is_stand_in(member):
        facts = {"target": member.id, "member_id": "", "state": "unknown"}
        if request.after is None and not os.path.isdir(member.cwd):
            message += f" Its folder {member.cwd} is gone; `rostra resume {member.id} --dir DIR -x` goes on in another."
    return Logs(
        **facts,
        message=message.strip(),
        session_id=session_id,
        text=text,
        next_cursor=page.next_cursor,
        has_more=page.has_more,
    )
