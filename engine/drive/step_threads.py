"""Runs each of the autopilot's steps on its own thread, so that a long `setup` or `validate` delays nothing else."""

import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from rostra.engine.context import Context, fault_log
from rostra.engine.drive import obstacles, verb_runner
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.drive.verb_runner import AutopilotOff, Invoke, StepRefused, VerbRunner
from rostra.engine.work.run.drives import Drive, Obstacle

RACES = (
    "task_changed",
    "task_claimed",
    "task_blocked",
    "task_parked",
    "wrong_task_state",
    "assignment_changed",
    "not_submitted",
    "nothing_to_forward",
    "target_moved",
    "target_not_alive",
    "still_in_progress",
    "checkout_locked",
    "ceiling_reached",
)
"""Refusals that usually pass by themselves. They are reported only when they repeat."""
LOST = ("connection_lost", "host_unreachable")
"""Like those, but each try costs a pod or a spawn, so the pauses between them grow."""
RACES_IN_A_ROW = 3
LOOK_SECONDS = 3.0
RETRY_SECONDS, LONGEST_RETRY_SECONDS = 15.0, 1800.0


class RefusedStep(NamedTuple):
    """A step that was refused, and when to retry it."""

    obstacle: Obstacle
    retry_at: float = 0
    tries: int = RACES_IN_A_ROW

    @property
    def passing(self) -> bool:
        """Whether the refusal is a race that has not yet repeated often enough to be reported."""
        return self.obstacle.reason_code in (*RACES, *LOST) and self.tries < RACES_IN_A_ROW


class RunningStep(NamedTuple):
    key: str
    """Identifies what a refusal delays: this task's step, or every spawn of one backend in one project."""
    label: str
    thread: threading.Thread


class StepThreads:
    """Tracks the steps that are running, and the refused ones that wait for a retry."""

    def __init__(self, invoke: Invoke) -> None:
        self._invoke = invoke
        self.holds: dict[str, RefusedStep] = {}
        self._steps: dict[str, RunningStep] = {}

    def running(self) -> dict[str, RunningStep]:
        """Return the running steps by task id.

        Call this before reading the store, so that the store already holds the effects of every step that has ended.
        """
        self._steps = {task_id: running for task_id, running in self._steps.items() if running.thread.is_alive()}
        return dict(self._steps)

    def due(self, key: str) -> bool:
        """Return whether the step may start: it was not refused, or it is time for its next retry."""
        hold = self.holds.get(key)
        return not hold or (time.time() >= hold.retry_at and all(each.key != key for each in self._steps.values()))

    def start(
        self,
        home: Context,
        drive: Drive,
        attempts: int,
        task: TaskSummary,
        key: str,
        label: str,
        step: Callable[[VerbRunner], None],
    ) -> RunningStep:
        """Run a step on a new thread, and schedule a retry if it is refused or fails."""

        def run() -> None:
            try:
                with verb_runner.new_context(home, drive) as ctx:
                    step(VerbRunner(self._invoke, ctx, drive, attempts, wary=key in self.holds))
                self.holds.pop(key, None)
            except AutopilotOff:
                pass
            except Exception as error:
                blocked = (
                    error
                    if isinstance(error, StepRefused)
                    else StepRefused(fault_log.explain(error, "autopilot").as_receipt(), tried=False)
                )
                self._hold(obstacles.for_refusal(blocked.receipt, drive, task, key), tried=blocked.tried)

        running = self._steps[task.id] = RunningStep(
            key, label, threading.Thread(target=run, name=f"drive {key}", daemon=True)
        )
        running.thread.start()
        return running

    def _hold(self, obstacle: Obstacle, *, tried: bool) -> None:
        """Schedule the retry of a refused step.

        A refusal that a dry run can detect is retried soon. One that only a real run shows costs more, so it backs
        off.
        """
        before = self.holds.get(obstacle.key)
        tries = before.tries + 1 if before and before.obstacle.reason_code == obstacle.reason_code else 1
        unforeseen = tried and before is not None and obstacle.reason_code not in RACES
        rest = min(LONGEST_RETRY_SECONDS, RETRY_SECONDS * math.pow(2, min(tries, 10))) if unforeseen else LOOK_SECONDS
        self.holds[obstacle.key] = RefusedStep(obstacle, obstacle.clears_at or time.time() + rest, tries)
