"""The autopilot's steps. Each can be interrupted at any point and taken again."""

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.drive import failed_attempts, run_snapshot
from rostra.engine.drive.backend_choice import Candidate
from rostra.engine.drive.run_snapshot import ClaimedTask, TaskSummary
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.errors import Refused
from rostra.engine.system.text import format_duration
from rostra.engine.work import assignments
from rostra.engine.workspace.file_lists import name_files


def require_validate(ctx: Context, project: str) -> None:
    """Check that the project has a trusted `validate` command.

    This is repeated before each landing, since a landed result may have removed it from the project's file.
    """
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not settings.validate:
        message = (
            f"{project} has no [workspace] validate, so nothing would check what lands. Set one in rostra.toml and "
            "run `rostra config trust -x`, or accept that with `rostra run drive --no-validate -x`."
        )
        raise Refused("validate_required", message, next_action="set_validate")
    if not trusted:
        message = f"The [workspace] of {project} is not trusted, so `validate` cannot run. See `rostra config trust`."
        raise Refused("validate_untrusted", message, next_action="trust_config")


def _park_if_exhausted(hands: VerbRunner, task: TaskSummary) -> bool:
    """Park the task if its attempts are used up, and return whether it was parked."""
    if len(spent := failed_attempts.list_counted(hands.ctx, task.id)) < hands.attempts:
        return False
    hands.do("task edit", task=task.id, park=failed_attempts.format_attempts(spent))
    return True


def _record_failure(
    hands: VerbRunner, task: TaskSummary, kind: failed_attempts.Kind, cause: str, evidence: str, *, counted: bool = True
) -> failed_attempts.FailedAttempt:
    return failed_attempts.record_attempt(
        hands.ctx, hands.drive.run_id, task.id, kind, cause, evidence, counted=counted
    )


def spawn_worker(hands: VerbRunner, task: TaskSummary, seat: Candidate) -> None:
    """Count the attempts that earlier workers gave up, then spawn a new worker or park the task."""
    for each in assignments.of_task(hands.ctx, task.id):
        if each.kind == "work" and each.state == "failed":
            _record_failure(hands, task, "gave_up", each.id, f"{each.member_name} gave up.\n{each.summary or ''}")
    if not _park_if_exhausted(hands, task):
        hands.do("spawn", role=hands.drive.role, task=task.id, coding_agent=seat.left.backend, account=seat.account)


def integrate_result(hands: VerbRunner, job: ClaimedTask) -> None:
    """Land a submitted result. The verb stores a failed check or a conflict, which `send_back` then reads."""
    if hands.drive.validate:
        require_validate(hands.ctx, job.assignment.project)
    hands.do("workspace integrate", assignment=job.assignment.id, no_validate=not hands.drive.validate)


def close_task(hands: VerbRunner, job: ClaimedTask) -> None:
    summary = f"Done by {job.member.name}, and closed by the autopilot."
    hands.do("task close", task=job.task.id, summary=summary)


def send_back(hands: VerbRunner, job: ClaimedTask) -> None:
    """Count a failed integration as an attempt, then reopen the task with the evidence, or park it."""
    tried = job.integration
    assert tried
    if tried.outcome == "integration_conflict":
        report = f"The result conflicts with {tried.target} in {name_files(tried.files)}."
        _record_failure(hands, job.task, "integration_conflict", tried.id, report)
    else:
        report = f"{tried.failure}\n{tried.output or ''}".rstrip()
        _record_failure(hands, job.task, "validate_failed", tried.id, report)
    if not _park_if_exhausted(hands, job.task):
        hands.do("task reopen", task=job.task.id, reason=report)


def recover_task(hands: VerbRunner, job: ClaimedTask) -> None:
    """Record a worker's death, then open its task again, or park it."""
    member, work = job.member, job.assignment
    # One that a person stopped, or that had ended before its task came back to it, did not die at its work.
    died = not member.stopped and not (work.rounds and member.state_since < work.updated_at)
    reason = f"{member.name} ended before it finished ({member.state}: {member.reason})."
    _record_failure(hands, job.task, "died", f"{work.id} launch {member.launch}", reason, counted=died)
    if not _park_if_exhausted(hands, job.task):
        hands.do("task recover", **run_snapshot.recover_arguments(job, reason))


def remind_worker(hands: VerbRunner, job: ClaimedTask, idle_seconds: float) -> None:
    """Record that a worker went idle, then prompt it to finish its task, or park the task."""
    ctx, member, task = hands.ctx, job.member, job.task
    sent = failed_attempts.list_reminders(ctx, task.id)
    since = max(sent[-1].at if sent else 0, member.created_at)
    sql = """SELECT json_extract(data, '$.was') FROM events WHERE task_id = ? AND kind = 'member.state'
        AND member_id = ? AND at > ? ORDER BY seq DESC LIMIT 1"""
    # A usage limit, a declined dialog or a move to another account ended its turn for it.
    cut_short = ctx.store.value(sql, task.id, member.id, since) in ("limited", "waiting")
    evidence = f"{member.name} was idle for {format_duration(idle_seconds)} without finishing."
    counted = not cut_short and member.home_since <= since
    setback = _record_failure(hands, task, "idle", f"{job.assignment.id} idle {len(sent)}", evidence, counted=counted)
    if not _park_if_exhausted(hands, task):
        prompt = run_snapshot.REMINDER.format(number=task.number)
        hands.do(
            "handoff",
            setback.operation_id,
            target=member.id,
            prompt=prompt,
            supersede=run_snapshot.REMINDER_KEY,
            wait=0,
        )


def free_slot(hands: VerbRunner, job: ClaimedTask) -> None:
    """Stop the worker of a parked task, so that another task gets its slot. It can be resumed later."""
    hands.do("member stop", target=job.member.id)
