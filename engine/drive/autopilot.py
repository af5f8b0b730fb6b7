"""One run's autopilot: each round reads the tasks, starts the steps that are due, and says how things stand."""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.drive import backend_choice, obstacles, run_snapshot, state, steps, verb_runner
from rostra.engine.drive.run_snapshot import Job, Outlook, Step
from rostra.engine.drive.state import Drive, DriveState, Obstacle
from rostra.engine.drive.step_threads import LOOK_SECONDS, Hold, Lanes
from rostra.engine.drive.verb_runner import WORKERS_FAULT, Hands, Invoke
from rostra.engine.fleet import freshness, members
from rostra.engine.work import assignments, runs, spawn_limits
from rostra.engine.work.runs import Run

STUCK_SECONDS = 3.0
"""How long nothing must have moved before a person is called."""
DEATH_SECONDS = 2.0
"""A member that is moved to another account ends for a moment."""


class Pilot:
    """It holds nothing that a new one could not read from the store or find out again."""

    def __init__(self, drive: Drive, invoke: Invoke) -> None:
        self.lanes, self._started_at = Lanes(invoke), drive.started_at
        self.lanes.holds = {each.key: Hold(each) for each in drive.obstacles if each.key}
        self._still_since: float | None = 0 if drive.state == "stuck" else None
        self._seen: object = None

    def tick(self, ctx: Context, drive: Drive) -> None:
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
        state.report(ctx, drive, "stuck" if stuck else "driving", found)

    def _end(self, ctx: Context, drive: Drive, how: DriveState) -> None:
        if state.report(ctx, drive, how, []):
            verb_runner.drop_environment(ctx, drive.run_id)


class Round:
    def __init__(self, ctx: Context, drive: Drive, run: Run, lanes: Lanes) -> None:
        self.ctx, self.drive, self.run, self.lanes, self.policy = ctx, drive, run, lanes, runs.policy(run)
        self.running = lanes.running()
        self.work: Outlook = run_snapshot.of(ctx, run)
        self.found: list[Obstacle] = []
        self.moving = any(lane.key not in lanes.holds for lane in self.running.values())
        self._wanted = {lane.key for lane in self.running.values()}

    def play(self) -> None:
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
        self.found += [obstacles.parked(task) for task in self.work.tasks.values() if task.parked]
        self.found += [obstacles.stranded(task) for task in self.work.stranded()]

    def _take(self, task: Step, label: str, step: Callable[[Hands], None], key: str | None = None) -> None:
        self._wanted.add(key := key or f"{label} {task.id}")
        self.moving |= key not in self.lanes.holds
        one_at_a_time = label == "integrate" and any(lane.label == label for lane in self.running.values())
        if task.id not in self.running and not one_at_a_time and self.lanes.due(key):
            attempts = self.policy.drive.attempts
            self.running[task.id] = self.lanes.start(self.ctx, self.drive, attempts, task, key, label, step)

    def _tend(self, job: Job) -> None:
        if job.assignment.state == "submitted":
            self._land(job)
        elif job.assignment.state == "starting":
            self.moving = True
        elif job.dead:
            self._bury(job)
        elif obstacle := obstacles.of_worker(self.ctx, job, self.work.idle_seconds):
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
                self._take(job.task, "remind", partial(steps.remind, job=job, idle_seconds=idle))

    def _land(self, job: Job) -> None:
        tried = job.integration
        if job.in_review or (tried and tried.stage != "done"):
            self.moving = True
        elif job.closable:
            self._take(job.task, "close", partial(steps.close, job=job))
        elif tried and tried.outcome in WORKERS_FAULT and not self._unparked_since(job.task, tried.started_at):
            self._take(job.task, "send back", partial(steps.send_back, job=job))
        else:
            self._take(job.task, "integrate", partial(steps.integrate, job=job))

    def _unparked_since(self, task: Step, at: float) -> bool:
        """Then a person has looked, and may have mended the target or the check, so the result gets another try."""
        sql = "SELECT 1 FROM events WHERE task_id = ? AND kind = 'task.parked' AND at > ?"
        return bool(self.ctx.store.rows(sql, task.id, at))

    def _bury(self, job: Job) -> None:
        ctx, member = self.ctx, job.member
        handled = ctx.locks.held(members.lock_name(member.id)) or ctx.locks.held(
            assignments.lock_name(job.assignment.id)
        )
        moved = ctx.store.rows("SELECT 1 FROM account_moves WHERE member_id = ?", member.id)
        if handled or moved or 0 <= time.time() - member.state_since < DEATH_SECONDS:
            self.moving = True
        else:
            self._take(job.task, "recover", partial(steps.recover, job=job))

    def _spawn(self, ready: list[Step]) -> None:
        claiming = sum(task.id in self.running for task in ready)
        if not self.work.free_slots:
            self._full()
        elif (room := self.work.free_slots - claiming) > 0:
            # A task whose own spawn fails must not stand in front of the others for ever.
            refused = {hold.obstacle.task_id for hold in list(self.lanes.holds.values()) if not hold.passing}
            queue = sorted((task for task in ready if task.id not in self.running), key=lambda task: task.id in refused)
            with verb_runner.context(self.ctx, self.drive) as ctx:
                self._seat(ctx, queue, room)

    def _seat(self, ctx: Context, queue: list[Step], room: int) -> None:
        role = self.policy.roles.get(self.drive.role)
        named = [self.drive.backend] if self.drive.backend else role.backends if role else ()
        seats = {project: backend_choice.seats(ctx, named, project) for project in {task.project for task in queue}}
        for task in queue:
            if not (here := seats[task.project]) or not backend_choice.best(here, spread=False):
                self.found += [each for each in [obstacles.no_seat(here)] if each not in self.found]
                continue
            keys = {seat.left.backend: f"spawn {seat.left.backend} {task.project}" for seat in here}
            self._wanted.update(keys.values())
            seat = backend_choice.best(
                [each for each in here if self.lanes.due(keys[each.left.backend])], spread=bool(named)
            )
            if seat and room:
                self._take(task, "spawn", partial(steps.spawn, task=task, seat=seat), keys[seat.left.backend])
                seat.left.members, room = seat.left.members + 1, room - 1

    def _full(self) -> None:
        limits = self.policy.limits
        if spawn_limits.spawned(self.ctx, self.run.id) >= limits.per_run:
            self.found.append(obstacles.ceiling("per_run", limits.per_run))
            return
        for job in self.work.jobs:
            member = job.member
            if job.task.parked and job.idle_since and not member.blocker and not member.watched:
                self._take(job.task, "make room", partial(steps.make_room, job=job))
                return
        if not self.moving:
            self.found.append(obstacles.ceiling("concurrent", limits.concurrent))
