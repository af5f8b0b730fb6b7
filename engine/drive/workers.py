"""Chooses the next step for a worker or a reviewer in the middle of its assignment."""

import time
from functools import partial

from rostra.engine.drive import budgets, failed_attempts, obstacles, spawns, steps, worker_steps
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.fleet import freshness, members
from rostra.engine.work.assignment import assignments, idle_workers
from rostra.engine.work.assignment.idle_workers import TurnEnding

DEATH_SECONDS = 2.0
"""How long a worker must stay ended to count as dead, since an account move ends it for a moment."""
RESET_SECONDS = 5.0
"""How long after a usage limit's reset an agent gets to continue by itself."""
LONGEST_BACKOFF_SECONDS = 1800.0
MOST_RESUMES = 5
"""How often in an hour a task's member is resumed. After that it may itself be what ends its tmux server."""
RETRY_SECONDS = 10
"""How long an agent's own retry must go without an error before its provider counts as back."""


def tend_member(this: Round, job: ClaimedTask) -> None:
    member = job.member
    if job.assignment.state == "starting":
        this.moving = True
    elif job.dead:
        _recover(this, job)
    elif excess := budgets.find_task_excess(this, job.task):
        this.take(job.task, "park", partial(worker_steps.stop_over_budget, job=job, evidence=excess))
    elif job.question:
        this.blocked.add(job.task.id)
        this.report(obstacles.for_question(job))
    elif member.state == "limited" and spawns.can_switch_backend(this, job):
        this.take(job.task, "hand over", partial(worker_steps.hand_over, job=job))
    elif obstacle := obstacles.for_worker(this.ctx, job, this.work.idle_seconds):
        this.blocked.add(job.task.id)
        this.report(obstacle)
    elif (ending := _read_ending(this, job)).errors and not worker_steps.was_in_state(
        this.ctx, job, "limited", "waiting"
    ):
        _back_off(this, job, ending)
    elif _is_retrying(this, job):
        this.failing.setdefault(member.backend, []).append(1)
        this.report(obstacles.for_provider_retry(job))
        this.moving = True
    elif job.idle_since is None:
        this.moving = True
    elif not _waits_for_background(this, job, job.idle_since):
        limited = worker_steps.was_in_state(this.ctx, job, "limited") or worker_steps.was_cut_off(this.ctx, job)
        _remind(this, job, ending, min(this.work.idle_seconds, RESET_SECONDS) if limited else this.work.idle_seconds)


def tend_parked(this: Round, job: ClaimedTask) -> None:
    """Unpark a task whose worker has submitted since the autopilot parked it. The operator's parking stands."""
    if job.assignment.state == "submitted":
        parking = failed_attempts.find_latest(this.ctx, job.task.id, "parked")
        if parking and parking.evidence == job.task.evidence and parking.at < job.assignment.updated_at:
            this.take(job.task, "unpark", partial(steps.unpark, task=job.task))


def _read_ending(this: Round, job: ClaimedTask) -> TurnEnding:
    member = job.member
    known = (member.state_since, member.progress_at, job.idle_since, job.idle_since and time.monotonic() // 2)
    if this.memory.endings.get(member.id, (None,))[0] != known:
        this.memory.endings[member.id] = known, idle_workers.read_ending(this.ctx, member)
    return this.memory.endings[member.id][1]


def _back_off(this: Round, job: ClaimedTask, ending: TurnEnding) -> None:
    """Prompt a member whose turn ended with an error again, after a wait that doubles with each error."""
    this.failing.setdefault(job.member.backend, []).append(ending.errors)
    this.blocked.add(job.task.id)
    wait = min(LONGEST_BACKOFF_SECONDS, this.work.idle_seconds * 2 ** min(ending.errors - 1, 20))
    this.report(obstacles.for_provider_error(job, ending, job.idle_since and job.idle_since + wait))
    moving = this.moving
    _remind(this, job, ending, wait)
    if ending.errors >= spawns.LASTING_ERRORS:
        this.moving = moving


def _is_retrying(this: Round, job: ClaimedTask) -> bool:
    """Return whether the agent repeats a failed request by itself. During each try it looks merely busy."""
    member, seen = job.member, this.memory.retrying_at
    if member.reason_code == "provider_retry":
        seen[member.id] = time.monotonic()
    return member.state == "busy" and time.monotonic() - seen.get(member.id, float("-inf")) < RETRY_SECONDS


def _waits_for_background(this: Round, job: ClaimedTask, idle_since: float) -> bool:
    waited, limit = this.count_since(idle_since), this.policy.drive.task_minutes
    if not limit and waited > idle_workers.BACKGROUND_SECONDS:
        return False
    if not idle_workers.waits_for_background(this.ctx, job.member):
        return False
    this.memory.background_at[job.member.id], this.moving = time.time(), True
    if excess := budgets.find_task_excess(this, job.task, waited):
        this.take(job.task, "park", partial(worker_steps.stop_over_budget, job=job, evidence=excess))
    return True


def _remind(this: Round, job: ClaimedTask, ending: TurnEnding, patience: float) -> None:
    """Prompt a member to go on once it has been idle for `patience` seconds."""
    if this.spent and job.idle_since:
        return
    this.moving = True
    member = job.member
    # After a gap in observation it may have been at work for all we know.
    if job.idle_since and not member.blocker and freshness.is_fresh(this.ctx, member.socket):
        idle = this.count_since(max(job.idle_since, this.memory.background_at.get(member.id, 0)))
        if idle >= patience:
            step = worker_steps.remind_reviewer if job.assignment.reviews else worker_steps.remind_worker
            this.take(job.task, "remind", partial(step, job=job, idle_seconds=idle, ending=ending))


def _is_cut_off_too_often(this: Round, job: ClaimedTask) -> bool:
    where = "task_id = ? AND kind = 'cut_off' AND at > ?"
    return failed_attempts.FAILED_ATTEMPTS.count(this.ctx.store, where, job.task.id, time.time() - 3600) >= MOST_RESUMES


def _recover(this: Round, job: ClaimedTask) -> None:
    """End the assignment of a dead member, unless it only just ended or is being resumed or moved."""
    ctx, member = this.ctx, job.member
    handled = ctx.locks.held(members.lock_name(member.id)) or ctx.locks.held(assignments.lock_name(job.assignment.id))
    moved = ctx.store.rows("SELECT 1 FROM account_moves WHERE member_id = ?", member.id)
    if handled or moved or 0 <= time.time() - member.state_since < DEATH_SECONDS:
        this.moving = True
    elif member.reason_code == "server_ended" and not _is_cut_off_too_often(this, job):
        this.take(job.task, "resume", partial(worker_steps.resume_member, job=job))
    else:
        step = worker_steps.retire_reviewer if job.assignment.reviews else worker_steps.recover_task
        this.take(job.task, "recover", partial(step, job=job))
