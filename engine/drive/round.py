"""What one round of the autopilot knows, and how it starts a step."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from rostra.engine.context import Context
from rostra.engine.drive import nights, run_snapshot
from rostra.engine.drive.run_snapshot import RunSnapshot, TaskSummary
from rostra.engine.drive.step_threads import RunningStep, StepThreads
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.history.spending import Spending
from rostra.engine.work.assignment.idle_workers import TurnEnding
from rostra.engine.work.run import pauses, runs
from rostra.engine.work.run.drives import Drive, Obstacle
from rostra.engine.work.run.runs import Run


@dataclass
class Memory:
    """What one round hands to the next. Losing it costs only a second look."""

    endings: dict[str, tuple[object, TurnEnding]] = field(default_factory=dict)
    """The end of each member's record, with what was known of the member when it was read."""
    background_at: dict[str, float] = field(default_factory=dict)
    """When each member was last seen to wait for a background command."""
    retrying_at: dict[str, float] = field(default_factory=dict)
    """When each member was last seen to wait for its own retry of a failed request."""
    branches: dict[str, tuple[object, list[str] | None]] = field(default_factory=dict)
    """By project, the state of its refs and what a merge of its target into the night's branch would then do."""
    placed: dict[str, str] = field(default_factory=dict)
    """By task id, the place that was last chosen for its worker."""
    counted_at: object = None
    """What was known of the run when the next three were read."""
    spending: dict[str | None, Spending] = field(default_factory=dict)
    """By task id. The lead's is under None."""
    busy_seconds: dict[str, float] = field(default_factory=dict)
    unpriced: dict[str, float] = field(default_factory=dict)
    """The models whose cost is unknown, each with the time from which that counts."""


class Round:
    """One pass over a run's unfinished tasks."""

    def __init__(self, ctx: Context, drive: Drive, run: Run, threads: StepThreads, memory: Memory) -> None:
        self.ctx, self.drive, self.run, self.threads, self.memory = ctx, drive, run, threads, memory
        self.policy = runs.policy(run)
        self.night_began_at, self.pauses = nights.read_start(ctx, run.id), pauses.list_pauses(ctx, run.id)
        self.running = threads.running()
        self.work: RunSnapshot = run_snapshot.take_snapshot(ctx, run)
        self.found: list[Obstacle] = []
        self.moving = any(running.key not in threads.holds for running in self.running.values())
        """Whether anything will advance without a person."""
        self.wanted = {running.key for running in self.running.values()}
        """The keys of the steps that are due. A refusal of any other step is forgotten."""
        self.failing: dict[str, list[int]] = {}
        """By backend, how many errors in a row each of its members has met."""
        self.blocked: set[str] = set()
        """The ids of the tasks whose member cannot go on just now."""
        self.syncing: set[str] = set()
        """The projects whose night's branch is about to get its target's new commits."""
        self.spent = False
        """Whether the run's budget is used up, so that no new turn may start."""
        self.free_slots = self.work.free_slots - sum(each.label == "spawn" for each in self._starting())

    def _starting(self) -> list[RunningStep]:
        """Return the running steps of tasks that have no starting member yet, which the snapshot would count."""
        counted = {job.task.id for job in self.work.with_reviews() if job.assignment.state != "submitted"}
        return [running for task_id, running in self.running.items() if task_id not in counted]

    def count_since(self, moment: float) -> float:
        """Return the seconds since then in which the autopilot was running."""
        return pauses.count_awake(self.pauses, moment, time.time())

    def is_running(self, label: str) -> bool:
        return any(running.label == label for running in self.running.values())

    def take(self, task: TaskSummary, label: str, step: Callable[[VerbRunner], None], key: str | None = None) -> None:
        """Start a step on its own thread, unless its task has one running or its retry is not due."""
        self.wanted.add(key := key or f"{label} {task.id}")
        self.moving |= key not in self.threads.holds
        if task.id not in self.running and self.threads.due(key):
            attempts = self.policy.drive.attempts
            self.running[task.id] = self.threads.start(self.ctx, self.drive, attempts, task, key, label, step)

    def report(self, obstacle: Obstacle) -> None:
        if obstacle not in self.found:
            self.found.append(obstacle)

    def report_refused_steps(self) -> None:
        for key, hold in list(self.threads.holds.items()):
            if key not in self.wanted:
                self.threads.holds.pop(key, None)
                continue
            self.moving |= hold.passing or hold.obstacle.clears_at is not None
            if not hold.passing or hold.obstacle.clears_at:
                self.found.append(hold.obstacle)
