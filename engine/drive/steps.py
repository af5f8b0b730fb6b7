"""The autopilot's steps. Each can be cut off anywhere and taken again."""

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.drive import failed_attempts, run_snapshot
from rostra.engine.drive.backend_choice import Seat
from rostra.engine.drive.run_snapshot import Job, Step
from rostra.engine.drive.verb_runner import Hands
from rostra.engine.errors import Refused
from rostra.engine.system.text import duration
from rostra.engine.work import assignments
from rostra.engine.workspace.file_lists import name_files


def require_validate(ctx: Context, project: str) -> None:
    """Also before each landing: a result that has landed may have taken `validate` out of the project's file."""
    settings, trusted = layers.workspace(ctx.store, project)
    if not settings.validate:
        message = (
            f"{project} has no [workspace] validate, so nothing would check what lands. Set one in rostra.toml and "
            "run `rostra config trust -x`, or accept that with `rostra run drive --no-validate -x`."
        )
        raise Refused("validate_required", message, next_action="set_validate")
    if not trusted:
        message = f"The [workspace] of {project} is not trusted, so `validate` cannot run. See `rostra config trust`."
        raise Refused("validate_untrusted", message, next_action="trust_config")


def _parks(hands: Hands, task: Step) -> bool:
    """Park it if its attempts are used up."""
    if len(spent := failed_attempts.used(hands.ctx, task.id)) < hands.attempts:
        return False
    hands.do("task edit", task=task.id, park=failed_attempts.account(spent))
    return True


def _note(
    hands: Hands, task: Step, kind: failed_attempts.Kind, cause: str, evidence: str, *, counted: bool = True
) -> failed_attempts.Setback:
    return failed_attempts.note(hands.ctx, hands.drive.run_id, task.id, kind, cause, evidence, counted=counted)


def spawn(hands: Hands, task: Step, seat: Seat) -> None:
    for each in assignments.of_task(hands.ctx, task.id):
        if each.kind == "work" and each.state == "failed":
            _note(hands, task, "gave_up", each.id, f"{each.member_name} gave up.\n{each.summary or ''}")
    if not _parks(hands, task):
        hands.do("spawn", role=hands.drive.role, task=task.id, coding_agent=seat.left.backend, account=seat.account)


def integrate(hands: Hands, job: Job) -> None:
    """A failed check or a conflict is stored by the verb, and `send_back` starts from that record."""
    if hands.drive.validate:
        require_validate(hands.ctx, job.assignment.project)
    hands.do("workspace integrate", assignment=job.assignment.id, no_validate=not hands.drive.validate)


def close(hands: Hands, job: Job) -> None:
    summary = f"Done by {job.member.name}, and closed by the autopilot."
    hands.do("task close", task=job.task.id, summary=summary)


def send_back(hands: Hands, job: Job) -> None:
    tried = job.integration
    assert tried
    if tried.outcome == "integration_conflict":
        report = f"The result conflicts with {tried.target} in {name_files(tried.files)}."
        _note(hands, job.task, "integration_conflict", tried.id, report)
    else:
        report = f"{tried.failure}\n{tried.output or ''}".rstrip()
        _note(hands, job.task, "validate_failed", tried.id, report)
    if not _parks(hands, job.task):
        hands.do("task reopen", task=job.task.id, reason=report)


def recover(hands: Hands, job: Job) -> None:
    member, work = job.member, job.assignment
    # One that a person stopped, or that had ended before its task came back to it, did not die at its work.
    died = not member.stopped and not (work.rounds and member.state_since < work.updated_at)
    reason = f"{member.name} ended before it finished ({member.state}: {member.reason})."
    _note(hands, job.task, "died", f"{work.id} launch {member.launch}", reason, counted=died)
    if not _parks(hands, job.task):
        hands.do("task recover", **run_snapshot.recovery(job, reason))


def remind(hands: Hands, job: Job, idle_seconds: float) -> None:
    ctx, member, task = hands.ctx, job.member, job.task
    sent = failed_attempts.reminders(ctx, task.id)
    since = max(sent[-1].at if sent else 0, member.created_at)
    sql = """SELECT json_extract(data, '$.was') FROM events WHERE task_id = ? AND kind = 'member.state'
        AND member_id = ? AND at > ? ORDER BY seq DESC LIMIT 1"""
    # A usage limit, a declined dialog or a move to another account ended its turn for it.
    cut_short = ctx.store.value(sql, task.id, member.id, since) in ("limited", "waiting")
    evidence = f"{member.name} was idle for {duration(idle_seconds)} without finishing."
    counted = not cut_short and member.home_since <= since
    setback = _note(hands, task, "idle", f"{job.assignment.id} idle {len(sent)}", evidence, counted=counted)
    if not _parks(hands, task):
        prompt = run_snapshot.REMINDER.format(number=task.number)
        hands.do(
            "handoff",
            setback.operation_id,
            target=member.id,
            prompt=prompt,
            supersede=run_snapshot.REMINDER_KEY,
            wait=0,
        )


def make_room(hands: Hands, job: Job) -> None:
    """Its task is parked and others wait for its slot. It can be resumed."""
    hands.do("member stop", target=job.member.id)
