"""Chooses the next step for each submitted result: inspect, confirm, review, hold, land, send back or close."""

import time
from functools import partial

from rostra.engine.drive import (
    budgets,
    failed_attempts,
    obstacles,
    pull_requests,
    result_steps,
    spawns,
    steps,
    target_check,
    worker_steps,
)
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.drive.verb_runner import WORKERS_FAULT
from rostra.engine.work.assignment.assignments import ASSIGNMENTS
from rostra.engine.work.result import steering
from rostra.engine.work.task import closing
from rostra.engine.workspace.landing.attempts import Integration

GATHER_SECONDS = (3.0, 120.0)
"""A result waits for others as long as a check takes, but within these bounds."""


def tend_results(this: Round) -> None:
    submitted = [job for job in this.work.jobs if job.assignment.state == "submitted" and not job.task.parked]
    # A resolved conflict goes first, before another landing can undo its work.
    ready = [
        job
        for job in sorted(submitted, key=lambda job: (not job.conflict, -job.task.priority))
        if _prepare_result(this, job)
    ]
    if this.policy.drive.land == "pr":
        pull_requests.land_results(this, ready, partial(_would_undo_resolution, this))
    elif ready:
        _land_results(this, ready)


def _prepare_result(this: Round, job: ClaimedTask) -> bool:
    """Start the step that a result needs before or after its landing. Return whether it is ready to land."""
    tried, inspection, work = job.integration, job.inspection, job.assignment
    if job.reviews:
        return False
    if tried and tried.stage != "done":
        this.moving = True
    elif work.integrated or closing.is_landed(this.ctx, work):
        this.take(job.task, "close", partial(result_steps.close_task, job=job))
    elif steering.is_steered(this.ctx, work):
        _wait_for_worker(this, job)
    elif job.task.id not in this.running and steering.has_later_work(this.ctx, work):
        if not this.spent:
            this.take(job.task, "send back", partial(result_steps.ask_for_later_work, job=job))
    elif work.result and (inspection is None or not inspection.is_current(this.policy.drive)):
        this.take(job.task, "inspect", partial(result_steps.inspect_result, job=job))
    elif inspection and not inspection.files and not _is_confirmed(this, job):
        if not this.spent:
            this.take(job.task, "send back", partial(result_steps.ask_to_confirm, job=job))
    elif tried and tried.outcome in WORKERS_FAULT and not _deserves_retry(this, job, tried):
        _send_back(this, job, tried)
    elif not _is_approved(this, job):
        return False
    elif inspection and inspection.holds:
        this.report(obstacles.for_held_result(job, inspection))
    elif job.closable:
        this.take(job.task, "close", partial(result_steps.close_task, job=job))
    else:
        return True
    return False


def _wait_for_worker(this: Round, job: ClaimedTask) -> None:
    """Let a worker get on with what it was told after it submitted, or report what keeps it from that."""
    if excess := budgets.find_task_excess(this, job.task):
        this.take(job.task, "park", partial(worker_steps.stop_over_budget, job=job, evidence=excess))
    elif obstacle := obstacles.for_steered_result(this.ctx, job, this.work.idle_seconds):
        this.blocked.add(job.task.id)
        this.report(obstacle)
    else:
        this.moving = True


def _is_confirmed(this: Round, job: ClaimedTask) -> bool:
    """Return whether a result that changes nothing was submitted again after its worker was asked to confirm it."""
    asked = failed_attempts.find_latest(this.ctx, job.task.id, "no_change", job.assignment.created_at)
    return asked is not None and asked.at < job.assignment.updated_at


def _last_parked_at(this: Round, job: ClaimedTask) -> float:
    sql = "SELECT max(at) FROM events INDEXED BY events_by_task WHERE task_id = ? AND kind = 'task.parked'"
    return float(this.ctx.store.value(sql, job.task.id) or 0)


def _deserves_retry(this: Round, job: ClaimedTask, tried: Integration) -> bool:
    """Return whether the target was mended since the result failed, or a person has looked and unparked it."""
    mended_at = target_check.read_mended_at(this.ctx, this.run.id, job.task.project)
    return max(_last_parked_at(this, job), mended_at) > tried.started_at


def _list_resolving(this: Round, project: str) -> list[ClaimedTask]:
    """Return the tasks that are resolving a conflict, less those that cannot go on just now."""
    waiting = this.blocked | {each.task_id for each in (*this.found, *this.drive.obstacles)}
    return [
        job
        for job in this.work.jobs
        if job.conflict and job.task.project == project and not job.task.parked and job.task.id not in waiting
    ]


def _send_back(this: Round, job: ClaimedTask, tried: Integration) -> None:
    """Send back a result that failed to land. Conflicts go one at a time, and nothing goes while the target fails."""
    if this.spent:
        return
    check = target_check.find_latest(this.ctx, this.run.id, job.task.project)
    if excess := budgets.find_task_excess(this, job.task):
        this.take(job.task, "park", partial(steps.park, task=job.task, evidence=excess))
    elif tried.outcome == "integration_conflict":
        if not _list_resolving(this, job.task.project) and (
            job.task.id in this.running or not this.is_running("resolve")
        ):
            this.take(job.task, "resolve", partial(result_steps.send_back_conflict, job=job, tried=tried))
    elif tried.outcome == "remote_has_other_commits":
        this.take(job.task, "send back", partial(result_steps.send_back_foreign_commits, job=job, tried=tried))
    elif not check or check.passed or target_check.allows_spawns(this, job.task):
        this.take(job.task, "send back", partial(result_steps.send_back_failure, job=job, tried=tried))


def _is_approved(this: Round, job: ClaimedTask) -> bool:
    """Return whether the result needs no review or has passed one. Otherwise start a reviewer, or give up on that."""
    work, settings = job.assignment, this.policy.drive
    where = "task_id = ? AND reviews = ? AND rounds = ? AND result IS ? ORDER BY rowid"
    reviews = ASSIGNMENTS.select(this.ctx.store, where, work.task_id, work.id, work.rounds, work.result)
    if any(each.state == "approved" for each in reviews):
        return True
    parked_at = _last_parked_at(this, job)
    silent = [each for each in reviews if each.state == "recovered" and each.updated_at > parked_at]
    if not settings.review and not failed_attempts.find_latest(this.ctx, job.task.id, "no_verdict", work.updated_at):
        return True
    if len(silent) >= (settings.attempts if settings.review else 1):
        evidence = f"No reviewer gave a verdict. {silent[-1].report}"
        this.take(job.task, "park", partial(steps.park, task=job.task, evidence=evidence))
    elif not settings.review:
        return True
    elif excess := budgets.find_task_excess(this, job.task):
        this.take(job.task, "park", partial(steps.park, task=job.task, evidence=excess))
    else:
        spawns.spawn_reviewer(this, job)
    return False


def _land_results(this: Round, ready: list[ClaimedTask]) -> None:
    """Land the ready results of one target together. One whose landing was refused is tried again by itself."""
    keys = {job.task.id: f"integrate {job.task.id}" for job in ready}
    this.wanted.update(keys.values())
    ready = [job for job in ready if not _would_undo_resolution(this, job)]
    this.moving |= any(keys[job.task.id] not in this.threads.holds for job in ready)
    due = [job for job in ready if job.task.id not in this.running and this.threads.due(keys[job.task.id])]
    if not due or this.is_running("integrate"):
        return
    fresh = [job for job in due if keys[job.task.id] not in this.threads.holds]
    first = (fresh or due)[0].assignment
    batch = [job for job in fresh if (job.assignment.project, job.assignment.target) == (first.project, first.target)]
    if not (batch and _should_gather(this, batch)):
        batch = batch or due[:1]
        this.take(batch[0].task, "integrate", partial(result_steps.land_results, jobs=batch))


def _would_undo_resolution(this: Round, job: ClaimedTask) -> bool:
    """Return whether the result touches a file in which another task is resolving a conflict."""
    files = set(job.inspection.files if job.inspection else ())
    others = [] if job.conflict else _list_resolving(this, job.task.project)
    return any(other.conflict and files.intersection(other.conflict.files) for other in others)


def _should_gather(this: Round, batch: list[ClaimedTask]) -> bool:
    """Return whether to wait a little for the results of other workers, which would save a run of `validate`."""
    project, landing = batch[0].task.project, {job.task.id for job in batch}
    coming = any(
        job.task.id not in landing | this.blocked
        and job.task.project == project
        and not job.task.parked
        and (job.assignment.state != "submitted" or job.reviews or (not job.inspection and not job.closable))
        for job in this.work.jobs
    )
    if not (this.drive.validate and coming) or batch[0].conflict or batch[0].task.priority > 0:
        return False
    check = target_check.find_latest(this.ctx, this.run.id, project)
    window = min(max(GATHER_SECONDS[0], check.seconds if check else 0), GATHER_SECONDS[1])
    ages = [time.time() - job.assignment.updated_at for job in batch]
    return 0 <= min(ages) < window and max(ages) < 3 * window
