"""Finds out since when a member with an assignment has been idle, and how its last turn ended."""

from typing import NamedTuple

from rostra.engine.backends import background
from rostra.engine.context import Context
from rostra.engine.fleet import member_folders, transcript
from rostra.engine.fleet.members import Member
from rostra.engine.hosts import leases
from rostra.engine.system import processes
from rostra.engine.work.assignment.assignments import Assignment

WORDS_CHARS = 1000
BACKGROUND_SECONDS = 30 * 60
"""How long a member may wait for a background command if its task has no time limit. A server never ends."""


class TurnEnding(NamedTuple):
    """The end of a member's conversation, redacted."""

    last_words: str = ""
    errors: int = 0
    """How many turns in a row have ended with an error, with no answer of the model since."""
    error: str = ""

    @property
    def asks(self) -> bool:
        return self.last_words.rstrip("*_` ").endswith(("?", "\N{FULLWIDTH QUESTION MARK}"))

    def quote(self) -> str:
        """Return a sentence with the last words on one line, led by a space; empty if there were none."""
        return self.last_words and f" Its last words: “{' '.join(self.last_words.split())}”"


def idle_since(ctx: Context, assignment: Assignment, member: Member) -> float | None:
    """Return when an idle member last did anything; None if it is not idle, or a prompt is on its way to it.

    A turn can be too short to be observed, so a finished prompt or a change in its record also counts as activity.
    """
    if assignment.state != "working" or member.state != "idle":
        return None
    if ctx.store.rows("SELECT 1 FROM items WHERE member_id = ? AND stage != 'done'", member.id):
        return None
    since = max(member.state_since, member.progress_at or 0, assignment.updated_at)
    sql = "SELECT max(at) FROM events WHERE kind = 'prompt.done' AND at > ? AND member_id = ?"
    return float(ctx.store.value(sql, since, member.id) or since)


def read_ending(ctx: Context, member: Member) -> TurnEnding:
    """Read the end of the member's record. The result is empty for a backend that keeps none."""
    if not (member.session_id and (records := ctx.backend(member.backend).records)):
        return TurnEnding()
    errors: list[str] = []
    for entry in reversed(records.tail(member_folders.conversation(ctx, member), transcript.TAIL_CHARS).entries):
        if entry.kind == "error":
            errors.append(" ".join(transcript.sanitize_entry(entry, 200).text.split()))
        elif entry.kind == "answer" and not errors:
            words = transcript.sanitize_entry(entry).text
            return TurnEnding(last_words="…" + words[-WORDS_CHARS:] if words[WORDS_CHARS:] else words)
        elif entry.kind != "prompt":
            break
    return TurnEnding(errors=len(errors), error=errors[0] if errors else "")


def waits_for_background(ctx: Context, member: Member) -> bool:
    """Return whether the member has left a command running whose end will start its next turn."""
    if member.place:
        return bool((lease := leases.find_running(ctx, member)) and lease.waits_for_command)
    process = processes.find(member.pid, member.started)
    conversation = member_folders.conversation(ctx, member)
    return process is not None and background.waits_for_command(member.backend, conversation, process)
