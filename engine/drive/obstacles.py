"""Builds the obstacles that say what holds the autopilot up, and what a person can do about it."""

import time
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.delivery.guard import RELEASE_SECONDS
from rostra.engine.delivery.prompt_queue import HELD
from rostra.engine.drive.backend_choice import Candidate
from rostra.engine.drive.failed_attempts import quote_last_line
from rostra.engine.drive.run_snapshot import ClaimedTask, TaskSummary
from rostra.engine.fleet.members import Member
from rostra.engine.system.text import format_duration
from rostra.engine.work.assignment.idle_workers import TurnEnding
from rostra.engine.work.result.holds import Inspection
from rostra.engine.work.run.drives import Drive, Obstacle
from rostra.engine.workspace.change.inspection import describe_findings, read_findings
from rostra.engine.workspace.file_lists import name_files

_HELPS = {"validate_untrusted": "config trust", "dirty_checkout": "workspace diff", "program_missing": "doctor"}


def _about_task(task: TaskSummary, reason_code: str, message: str) -> Obstacle:
    return Obstacle(
        reason_code=reason_code, message=message, task_id=task.id, verb="task show", arguments={"task": task.id}
    )


def for_parked_task(task: TaskSummary) -> Obstacle:
    why = (task.evidence or "").partition("\n")[0]
    parked = _about_task(task, "task_parked", f"Task {task.number} is parked. {why}".strip())
    return replace(parked, verb="task edit", arguments={"task": str(task.number), "unpark": True})


def for_canceled_dependency(task: TaskSummary) -> Obstacle:
    return _about_task(task, "dependency_canceled", f"Task {task.number} waits for a canceled task.")


def for_worker(ctx: Context, job: ClaimedTask, patience: float) -> Obstacle | None:
    """Return what blocks a live worker in the middle of its task, or None if it can go on by itself."""
    member, found = job.member, None
    if member.state == "waiting":
        found = "worker_waiting", f"waits at a dialog ({member.reason or 'it needs a person'})"
    elif member.state == "limited":
        found = "worker_limited", "has reached its usage limit"
    elif ctx.store.rows("SELECT 1 FROM items WHERE member_id = ? AND stage != 'done' AND stage = 'unknown'", member.id):
        found = "delivery_unknown", "may or may not have got a prompt; see `rostra inbox triage`"
    elif member.blocker and _has_rested(ctx, member, patience):
        found = "worker_held", f"cannot be prompted, because {HELD[member.blocker]}"
    return found and Obstacle(
        reason_code=found[0],
        message=f"{member.name} {found[1]}.",
        task_id=job.task.id,
        member_id=member.id,
        verb="attach",
        arguments={"target": member.id},
        clears_at=member.limited_until,
    )


def for_steered_result(ctx: Context, job: ClaimedTask, patience: float) -> Obstacle | None:
    """Return what keeps a worker from dealing with the prompt for which its result waits."""
    if not job.member.ended:
        return for_worker(ctx, job, patience)
    return Obstacle(
        reason_code="prompt_waiting",
        message=f"Its result waits for a prompt to {job.member.name}, which has ended. `inbox cancel` drops that.",
        task_id=job.task.id,
        member_id=job.member.id,
        verb="resume",
        arguments={"target": job.member.id},
    )


def _has_rested(ctx: Context, member: Member, seconds: float) -> bool:
    """Return whether the member has been idle for so long, and Rostra has not been typing into it just now.

    While a prompt is typed, and until the next look after that, its text shows as a draft.
    """
    now = time.time()
    if member.state not in ("idle", "unknown") or now - member.state_since < seconds:
        return False
    typing = "SELECT 1 FROM items WHERE member_id = ? AND stage != 'done' AND stage = 'typing'"
    sent = "SELECT 1 FROM events WHERE kind = 'prompt.sent' AND at > ? AND member_id = ?"
    return not (ctx.store.rows(typing, member.id) or ctx.store.rows(sent, now - RELEASE_SECONDS, member.id))


def for_question(job: ClaimedTask) -> Obstacle:
    assert job.question
    return Obstacle(
        reason_code="worker_asking",
        message=f"{job.member.name} asks about task {job.task.number}: {' '.join(job.question.text.split())[:1000]}",
        task_id=job.task.id,
        member_id=job.member.id,
        verb="task answer",
        arguments={"task": job.task.id},
    )


def for_provider_retry(job: ClaimedTask) -> Obstacle:
    return _for_provider(job, f"requests on {job.member.backend} fail. It tries them again by itself.")


def for_provider_error(job: ClaimedTask, ending: TurnEnding, retry_at: float | None) -> Obstacle:
    what = f"turn on {job.member.backend} ended with an error. It will try again: {ending.error}"
    return _for_provider(job, what, retry_at)


def _for_provider(job: ClaimedTask, what: str, retry_at: float | None = None) -> Obstacle:
    member = job.member
    return Obstacle(
        reason_code="provider_error",
        message=f"{member.name}'s {what}",
        task_id=job.task.id,
        member_id=member.id,
        verb="attach",
        arguments={"target": member.id},
        clears_at=retry_at,
    )


def for_held_result(job: ClaimedTask, inspection: Inspection) -> Obstacle:
    return Obstacle(
        reason_code="result_held",
        message=f"Task {job.task.number} is held for you, because it touches {inspection.describe_held()}.",
        task_id=job.task.id,
        verb="task edit",
        arguments={"task": job.task.id, "release": True},
    )


def for_failures_in_a_row(count: int, drive: Drive) -> Obstacle:
    message = f"{count} tasks in a row were parked, so no new one starts. Look for a common cause."
    return Obstacle(reason_code="failures_in_a_row", message=message, verb="run drive", arguments=drive.arguments)


def for_no_backend(seats: Sequence[Candidate]) -> Obstacle:
    """Return the obstacle for when no backend is set up, or every account is at its usage limit."""
    if not seats:
        return Obstacle(reason_code="no_backend", message="No agent that the role may use is set up.", verb="doctor")
    names = ", ".join(f"{seat.left.backend}:{seat.left.label}" for seat in seats)
    return Obstacle(
        reason_code="usage_limit",
        message=f"Every account that could take a task is at its usage limit: {names}.",
        verb="auth capacity",
        clears_at=min(filter(None, (seat.left.limited_until for seat in seats)), default=None),
    )


def for_run_limit(name: str, most: int) -> Obstacle:
    way = f"Raise it with `rostra config set limits.{name} N -x`, then `rostra run reload -x`."
    message = f"Tasks are ready, but the run's limit `{name}` of {most} is reached. {way}"
    return Obstacle(reason_code="ceiling_reached", message=message, verb="status")


def for_refusal(receipt: dict[str, Any], drive: Drive, task: TaskSummary, key: str) -> Obstacle:
    """Turn the receipt of a refused step into an obstacle.

    Unless a more helpful command is known, it suggests `run drive`, which retries at once.
    """
    reason = receipt["reason_code"]
    verb, arguments = (_HELPS[reason], {}) if reason in _HELPS else ("run drive", drive.arguments)
    if reason == "dirty_checkout" and receipt.get("checkout", task.project) != task.project:
        arguments = {"target": receipt["checkout"]}
    findings = read_findings(receipt) if reason == "inspection_stopped" else []
    marked = [each.path for each in findings if each.kind == "conflict_markers"]
    if reason == "copied_file_committed" or marked:
        why = f"Resolve the conflict markers in {name_files(marked)}." if marked else receipt["message"]
        verb, arguments = "task reopen", {"task": str(task.number), "reason": why}
    elif reason == "inspection_stopped":
        verb, arguments = "task edit", {"task": str(task.number), "allow": receipt["files"]}
    cause = f"{receipt['message']}{quote_last_line(str(receipt.get('output') or ''))}"
    if marked:
        way = "If that is meant, `task edit --allow PATH` lets it through."
        cause = f"It was stopped: {describe_findings(findings)}. {way}"
    if seconds := receipt.get("retry_after_seconds"):
        cause = f"The run's limit `{receipt['limit']}` is reached, so spawning rests for {format_duration(seconds)}."
    return Obstacle(
        reason_code=reason,
        message=f"Task {task.number}: {cause}" if task.number else cause,
        cause=cause,
        task_id=task.id if task.number else None,
        verb=verb,
        arguments=arguments,
        key=key,
        clears_at=time.time() + seconds if seconds else None,
    )


def for_full_places(drive: Drive) -> Obstacle:
    message = f"{', '.join(drive.places)} has as many members as its `workers` allows. Stop one, or raise that."
    return Obstacle(reason_code="ceiling_reached", message=message, verb="active")
