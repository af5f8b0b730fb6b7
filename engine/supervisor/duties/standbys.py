"""Removes each agent that was started ahead for a dash which has ended since."""

from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.work.spawn import standby


class Duty(BaseDuty):
    period = 2

    def tick(self) -> bool:
        standby.drop_standbys(self.ctx)
        return False
