"""Read a member's first and latest prompt from its agent's record, and shorten a prompt to a title."""

import textwrap
from contextlib import suppress

from rostra.engine.backends.values import ENTRY_CHARS, Entry
from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet import member_folders, transcript
from rostra.engine.fleet.members import Member
from rostra.engine.system.redaction import redact

SEARCH_CHARS = 200_000
TITLE_CHARS = 72


def read_first_prompt(ctx: Context, member: Member) -> str | None:
    """Return the prompt that began the member's conversation, redacted. None if it cannot be read."""
    with suppress(RostraError):
        if (records := ctx.backend(member.backend).records) and member.session_id:
            entries = records.page(member_folders.conversation(ctx, member), None, 2 * ENTRY_CHARS).entries
            return next((transcript.sanitize_entry(each).text for each in entries if each.kind == "prompt"), None)
    return None


def read_last_prompt(ctx: Context, member: Member) -> Entry | None:
    """Return the member's latest prompt, redacted. None if it cannot be read, or lies too far back."""
    with suppress(RostraError):
        if (records := ctx.backend(member.backend).records) and member.session_id:
            entries = records.tail(member_folders.conversation(ctx, member), SEARCH_CHARS).entries
            return next((transcript.sanitize_entry(each) for each in reversed(entries) if each.kind == "prompt"), None)
    return None


def make_title(prompt: str) -> str:
    """Return the start of a prompt's first line, redacted, and short enough for the subject of a commit."""
    lines = textwrap.wrap(redact(prompt).strip().partition("\n")[0].lstrip("# "), TITLE_CHARS - 1)
    return "".join(lines[:1]) + ("…" if lines[1:] else "")
