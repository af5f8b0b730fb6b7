"""Steps under way, each on a thread of its own so that a long `setup` or `validate` holds up nothing else."""

import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from rostra.engine.context import Context, fault_log
from rostra.engine.drive import obstacles, verb_runner
from rostra.engine.drive.run_snapshot import Step
from rostra.engine.drive.state import Drive, Obstacle
from rostra.engine.drive.verb_runner import Blocked, Dismissed, Hands, Invoke

RACES = (
    "task_changed",
    "task_claimed",
    "task_blocked",
    "task_parked",
    "wrong_task_state",
    "assignment_changed",
    "not_submitted",
    "target_moved",
    "target_not_alive",
    "still_in_progress",
    "checkout_locked",
    "ceiling_reached",
)
"""Refusals that pass by themselves. They are worth a word only when they go on."""
RACES_IN_A_ROW = 3
LOOK_SECONDS = 3.0
RETRY_SECONDS, LONGEST_RETRY_SECONDS = 15.0, 1800.0


class Hold(NamedTuple):
    """A step that was refused, and when to take it again."""

    obstacle: Obstacle
    retry_at: float = 0
    tries: int = RACES_IN_A_ROW

    @property
    def passing(self) -> bool:
        return self.obstacle.reason_code in RACES and self.tries < RACES_IN_A_ROW


class Lane(NamedTuple):
    key: str
    """What its refusal holds up: this task's step, or every spawn of a kind."""
    label: str
    thread: threading.Thread


class Lanes:
    def __init__(self, invoke: Invoke) -> None:
        self._invoke = invoke
        self.holds: dict[str, Hold] = {}
        self._lanes: dict[str, Lane] = {}

    def running(self) -> dict[str, Lane]:
        """By task id. Ask before reading the store: what has ended by then is in the store too."""
        self._lanes = {task_id: lane for task_id, lane in self._lanes.items() if lane.thread.is_alive()}
        return dict(self._lanes)

    def due(self, key: str) -> bool:
        hold = self.holds.get(key)
        return not hold or (time.time() >= hold.retry_at and all(lane.key != key for lane in self._lanes.values()))

    def start(
        self,
        home: Context,
        drive: Drive,
        attempts: int,
        task: Step,
        key: str,
        label: str,
        step: Callable[[Hands], None],
    ) -> Lane:
        def run() -> None:
            try:
                with verb_runner.context(home, drive) as ctx:
                    step(Hands(self._invoke, ctx, drive, attempts, wary=key in self.holds))
                self.holds.pop(key, None)
            except Dismissed:
                pass
            except Exception as error:
                blocked = (
                    error
                    if isinstance(error, Blocked)
                    else Blocked(fault_log.explain(error, "autopilot").as_receipt(), tried=False)
                )
                self._hold(obstacles.of_refusal(blocked.receipt, drive, task, key), tried=blocked.tried)

        lane = self._lanes[task.id] = Lane(key, label, threading.Thread(target=run, name=f"drive {key}", daemon=True))
        lane.thread.start()
        return lane

    def _hold(self, obstacle: Obstacle, *, tried: bool) -> None:
        """What a dry run can see is looked at again soon. What only a real try shows costs more, so it backs off."""
        before = self.holds.get(obstacle.key)
        tries = before.tries + 1 if before and before.obstacle.reason_code == obstacle.reason_code else 1
        unforeseen = tried and before is not None and obstacle.reason_code not in RACES
        rest = min(LONGEST_RETRY_SECONDS, RETRY_SECONDS * math.pow(2, min(tries, 10))) if unforeseen else LOOK_SECONDS
        self.holds[obstacle.key] = Hold(obstacle, obstacle.clears_at or time.time() + rest, tries)
