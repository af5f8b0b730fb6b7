"""Settles interrupted spawns, reports a worker's death by mail, and stops members whose assignment has ended."""

from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.work.assignment import assignment_watch


class Duty(BaseDuty):
    period = 0.5

    def tick(self) -> bool:
        return assignment_watch.check_assignments(self.ctx)
