"""One run's autopilot. Each round reads the tasks, starts the steps that are due, and stores how things stand."""

import time

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.drive import (
    branch_upkeep,
    budgets,
    nights,
    obstacles,
    report,
    results,
    spawns,
    verb_runner,
    workers,
)
from rostra.engine.drive.round import Memory, Round
from rostra.engine.drive.step_threads import LOOK_SECONDS, RefusedStep, StepThreads
from rostra.engine.drive.verb_runner import Invoke
from rostra.engine.work.run import drives, pauses, runs
from rostra.engine.work.run.drives import DRIVES, Drive, DriveState

STUCK_SECONDS = 3.0
"""How long nothing must move before the autopilot counts as stuck and asks for a person."""


class Autopilot:
    """Drives one run. It holds nothing that a new instance could not read from the store or find out again."""

    def __init__(self, drive: Drive, invoke: Invoke) -> None:
        self.threads, self._started_at = StepThreads(invoke), drive.started_at
        self.threads.holds = {each.key: RefusedStep(each) for each in drive.obstacles if each.key}
        self._still_since: float | None = 0 if drive.state == "stuck" else None
        self._seen: object = None
        self._memory = Memory()

    def tick(self, ctx: Context, drive: Drive) -> None:
        """Play one round and store the resulting state, or end the autopilot if its run is stopped or finished."""
        if drive.state == "scheduled":
            if runs.get(ctx, drive.run_id).state != "active":
                self._end(ctx, drive, "off")
            elif time.time() >= drive.started_at:
                _begin_night(ctx, drive)
            return
        pauses.note_round(ctx, drive.run_id)
        # While it is stuck, a new event gets a round at once; what only git or the clock shows can wait a little.
        seen = (ctx.store.value("SELECT max(seq) FROM events"), time.monotonic() // LOOK_SECONDS)
        if drive.state == "stuck" and seen == self._seen:
            return
        self._seen = seen
        if drive.started_at != self._started_at:
            self._started_at, self._still_since = drive.started_at, None
            self.threads.holds.clear()
        run = runs.get(ctx, drive.run_id)
        if run.state != "active":
            self._end(ctx, drive, "off")
            return
        this = Round(ctx, drive, run, self.threads, self._memory)
        if not this.work.tasks and not this.running:
            self._end(ctx, drive, "done")
            return
        play_round(this)
        now = time.time()
        self._still_since = None if this.moving else now if self._still_since is None else self._still_since
        stuck = self._still_since is not None and now - self._still_since >= STUCK_SECONDS
        since = {(each.reason_code, each.task_id, each.key): each.since for each in drive.obstacles}
        found = [replace(each, since=since.get((each.reason_code, each.task_id, each.key), now)) for each in this.found]
        drives.save_state(ctx, drive, "stuck" if stuck else "driving", found)

    def _end(self, ctx: Context, drive: Drive, how: DriveState) -> None:
        if drives.save_state(ctx, drive, how, []):
            verb_runner.delete_files(ctx, drive.run_id)


def _begin_night(ctx: Context, drive: Drive) -> None:
    last = report.freeze_report(ctx, runs.get(ctx, drive.run_id))
    with ctx.store.transaction():
        if DRIVES.get(ctx.store, drive.run_id) == drive:
            if last:
                nights.end_night(ctx, drive.run_id, last)
            drives.turn_on(ctx, replace(drive, state="driving", since=time.time(), started_at=time.time()))


def play_round(this: Round) -> None:
    """Start the steps that are due, and fill `this.found` with the obstacles."""
    budgets.check_run(this)
    this.syncing = branch_upkeep.keep_current(this)
    for job in this.work.jobs:
        if job.task.parked:
            workers.tend_parked(this, job)
        elif job.assignment.state != "submitted":
            workers.tend_member(this, job)
        else:
            for review in job.reviews:
                workers.tend_member(this, review)
    results.tend_results(this)
    spawns.spawn_workers(this)
    this.report_refused_steps()
    this.found += [obstacles.for_parked_task(task) for task in this.work.tasks.values() if task.parked]
    this.found += [obstacles.for_canceled_dependency(task) for task in this.work.stranded()]
