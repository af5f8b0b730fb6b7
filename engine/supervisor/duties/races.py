"""Checks each entry of a race when its turn has ended."""

from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.work.result import races
from rostra.engine.workspace import race_entries


class Duty(BaseDuty):
    period = 1

    def tick(self) -> bool:
        for entry in race_entries.list_open(self.ctx):
            races.check_if_due(self.ctx, entry)
        return False
