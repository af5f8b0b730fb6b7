"""Find a stored conversation by its id, in whichever home has it."""

from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.history import listing, reading
from rostra.engine.history.index import open_index


class StoredConversation(NamedTuple):
    session_id: str
    backend: str
    home: str
    """The home with the copy that was continued last."""
    cwd: str | None
    project: str | None
    title: str | None


def find_conversation(ctx: Context, prefix: str) -> StoredConversation | None:
    """Return the one conversation whose id starts so, or None. Refuse if there are several."""
    sql = """SELECT session_id, conversations.backend, path, cwd, project, title, max(changed_at)
             FROM conversations JOIN sources ON conversation = conversations.id JOIN homes ON homes.id = home
             WHERE session_id >= ?1 AND session_id < ?1 || char(1114111) AND NOT subagent
             GROUP BY conversations.id ORDER BY session_id = ?1 DESC, at DESC LIMIT 10"""
    with open_index(ctx) as index:
        listing.list_everything(ctx, index)
        # A record's name holds its conversation's id, so the others need not be read for this.
        unread = index.rows("SELECT id FROM sources WHERE unread AND instr(key, ?) LIMIT 50", prefix[:8])
        reading.read_unread(ctx, index, float("inf"), only=[row[0] for row in unread])
        found = [StoredConversation(*row[:-1]) for row in index.rows(sql, prefix)]
    if len(found) > 1 and found[0].session_id != prefix:
        listed = "; ".join(f"{each.session_id} ({each.backend}, {each.cwd})" for each in found)
        raise Refused(
            "ambiguous_target",
            f"Several conversations have an id that starts with `{prefix}`. Give more of it: {listed}.",
            next_action="choose_candidate",
            candidates=[{"session_id": each.session_id, "backend": each.backend, "cwd": each.cwd} for each in found],
        )
    return found[0] if found else None
