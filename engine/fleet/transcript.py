"""Read a member's conversation for display: redacted first, then cut to size."""

import re
import time
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from rostra.engine.backends.values import ENTRY_CHARS, Conversation, Entry, Page
from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.fleet import member_folders
from rostra.engine.fleet.members import Member
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls, strip_colours

if TYPE_CHECKING:
    from rostra.engine.backends.base import Records

_RECEIPT_BYTES = 2048
"""The room that a page leaves for the rest of its receipt."""
PAGE_CHARS = 48_000
TAIL_CHARS = 16_000
_CUT_WORD = re.compile(r"[\w.~+/=:-]{1,600}")


def sanitize_entry(entry: Entry, chars: int = ENTRY_CHARS) -> Entry:
    """Return the entry with secrets redacted, control characters made harmless, and its text cut to `chars`."""
    text = entry.text
    if len(text) >= ENTRY_CHARS:
        # The backend has cut it, perhaps through a key, whose start would no longer be known for one.
        stump = _CUT_WORD.match(text[::-1])
        text = text[: len(text) - (stump.end() if stump else 0)] + " …"
    return _cut(replace(entry, text=escape_controls(redact(strip_colours(text))).strip()), chars)


def _cut(entry: Entry, chars: int) -> Entry:
    return entry if len(entry.text) <= chars else replace(entry, text=entry.text[:chars] + "…")


def render(entries: list[Entry]) -> str:
    return "\n".join(f"{_format_time(entry.at)}{entry.kind}: " + entry.text.replace("\n", "\n  ") for entry in entries)


def _format_time(at: float | None) -> str:
    return time.strftime("%m-%d %H:%M:%S ", time.localtime(at)) if at and 0 < at < 2**33 else ""


def require_records(ctx: Context, member: Member) -> "Records":
    """Return the reader of the member's records. Refuse if its backend has none."""
    if records := ctx.backend(member.backend).records:
        return records
    message = f"{member.backend} keeps no record that Rostra can read. See `rostra member capture {member.id}`."
    raise Refused("logs_unsupported", message)


def read_page(
    ctx: Context, member: Member, *, session: str | None, after: str | None, tail: bool
) -> tuple[str | None, str, Page]:
    """Read one page. Return its conversation's id, its text, and its entries with the next cursor.

    A cursor names its conversation, so a reader finishes that one before it follows the member into a newer one.
    """
    records, latest, own = require_records(ctx, member), session or member.session_id, member.id[-8:]
    reading, place = latest, ""
    if after is not None:
        parts = after.split(".", 2)
        if len(parts) < 3 or parts[0] != own or (session and parts[1] != session):
            raise Usage(
                "bad_cursor", f"That cursor is not from these logs of {member.name}. Leave it out to start again."
            )
        reading, place = parts[1] or latest, parts[2]
    conversation = replace(member_folders.conversation(ctx, member), session_id=reading)
    if session and not records.exists(conversation):
        raise NotFound(
            "conversation_missing", f"{member.backend} has no conversation `{session}` in {member.name}'s account."
        )
    if reading is None:
        return None, "", Page(entries=[], next_cursor=f"{own}..", has_more=False)
    text, page = _read_within_limit(
        records, conversation, place or None, ctx.page_bytes - _RECEIPT_BYTES, tail=tail and after is None
    )
    if reading != latest and not page.has_more:
        return reading, text, replace(page, next_cursor=f"{own}.{latest or ''}.", has_more=True)
    return reading, text, replace(page, next_cursor=f"{own}.{reading}.{page.next_cursor}")


def _read_within_limit(
    records: "Records", conversation: Conversation, after: str | None, most: int, *, tail: bool
) -> tuple[str, Page]:
    """Read and render a page that fits in `most` bytes of JSON.

    Backends count characters and the limit is in bytes, so a page that is too large is asked for again, smaller.
    """
    chars, count = TAIL_CHARS if tail else PAGE_CHARS, 0
    while True:
        page = records.tail(conversation, chars) if tail else records.page(conversation, after, chars)
        entries = [sanitize_entry(entry) for entry in page.entries]
        if (size := _json_size(entries)) <= most or len(entries) == count:
            break
        given = min(chars, sum(len(entry.text) for entry in page.entries))
        chars, count = int(0.9 * given * most / size), len(entries)
    # One record is never split, so its entries get shorter.
    each = ENTRY_CHARS
    while _json_size(entries) > most:
        each //= 2
        entries = [_cut(entry, each) for entry in entries] if each else entries[: len(entries) // 2]
    return render(entries), page


def _json_size(entries: list[Entry]) -> int:
    return len(msgspec.json.encode(render(entries)))
