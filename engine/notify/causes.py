"""Finds what the user should be notified of, and records it so that each cause is notified only once."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from rostra.engine.config.schema import Occasion
from rostra.engine.context import Context
from rostra.engine.fleet import freshness
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.notify import pull_request_causes
from rostra.engine.work.run.drives import DRIVES, ON

SETTLE_SECONDS = 1.5
"""How long a state must last to be notified. This skips the pause before a queued prompt, for example."""
NEWS_SECONDS = 600
"""A death or an autopilot stop older than this is not notified: no supervisor saw it in time."""
_CANDIDATES = """standby IS NULL AND (state IN ('waiting', 'limited') OR (state = 'idle' AND unseen)
    OR (state IN ('lost', 'exited') AND state_since > ? AND launch AND NOT stopped AND exit_code IS NOT 0))"""


class Cause(NamedTuple):
    """One reason to notify the user."""

    kind: Occasion
    subject: str
    """The id of a member, a run, a question or a pull request."""
    since: float
    text: str
    project: str
    detail: str = ""
    """Distinguishes one dialog, or one stop of the autopilot, from the next."""
    member: Member | None = None


def find_causes(ctx: Context, now: float) -> Iterator[Cause]:
    """Yield every current reason to notify, whether or not it was notified before."""
    members = MEMBERS.select(ctx.store, _CANDIDATES, now - NEWS_SECONDS)
    driven = {drive.run_id for drive in DRIVES.select(ctx.store, ON)} if members else set()
    for member in members:
        kind, words = _describe_state(member)
        # The autopilot sees to its workers' turns and deaths.
        tended = member.task_id and member.run_id in driven and kind in ("finished", "died")
        # Until a new supervisor has looked, a stored state may be days old.
        if not tended and (member.ended or freshness.is_fresh(ctx, member.socket)):
            text = f"{member.name} {words} ({os.path.basename(member.project)})"
            detail = member.dialog.id if member.dialog else ""
            yield Cause(kind, member.id, member.state_since, text, member.project, detail, member)
    for asked in ctx.store.rows("SELECT id, member_id, asked_at FROM open_questions"):
        if asker := MEMBERS.get(ctx.store, asked["member_id"]):
            text = f"{asker.name} has a question: see `rostra brain` ({os.path.basename(asker.project)})"
            yield Cause("waiting", asked["id"], asked["asked_at"], text, asker.project)
    for drive in DRIVES.select(ctx.store, "state IN ('stuck', 'done') AND since > ?", now - NEWS_SECONDS):
        words = "has closed every task" if drive.state == "done" else "needs you: see `rostra brain`"
        text = f"The autopilot {words} ({os.path.basename(drive.project)})"
        # A step that is tried again and fails as before stops it anew, but for the same cause.
        closed = ctx.store.value("SELECT count(*) FROM tasks WHERE run_id = ? AND state = 'closed'", drive.run_id)
        parkings = "SELECT count(*) FROM events WHERE kind = 'task.parked' AND run_id = ?"
        why = sorted({each.reason_code for each in drive.obstacles})
        detail = f"{drive.state} {closed} {ctx.store.value(parkings, drive.run_id)} {' '.join(why)}"
        yield Cause("autopilot", drive.run_id, drive.started_at, text, drive.project, detail)
    for news in pull_request_causes.find_news(ctx):
        yield Cause("pull_request", news.pull_id, 0, news.text, news.project, news.detail)


def _describe_state(member: Member) -> tuple[Occasion, str]:
    match member.state:
        case "waiting":
            return "waiting", "waits for your answer"
        case "limited":
            return "limited", "has reached its usage limit"
        case "idle":
            return "finished", "has finished a turn"
    return "died", f"died: {member.reason}"


def record_if_new(ctx: Context, cause: Cause) -> bool:
    """Record a cause as notified, and return whether it is new.

    It is recorded before anyone is told, so a kill may lose a notification but never repeats one.
    """
    rows = ctx.store.rows("SELECT kind, detail, since FROM notified WHERE subject = ?", cause.subject)
    if (cause.kind, cause.detail, cause.since) in map(tuple, rows):
        return False
    same_spell = bool(rows) and rows[0]["kind"] == cause.kind and not _state_changed_since(ctx, cause, rows[0]["since"])
    known = {row["detail"] for row in rows} if same_spell else set()
    with ctx.store.transaction():
        ctx.store.change("DELETE FROM notified WHERE subject = ? OR since < ? AND " + _GONE, cause.subject, cause.since)
        for detail in known | {cause.detail}:
            ctx.store.change("INSERT INTO notified VALUES (?, ?, ?, ?)", cause.subject, cause.kind, detail, cause.since)
    # A dialog that could not be read at first, or no longer can, is still the same one.
    return not same_spell or bool(cause.detail and known - {""} and cause.detail not in known)


_GONE = """subject NOT IN (
    SELECT id FROM members UNION ALL SELECT run_id FROM drives UNION ALL SELECT id FROM open_questions
    UNION ALL SELECT id FROM pull_requests WHERE state = 'open')"""


def _state_changed_since(ctx: Context, cause: Cause, since: float) -> bool:
    """Return whether the subject has been in another state since then. `unknown` does not count."""
    if cause.since == since or cause.member is None:
        return cause.since != since
    sql = """SELECT 1 FROM events WHERE kind = 'member.state' AND at > ? AND member_id = ?
        AND json_extract(data, '$.state') NOT IN (?, 'unknown') LIMIT 1"""
    return bool(ctx.store.rows(sql, since, cause.subject, cause.member.state))
