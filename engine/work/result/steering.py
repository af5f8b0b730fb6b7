"""Keeps a result from landing while its worker may still change it, because someone has told it more."""

import time

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import ITEMS, QueueItem
from rostra.engine.errors import Refused
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.workspace import worktrees

LAST_TURN_SECONDS = 120
"""How long the turn that submitted a result can hold it back. Someone may have typed into that turn."""
OPERATOR_FIRST = "But if the operator has told you to stop, do no more, and finish with `status: failed`."
CHANGED_SINCE = (
    "You have been told more, or your worktree has changed since you submitted, so your result has not landed. If it "
    "should land, commit what belongs to the task and finish again. If it should not, finish with the status `failed`."
)


def find_open_prompt(ctx: Context, work: Assignment) -> QueueItem | None:
    """Return a prompt for the worker that waits, or whose turn runs. Rostra's own do not count."""
    found = prompt_queue.open_items(ctx, work.member_id)
    return next((each for each in found if each.kind == "prompt" and not (each.key or "").startswith("rostra:")), None)


def was_told(ctx: Context, work: Assignment, since: float = 0) -> bool:
    """Return whether the worker has been given a prompt since then, other than its first and Rostra's own."""
    where = """member_id = ?1 AND kind = 'prompt' AND coalesce(key, '') NOT LIKE 'rostra:%' AND typed_at > ?2
        AND rowid > (SELECT min(rowid) FROM items WHERE member_id = ?1)"""
    return bool(ITEMS.count(ctx.store, where, work.member_id, since))


def _has_had_later_turn(ctx: Context, work: Assignment) -> bool:
    sql = """SELECT 1 FROM events INDEXED BY events_by_task WHERE task_id = ? AND member_id = ? AND at > ?
        AND kind = 'member.state' AND json_extract(data, '$.state') = 'busy'"""
    sent = "SELECT 1 FROM events WHERE kind = 'prompt.sent' AND at > ? AND member_id = ?"
    since, member_id = work.updated_at, work.member_id
    return bool(ctx.store.rows(sql, work.task_id, member_id, since) or ctx.store.rows(sent, since, member_id))


def is_steered(ctx: Context, work: Assignment) -> bool:
    """Return whether the worker of a submitted result has a prompt on its way, or is in a turn."""
    if find_open_prompt(ctx, work):
        return True
    if not (member := MEMBERS.get(ctx.store, work.member_id)) or member.state not in ("busy", "waiting"):
        return False
    return time.time() - work.updated_at < LAST_TURN_SECONDS or _has_had_later_turn(ctx, work)


def has_later_work(ctx: Context, work: Assignment) -> bool:
    """Return whether, since it submitted, the worker has been told more, has committed, or has left edits."""
    if was_told(ctx, work, work.updated_at):
        return True
    if not (worktree := worktrees.WORKTREES.get(ctx.store, work.worktree_id)) or worktree.lacks_folder:
        return False
    if worktrees.tip(ctx, worktree.path) != work.result:
        return True
    return _has_had_later_turn(ctx, work) and not worktrees.is_clean(ctx, worktree.path)


def require_final(ctx: Context, asked: Assignment) -> None:
    """Refuse to land a result that has been replaced. The autopilot also refuses one that may yet be."""
    now = assignments.get(ctx, asked.id)
    if (now.state, now.result) != (asked.state, asked.result):
        message = f"Another result was submitted meanwhile. See `rostra assignment show {asked.id}`."
        raise Refused("assignment_changed", message, next_action="inspect_task")
    if ctx.supervisor and (is_steered(ctx, now) or has_later_work(ctx, now)):
        raise Refused("assignment_changed", f"{now.member_name} is at work on it again.", next_action="retry_later")
