"""The autopilot's steps that start, prompt, replace or stop a worker or a reviewer."""

from rostra.engine.context import Context
from rostra.engine.drive import failed_attempts, run_snapshot, steps
from rostra.engine.drive.backend_choice import Candidate
from rostra.engine.drive.failed_attempts import FAILED_ATTEMPTS, FailedAttempt
from rostra.engine.drive.run_snapshot import ClaimedTask, TaskSummary
from rostra.engine.drive.verb_runner import StepRefused, VerbRunner
from rostra.engine.fleet import member_folders, transcript
from rostra.engine.system.text import format_duration
from rostra.engine.work.assignment import assignments, questions
from rostra.engine.work.assignment.idle_workers import TurnEnding
from rostra.engine.work.result import steering

REVIEWER = "reviewer"
VERDICT_REMINDER = (
    "You ended your turn, but gave no verdict on task {number}, and no one reads what you write here. To approve, call "
    "`finish` with `status: completed`. To reject, call it with `status: failed` and say what must change."
)
RESTARTED = "You were cut off by a restart. Your files are as you left them, but your running commands have ended."
MOVED = "You were cut off, and go on in a copy of your folder. It may lack your last edits and whatever git ignores."
SUMMARY_CHARS = 6000


def spawn_worker(runner: VerbRunner, task: TaskSummary, seat: Candidate) -> None:
    """Count the attempts that earlier workers gave up, then spawn a new worker or park the task."""
    earlier = [each for each in assignments.of_task(runner.ctx, task.id) if each.kind == "work"]
    for each in earlier:
        if each.state == "failed" and not FAILED_ATTEMPTS.get(runner.ctx.store, each.id):
            said, was_told = " ".join((each.summary or "").split()), steering.was_told(runner.ctx, each)
            how = f"gave up{' after your prompt' if was_told else ''}: {said[:300].rstrip('.')}."
            evidence = f"{each.member_name} {how}\n{each.summary}"
            if was_told:
                # A new worker would know nothing of that prompt, and might do just what it was meant to stop.
                steps.park(runner, task, evidence)
            steps.record(runner, task, "gave_up", each.id, evidence, counted=not was_told)
            if was_told:
                return
    if not steps.park_if_exhausted(runner, task):
        last = next((each for each in reversed(earlier) if each.state != "aborted"), None)
        take_over = bool(last and last.state == "recovered" and _find_handover(runner.ctx, last.id))
        where = {"coding_agent": seat.left.backend, "account": seat.account, "on": seat.place}
        runner.do("spawn", None, role=runner.drive.role, task=task.id, take_over=take_over, **where)


def spawn_reviewer(runner: VerbRunner, job: ClaimedTask, seat: Candidate) -> None:
    """Count the rejections of earlier results, then spawn a reviewer or park the task."""
    for each in assignments.of_task(runner.ctx, job.task.id):
        if each.state == "rejected":
            said = " ".join((each.summary or "").split())
            evidence = f"{each.member_name} rejected it: {said[:300]}\n{each.summary}"
            steps.record(runner, job.task, "rejected", each.id, evidence)
    if not steps.park_if_exhausted(runner, job.task):
        where = {"coding_agent": seat.left.backend, "account": seat.account, "on": seat.place}
        runner.do("spawn", None, role=REVIEWER, task=job.task.id, **where)


def resume_member(runner: VerbRunner, job: ClaimedTask) -> None:
    """Bring back a member whose tmux server or pod ended. If it cannot be resumed, another takes over its worktree."""
    member, work = job.member, job.assignment
    why = (
        f"was cut off on {member.place}: {member.reason}" if member.place else "was cut off when its tmux server ended"
    )
    evidence = f"{member.name} {why}."
    steps.record(runner, job.task, "cut_off", f"{work.id} cut off {member.launch}", evidence, counted=False)
    try:
        runner.do("resume", target=member.id)
    except StepRefused as refusal:
        if not work.reviews:
            _record_handover(runner, job, f"{why}, and could not be resumed ({refusal.receipt['reason_code']})")
        (retire_reviewer if work.reviews else recover_task)(runner, job)


def recover_task(runner: VerbRunner, job: ClaimedTask) -> None:
    """Record a worker's death, then open its task again, or park it."""
    member, work = job.member, job.assignment
    # One that was stopped, or that had ended before its task came back to it, did not die at its work.
    died = not member.stopped and not (work.rounds and member.state_since < work.updated_at)
    died = died and not _find_handover(runner.ctx, work.id)
    reason = f"{member.name} ended before it finished ({member.state}: {member.reason})."
    steps.record(runner, job.task, "died", f"{work.id} launch {member.launch}", reason, counted=died)
    if not steps.park_if_exhausted(runner, job.task):
        parking = failed_attempts.find_latest(runner.ctx, job.task.id, "parked", work.created_at)
        cause = _find_handover(runner.ctx, work.id) or (parking if member.stopped else None)
        runner.do("task recover", **run_snapshot.recover_arguments(job, cause.evidence if cause else reason))


def retire_reviewer(runner: VerbRunner, job: ClaimedTask) -> None:
    silence = FAILED_ATTEMPTS.get(runner.ctx.store, f"{job.assignment.id} silent")
    reason = silence.evidence if silence else f"{job.member.name} ended without a verdict."
    runner.do("task recover", **run_snapshot.recover_arguments(job, reason))


def was_in_state(ctx: Context, job: ClaimedTask, *states: str) -> bool:
    """Return whether an idle member came straight from one of these states, with no prompt since."""
    sql = """SELECT json_extract(data, '$.was'), at FROM events INDEXED BY events_by_task
        WHERE task_id = ? AND kind = 'member.state' AND member_id = ? ORDER BY seq DESC LIMIT 1"""
    rows = ctx.store.rows(sql, job.task.id, job.member.id) if job.idle_since else []
    prompted = "SELECT 1 FROM events WHERE kind = 'prompt.sent' AND at > ? AND member_id = ?"
    return bool(rows) and rows[0][0] in states and not ctx.store.rows(prompted, rows[0][1], job.member.id)


def _is_excused(ctx: Context, job: ClaimedTask, ending: TurnEnding, reminded_at: float) -> bool:
    """Return whether an error, a usage limit, a declined dialog, a restart or a move to an account ended its turn."""
    moved = job.member.home_since > max(reminded_at, job.member.created_at)
    return bool(ending.errors) or moved or was_cut_off(ctx, job) or was_in_state(ctx, job, "limited", "waiting")


def was_cut_off(ctx: Context, job: ClaimedTask) -> bool:
    """Return whether the member has had no prompt since it was resumed after a restart."""
    cut = FAILED_ATTEMPTS.get(ctx.store, f"{job.assignment.id} cut off {job.member.launch - 1}")
    prompted = "SELECT 1 FROM events WHERE kind = 'prompt.sent' AND at > ? AND member_id = ?"
    return cut is not None and not ctx.store.rows(prompted, cut.at, job.member.id)


def remind_worker(runner: VerbRunner, job: ClaimedTask, idle_seconds: float, ending: TurnEnding) -> None:
    """Record that a worker went idle, then prompt it to finish its task, or park the task.

    One whose last words are a question is reminded once. If it asks again, that is stored as its question.
    """
    ctx, member, task = runner.ctx, job.member, job.task
    sent = failed_attempts.list_reminders(ctx, task.id)
    asked = f"{job.assignment.id} asks {job.assignment.rounds} {len(questions.list_answered(ctx, task.id))}"
    if ending.asks and any(each.cause == asked for each in sent):
        questions.ask(ctx, job.assignment, ending.last_words)
        return
    counted = not ending.asks and not _is_excused(ctx, job, ending, sent[-1].at if sent else 0)
    was_told = steering.was_told(ctx, job.assignment)
    if counted and was_told and steering.CHANGED_SINCE in (job.assignment.report or ""):
        steps.park(runner, task, f"{member.name} did not submit again after your prompt.{ending.quote()}")
        return
    evidence = f"{member.name} was idle for {format_duration(idle_seconds)} without finishing.{ending.quote()}"
    cause = asked if ending.asks else f"{job.assignment.id} idle {len(sent)}"
    failure = steps.record(runner, task, "idle", cause, evidence, counted=counted)
    if not steps.park_if_exhausted(runner, task):
        _send_reminder(
            runner, job, failure, run_snapshot.REMINDER + (f" {steering.OPERATOR_FIRST}" if was_told else "")
        )


def remind_reviewer(runner: VerbRunner, job: ClaimedTask, idle_seconds: float, ending: TurnEnding) -> None:
    """Remind an idle reviewer to give its verdict. If it stays silent after that, stop it."""
    review = job.assignment
    sent = failed_attempts.list_reminders(runner.ctx, job.task.id, "no_verdict")
    evidence = f"{job.member.name} was idle for {format_duration(idle_seconds)} and gave no verdict.{ending.quote()}"
    if _is_excused(runner.ctx, job, ending, sent[-1].at if sent else 0):
        cause = f"{review.id} excused {len(sent)}"
    elif any(each.cause == review.id for each in sent):
        steps.record(runner, job.task, "no_verdict", f"{review.id} silent", evidence, counted=False)
        runner.do("member stop", target=job.member.id, force=True)
        return
    else:
        cause = review.id
    _send_reminder(
        runner, job, steps.record(runner, job.task, "no_verdict", cause, evidence, counted=False), VERDICT_REMINDER
    )


def _send_reminder(runner: VerbRunner, job: ClaimedTask, failure: FailedAttempt, text: str) -> None:
    prompt, key = text.format(number=job.task.number), run_snapshot.REMINDER_KEY
    if was_cut_off(runner.ctx, job):
        prompt = f"{MOVED if job.member.place else RESTARTED} {prompt.partition('. ')[2]}"
    runner.do("handoff", failure.operation_id, target=job.member.id, prompt=prompt, supersede=key, wait=0)


def _find_handover(ctx: Context, assignment_id: str) -> FailedAttempt | None:
    return FAILED_ATTEMPTS.get(ctx.store, f"{assignment_id} handed over")


def _record_handover(runner: VerbRunner, job: ClaimedTask, why: str) -> None:
    """Record that the next worker takes over this one's worktree, with the end of its conversation as a summary."""
    member, summary = job.member, ""
    if member.session_id and (records := runner.ctx.backend(member.backend).records):
        entries = records.tail(member_folders.conversation(runner.ctx, member), transcript.TAIL_CHARS).entries
        shown = [transcript.sanitize_entry(each, 600) for each in entries if each.kind in ("answer", "tool_call")]
        summary = transcript.render(shown)[-SUMMARY_CHARS:]
    sent_back = (
        f"\nIt had been sent back with this:\n{job.assignment.report[:SUMMARY_CHARS]}" if job.assignment.report else ""
    )
    evidence = f"{member.name} {why}.{sent_back}" + (summary and f"\nThe last that it said and did:\n{summary}")
    steps.record(runner, job.task, "handed_over", f"{job.assignment.id} handed over", evidence, counted=False)


def hand_over(runner: VerbRunner, job: ClaimedTask) -> None:
    """Stop a member at its usage limit. Its task is then recovered, and goes to a backend with capacity."""
    _record_handover(runner, job, "reached its usage limit")
    runner.do("member stop", target=job.member.id, force=True)


def stop_over_budget(runner: VerbRunner, job: ClaimedTask, evidence: str) -> None:
    """Stop the member of a task that has used up its budget, and park the task."""
    _record_handover(runner, job, "was stopped at the task's budget")
    runner.do("member stop", target=job.member.id, force=True)
    if question := questions.find_open(runner.ctx, job.assignment.id):
        evidence += f" Its open question: “{' '.join(question.text.split())[:500]}”"
    steps.park(runner, job.task, evidence)


def free_slot(runner: VerbRunner, job: ClaimedTask) -> None:
    """Stop the worker of a parked task, so that another task gets its slot. It can be resumed later."""
    runner.do("member stop", target=job.member.id)
