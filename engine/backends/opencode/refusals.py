"""Finding in opencode's database the calls that its permission rules refused."""

from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode.database import Query, decode_json, latest_messages
from rostra.engine.backends.values import Refusal

# The record has no code for the cause, and only advice depends on it.
_REFUSED = """SELECT part.data, part.time_created, json_extract(recent.data, '$.parentID')
    FROM (SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 5) recent
    JOIN part ON part.message_id = recent.id
    WHERE json_extract(part.data, '$.state.error') LIKE '%a rule which prevents%'
    ORDER BY part.time_created DESC LIMIT 1"""
_REMEDY = "The rule is in ~/.opencode/agents/rostra.md or in your own settings. After a change, stop and resume it."


def find_refusal(query: Query, session_id: str | None) -> Refusal | None:
    """Return the last refusal in the last few steps of the present turn."""
    for data, created, prompt_id in list(query(_REFUSED, session_id)):
        if dig(next(latest_messages(query, session_id, 1), None), "parentID", kind=str) == prompt_id:
            return Refusal(dig(decode_json(data), "tool", kind=str) or "a tool", _REMEDY, created / 1000)
    return None
