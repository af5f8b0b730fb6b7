"""Settles spawns that were cut off, mails a worker's death, and stops members whose assignment has ended."""

from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.work import watching


class Duty(BaseDuty):
    period = 0.5

    def tick(self) -> bool:
        return watching.tend(self.ctx)
