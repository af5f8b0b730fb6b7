"""Chooses which tasks get a worker or a reviewer in this round, and on which backend."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from rostra.engine.drive import (
    backend_choice,
    budgets,
    failed_attempts,
    obstacles,
    steps,
    target_check,
    verb_runner,
    worker_steps,
)
from rostra.engine.drive.backend_choice import Candidate
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import ClaimedTask, TaskSummary
from rostra.engine.hosts import places
from rostra.engine.work.spawn import spawn_limits

LASTING_ERRORS = 5
"""After this many errors in a row, a person is told, and a member that fails alone no longer blocks its backend."""


def spawn_workers(this: Round) -> None:
    """Spawn workers for the ready tasks, as far as slots, budgets and the target's check allow."""
    if this.spent or not (ready := this.work.ready()):
        return
    most = this.policy.drive.failures_in_a_row
    if most and (parked := failed_attempts.count_parked_in_a_row(this.ctx, this.run.id, this.drive.started_at)) >= most:
        this.report(obstacles.for_failures_in_a_row(parked, this.drive))
        return
    if not this.work.free_slots:
        _make_room(this)
        return
    firsts = {task.project: task for task in reversed(ready)}
    passing = {
        project
        for project, task in firsts.items()
        if project not in this.syncing and target_check.allows_spawns(this, task)
    }
    # A task whose own spawn fails must not stand in front of the others for ever.
    refused = {hold.obstacle.task_id for hold in list(this.threads.holds.values()) if not hold.passing}
    queue = [task for task in ready if task.project in passing and task.id not in this.running]
    seats: dict[tuple[str, Sequence[str]], list[Candidate]] = {}
    for task in sorted(queue, key=lambda task: task.id in refused):
        named = _name_backends(this, this.drive.role, task.backend or this.drive.backend)
        if (task.project, named) not in seats:
            seats[task.project, named] = _list_seats(this, named, task.project)
        if not (seat := _choose_seat(this, task, seats[task.project, named], spread=bool(named))):
            continue
        if excess := budgets.find_task_excess(this, task):
            this.take(task, "park", partial(steps.park, task=task, evidence=excess))
        elif seat := _place_worker(this, task, seat):
            this.take(task, "spawn", partial(worker_steps.spawn_worker, task=task, seat=seat), _key(seat, task))
            seat.left.members, this.free_slots = seat.left.members + 1, this.free_slots - 1


def _place_worker(this: Round, task: TaskSummary, seat: Candidate) -> Candidate | None:
    """Give a worker the run's least busy place, if the run has any. Return None if all are full."""
    if not this.drive.places:
        return seat
    starting = {each.id for each in this.work.ready()}.intersection(this.running)
    load = places.count_workers(this.ctx) + Counter(this.memory.placed.get(each, "") for each in starting)
    load.update(job.member.place or "" for job in this.work.jobs if job.awaits_resume)
    if not (free := [place for place in this.drive.places if places.has_room(this.ctx, place, load[place])]):
        if not this.moving:
            _make_room(this)
        return None
    place = this.memory.placed[task.id] = places.choose(this.ctx, free, load)
    return seat._replace(place=place)


def spawn_reviewer(this: Round, job: ClaimedTask) -> None:
    """Spawn a reviewer for a result, on another backend than its worker's if one has capacity."""
    if this.spent or job.task.id in this.running:
        return
    if not this.work.free_slots:
        _make_room(this)
        return
    seats = _list_seats(this, _name_backends(this, worker_steps.REVIEWER, None), job.task.project)
    others = [each for each in seats if each.left.backend != job.member.backend and _is_usable(this, each)]
    # One that has refused, perhaps because it cannot be made read-only, must not keep the others from trying.
    this.wanted.update(_key(each, job.task) for each in seats)
    others = [each for each in others if _key(each, job.task) not in this.threads.holds]
    seats = [
        each for each in seats if _key(each, job.task) not in this.threads.holds and _is_usable(this, each)
    ] or seats
    if seat := _choose_seat(this, job.task, others or seats, spread=True):
        seat = seat._replace(place=places.choose(this.ctx, this.drive.places)) if this.drive.places else seat
        this.take(job.task, "spawn", partial(worker_steps.spawn_reviewer, job=job, seat=seat), _key(seat, job.task))
        this.free_slots -= 1


def can_switch_backend(this: Round, job: ClaimedTask) -> bool:
    """Return whether the assignment of a member at its usage limit may and can go to another backend."""
    if not this.policy.drive.switch_backend or this.spent:
        return False
    reviewing = job.assignment.reviews is not None
    role = worker_steps.REVIEWER if reviewing else this.drive.role
    named = _name_backends(this, role, None if reviewing else job.task.backend or this.drive.backend)
    seats = _list_seats(this, named, job.task.project)
    return any(each.left.backend != job.member.backend and _is_usable(this, each) for each in seats)


def _name_backends(this: Round, role_name: str, chosen: str | None) -> tuple[str, ...]:
    role = this.policy.roles.get(role_name)
    return (chosen,) if chosen else role.backends if role else ()


def _list_seats(this: Round, named: Sequence[str], project: str) -> list[Candidate]:
    if this.drive.places:
        return backend_choice.list_remote_candidates(this.ctx, named)
    with verb_runner.new_context(this.ctx, this.drive) as ctx:
        return backend_choice.list_candidates(ctx, named, project)


def _is_usable(this: Round, seat: Candidate) -> bool:
    """Return whether the backend has capacity and its provider answers.

    One member that keeps failing may have a fault of its own, so another task then tries the backend.
    """
    errors = this.failing.get(seat.left.backend, [])
    return seat.left.capacity != "EMPTY" and (not errors or (len(errors) == 1 and errors[0] >= LASTING_ERRORS))


def _key(seat: Candidate, task: TaskSummary) -> str:
    """Return the key under which a refused spawn delays others. A task's own choice may be what was refused."""
    return f"spawn {seat.left.backend} {task.id if task.backend else task.project} {task.state}"


def _choose_seat(this: Round, task: TaskSummary, seats: list[Candidate], *, spread: bool) -> Candidate | None:
    """Return the best backend and account that can start a member now, and report it if all are at their limit."""
    if not backend_choice.choose_best(seats, spread=False):
        this.report(obstacles.for_no_backend(seats))
        return None
    this.wanted.update(_key(seat, task) for seat in seats)
    due = [seat for seat in seats if _is_usable(this, seat) and this.threads.due(_key(seat, task))]
    return backend_choice.choose_best(due, spread=spread) if this.free_slots > 0 else None


def _make_room(this: Round) -> None:
    """Handle a run with no free slot: stop the idle worker of a parked task, or report the limit."""
    limits = this.policy.limits
    if spawn_limits.count_spawns(this.ctx, this.run.id) >= limits.per_run:
        this.report(obstacles.for_run_limit("per_run", limits.per_run))
        return
    for job in this.work.with_reviews():
        if job.task.parked and job.idle_since and not job.member.blocker and not job.member.watched:
            this.take(job.task, "make room", partial(worker_steps.free_slot, job=job))
            return
    if not this.moving:
        is_full = this.work.free_slots and this.drive.places
        this.report(
            obstacles.for_full_places(this.drive)
            if is_full
            else obstacles.for_run_limit("concurrent", limits.concurrent)
        )
