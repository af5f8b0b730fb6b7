"""One line for each member that says what it asks, does or last said."""

import re
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from rostra.engine.backends.values import Entry
from rostra.engine.context import Context
from rostra.engine.fleet import member_folders, transcript, view
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.store.table import Table
from rostra.engine.system.redaction import redact

MOST_CHARS = 240
TAIL_CHARS = 20_000
"""Enough to reach the tool call before a long result."""
_MAIN_ARGUMENT = re.compile(
    r'"(?:command|cmd|file_?[pP]ath|path|pattern|url|query|description)":\s*("(?:[^"\\]|\\.)*")'
)


class Activity(Struct, frozen=True):
    member_id: str
    kind: Literal["question", "prompt", "tool_call", "answer", "error"]
    text: str
    """One line, with secrets redacted."""


ACTIVITIES = Table("activities", Activity, key="member_id")


def list_activities(ctx: Context) -> dict[str, Activity]:
    """Return each member's activity by its id, from the store alone. An open dialog goes before the record."""
    found = {
        each.member_id: each
        for each in ACTIVITIES.select(ctx.store, f"member_id IN (SELECT id FROM members WHERE {view.CURRENT})")
    }
    for member in MEMBERS.select(ctx.store, "state = 'waiting'"):
        if member.dialog:
            found[member.id] = Activity(member.id, "question", shorten_question(member.dialog.question))
    return found


def update_activity(ctx: Context, member: Member) -> None:
    """Read the end of a member's record, and store its last step if that has changed."""
    records = ctx.backend(member.backend).records
    entries = []
    if records and member.session_id:
        entries = records.tail(member_folders.conversation(ctx, member), TAIL_CHARS).entries
    latest = next(filter(None, (describe_entry(member, entry) for entry in reversed(entries))), None)
    if latest != ACTIVITIES.get(ctx.store, member.id) and (latest or not entries):
        with ctx.store.transaction():
            ACTIVITIES.delete(ctx.store, "member_id = ?", member.id)
            if latest:
                ACTIVITIES.insert(ctx.store, latest)


def forget_deleted(ctx: Context) -> None:
    """Delete the lines of members that no longer exist."""
    gone = "member_id NOT IN (SELECT id FROM members)"
    if ACTIVITIES.count(ctx.store, gone):
        ACTIVITIES.delete(ctx.store, gone)


def describe_entry(member: Member, entry: Entry) -> Activity | None:
    """Return an entry as one line, or None if it tells nothing. A tool call becomes its name and main argument."""
    if entry.kind == "tool_result":
        return None
    text = entry.text
    if entry.kind == "tool_call" and (argument := _MAIN_ARGUMENT.search(text)):
        with suppress(msgspec.DecodeError):
            words = msgspec.json.decode(argument[1].encode(errors="replace"))
            text = f"{text.split()[0]}: {words.replace(member.cwd + '/', '')}"
    text = transcript.sanitize_entry(Entry(kind=entry.kind, text=text), MOST_CHARS).text
    return Activity(member.id, entry.kind, " ".join(text.split())) if text else None


def shorten_question(question: str) -> str:
    """Return a dialog's question as one line. A command to approve goes first, since a row may show little more."""
    lines = [" ".join(line.split()) for line in redact(question).splitlines() if line.strip()]
    return " · ".join(sorted(lines, key=lambda line: not line.startswith("$ ")))[:MOST_CHARS]
