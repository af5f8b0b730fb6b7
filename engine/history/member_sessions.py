"""Which member was in which conversation, and when. Triggers on `members` write this, and it outlives the member."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from rostra.engine.backends.values import Conversation
from rostra.engine.context import Context
from rostra.engine.history import calls, listing, reading
from rostra.engine.history.index import Index
from rostra.engine.store.table import Table


class MemberSession(Struct, frozen=True):
    """A member's stay in a conversation. It lasts until the next stay in that conversation begins."""

    member_id: str
    name: str
    backend: str
    session_id: str
    home: str
    cwd: str
    project: str
    run_id: str | None
    task_id: str | None
    since: float


MEMBER_SESSIONS = Table("member_sessions", MemberSession, key="rowid")


def catch_up(ctx: Context, index: Index, stays: Iterable[MemberSession]) -> None:
    """Read these conversations to their ends, with the cost that their agents have reported."""
    sources: list[int] = []
    totals = []
    for stay in {(each.backend, each.session_id, each.home): each for each in stays if each.home}.values():
        if not (history := listing.history_of(ctx, stay.backend)):
            continue
        home, folder = listing.add_home(index, stay.backend, stay.home), ctx.path("members", stay.member_id)
        conversation = Conversation(home=home.path, cwd=stay.cwd, session_id=stay.session_id, folder=folder)
        totals.append((stay, history.live_total(conversation)))
        with suppress(OSError):
            for source in history.sources_of(conversation):
                sql = "SELECT id, version, unread FROM sources WHERE home = ? AND key = ?"
                known = index.rows(sql, home.id, source.key)
                if not known or known[0]["unread"] or known[0]["version"] != source.version:
                    listing.mark_unread(index, home, [source])
                    sources.append(index.value(sql, home.id, source.key))
    if sources:
        reading.read_unread(ctx, index, float("inf"), only=sources)
    for stay, total in totals:
        if total:
            calls.add_live_total(index, stay.backend, stay.session_id, total)
    calls.share_totals(index)


def list_current(ctx: Context) -> list[MemberSession]:
    """Return the stays of the members that are not deleted, in the conversations that they last showed."""
    where = "(member_id, session_id) IN (SELECT id, session_id FROM members) ORDER BY rowid"
    return MEMBER_SESSIONS.select(ctx.store, where)
