"""One run's autopilot. Each round reads the tasks, starts the steps that are due, and stores how things stand."""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.drive import backend_choice, obstacles, run_snapshot, state, steps, verb_runner
from rostra.engine.drive.run_snapshot import ClaimedTask, RunSnapshot, TaskSummary
from rostra.engine.drive.state import Drive, DriveState, Obstacle
from rostra.engine.drive.step_threads import LOOK_SECONDS, RefusedStep, StepThreads
from rostra.engine.drive.verb_runner import WORKERS_FAULT, Invoke, VerbRunner
from rostra.engine.fleet import freshness, members
from rostra.engine.work import assignments, runs, spawn_limits
from rostra.engine.work.runs import Run

STUCK_SECONDS = 3.0
"""How long nothing must move before the autopilot counts as stuck and asks for a person."""
DEATH_SECONDS = 2.0
"""How long a worker must stay ended to count as dead, since an account move ends it for a moment."""


class Autopilot:
    """Drives one run. It holds nothing that a new instance could not read from the store or find out again."""

    def __init__(self, drive: Drive, invoke: Invoke) -> None:
        self.lanes, self._started_at = StepThreads(invoke), drive.started_at
        self.lanes.holds = {each.key: RefusedStep(each) for each in drive.obstacles if each.key}
        self._still_since: float | None = 0 if drive.state == "stuck" else None
        self._seen: object = None

    def tick(self, ctx: Context, drive: Drive) -> None:
        """Play one round and store the resulting state, or end the autopilot if its run is stopped or finished."""
        # While it is stuck, a new event gets a round at once; what only git or the clock shows can wait a little.
        seen = (ctx.store.value("SELECT max(seq) FROM events"), time.monotonic() // LOOK_SECONDS)
        if drive.state == "stuck" and seen == self._seen:
            return
        self._seen = seen
        if drive.started_at != self._started_at:
            self._started_at, self._still_since = drive.started_at, None
            self.lanes.holds.clear()
        run = runs.get(ctx, drive.run_id)
        if run.state != "active":
            self._end(ctx, drive, "off")
            return
        this = Round(ctx, drive, run, self.lanes)
        if not this.work.tasks and not this.running:
            self._end(ctx, drive, "done")
            return
        this.play()
        now = time.time()
        self._still_since = None if this.moving else now if self._still_since is None else self._still_since
        stuck = self._still_since is not None and now - self._still_since >= STUCK_SECONDS
        since = {(each.reason_code, each.task_id, each.key): each.since for each in drive.obstacles}
        found = [replace(each, since=since.get((each.reason_code, each.task_id, each.key), now)) for each in this.found]
        state.save_state(ctx, drive, "stuck" if stuck else "driving", found)

    def _end(self, ctx: Context, drive: Drive, how: DriveState) -> None:
        if state.save_state(ctx, drive, how, []):
            verb_runner.drop_environment(ctx, drive.run_id)


class Round:
    """One pass over a run's unfinished tasks, which starts the steps that are due and collects the obstacles."""

    def __init__(self, ctx: Context, drive: Drive, run: Run, lanes: StepThreads) -> None:
        self.ctx, self.drive, self.run, self.lanes, self.policy = ctx, drive, run, lanes, runs.policy(run)
        self.running = lanes.running()
        self.work: RunSnapshot = run_snapshot.take_snapshot(ctx, run)
        self.found: list[Obstacle] = []
        self.moving = any(lane.key not in lanes.holds for lane in self.running.values())
        self._wanted = {lane.key for lane in self.running.values()}

    def play(self) -> None:
        """Start the next step of each claimed task, spawn workers for ready tasks, and fill `found`."""
        for job in self.work.jobs:
            if not job.task.parked:
                self._tend(job)
        if ready := self.work.ready():
            self._spawn(ready)
        for key, hold in list(self.lanes.holds.items()):
            if key not in self._wanted:
                self.lanes.holds.pop(key, None)
                continue
            self.moving |= hold.passing or hold.obstacle.clears_at is not None
            if not hold.passing or hold.obstacle.clears_at:
                self.found.append(hold.obstacle)
        self.found += [obstacles.for_parked_task(task) for task in self.work.tasks.values() if task.parked]
        self.found += [obstacles.for_canceled_dependency(task) for task in self.work.stranded()]

    def _take(self, task: TaskSummary, label: str, step: Callable[[VerbRunner], None], key: str | None = None) -> None:
        """Start a step on its own thread, unless its task has one running or its retry is not due.

        Only one integration runs at a time.
        """
        self._wanted.add(key := key or f"{label} {task.id}")
        self.moving |= key not in self.lanes.holds
        one_at_a_time = label == "integrate" and any(lane.label == label for lane in self.running.values())
        if task.id not in self.running and not one_at_a_time and self.lanes.due(key):
            attempts = self.policy.drive.attempts
            self.running[task.id] = self.lanes.start(self.ctx, self.drive, attempts, task, key, label, step)

    def _tend(self, job: ClaimedTask) -> None:
        """Choose the next step for a claimed task, from the state of its assignment and its worker."""
        if job.assignment.state == "submitted":
            self._land(job)
        elif job.assignment.state == "starting":
            self.moving = True
        elif job.dead:
            self._bury(job)
        elif obstacle := obstacles.for_worker(self.ctx, job, self.work.idle_seconds):
            self.found.append(obstacle)
        else:
            self.moving = True
            idle = time.time() - job.idle_since if job.idle_since else 0
            # After a gap in observation it may have been at work for all we know.
            if (
                idle >= self.work.idle_seconds
                and not job.member.blocker
                and freshness.is_fresh(self.ctx, job.member.socket)
            ):
                self._take(job.task, "remind", partial(steps.remind_worker, job=job, idle_seconds=idle))

    def _land(self, job: ClaimedTask) -> None:
        """Close, send back or integrate a submitted task, unless it is being reviewed or integrated."""
        tried = job.integration
        if job.in_review or (tried and tried.stage != "done"):
            self.moving = True
        elif job.closable:
            self._take(job.task, "close", partial(steps.close_task, job=job))
        elif tried and tried.outcome in WORKERS_FAULT and not self._unparked_since(job.task, tried.started_at):
            self._take(job.task, "send back", partial(steps.send_back, job=job))
        else:
            self._take(job.task, "integrate", partial(steps.integrate_result, job=job))

    def _unparked_since(self, task: TaskSummary, at: float) -> bool:
        """Return whether the task was parked after `at`, and so has been unparked since.

        A person has then looked, and may have fixed the target or the check, so the result gets another try.
        """
        sql = "SELECT 1 FROM events WHERE task_id = ? AND kind = 'task.parked' AND at > ?"
        return bool(self.ctx.store.rows(sql, task.id, at))

    def _bury(self, job: ClaimedTask) -> None:
        """Recover the task of a dead worker, unless it only just ended or is being resumed or moved."""
        ctx, member = self.ctx, job.member
        handled = ctx.locks.held(members.lock_name(member.id)) or ctx.locks.held(
            assignments.lock_name(job.assignment.id)
        )
        moved = ctx.store.rows("SELECT 1 FROM account_moves WHERE member_id = ?", member.id)
        if handled or moved or 0 <= time.time() - member.state_since < DEATH_SECONDS:
            self.moving = True
        else:
            self._take(job.task, "recover", partial(steps.recover_task, job=job))

    def _spawn(self, ready: list[TaskSummary]) -> None:
        claiming = sum(task.id in self.running for task in ready)
        if not self.work.free_slots:
            self._full()
        elif (room := self.work.free_slots - claiming) > 0:
            # A task whose own spawn fails must not stand in front of the others for ever.
            refused = {hold.obstacle.task_id for hold in list(self.lanes.holds.values()) if not hold.passing}
            queue = sorted((task for task in ready if task.id not in self.running), key=lambda task: task.id in refused)
            with verb_runner.new_context(self.ctx, self.drive) as ctx:
                self._seat(ctx, queue, room)

    def _seat(self, ctx: Context, queue: list[TaskSummary], room: int) -> None:
        """Spawn workers for up to `room` of the queued tasks, each on the best backend and account."""
        role = self.policy.roles.get(self.drive.role)
        named = [self.drive.backend] if self.drive.backend else role.backends if role else ()
        seats = {
            project: backend_choice.list_candidates(ctx, named, project) for project in {task.project for task in queue}
        }
        for task in queue:
            if not (here := seats[task.project]) or not backend_choice.choose_best(here, spread=False):
                self.found += [each for each in [obstacles.for_no_backend(here)] if each not in self.found]
                continue
            keys = {seat.left.backend: f"spawn {seat.left.backend} {task.project}" for seat in here}
            self._wanted.update(keys.values())
            seat = backend_choice.choose_best(
                [each for each in here if self.lanes.due(keys[each.left.backend])], spread=bool(named)
            )
            if seat and room:
                self._take(task, "spawn", partial(steps.spawn_worker, task=task, seat=seat), keys[seat.left.backend])
                seat.left.members, room = seat.left.members + 1, room - 1

    def _full(self) -> None:
        """Handle a run with no free slot: stop the idle worker of a parked task, or report the limit."""
        limits = self.policy.limits
        if spawn_limits.count_spawns(self.ctx, self.run.id) >= limits.per_run:
            self.found.append(obstacles.for_run_limit("per_run", limits.per_run))
            return
        for job in self.work.jobs:
            member = job.member
            if job.task.parked and job.idle_since and not member.blocker and not member.watched:
                self._take(job.task, "make room", partial(steps.free_slot, job=job))
                return
        if not self.moving:
            self.found.append(obstacles.for_run_limit("concurrent", limits.concurrent))
