"""Looks for proof of prompts whose queue has already moved on without it."""

from rostra.engine.delivery import proof
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 3

    def tick(self) -> bool:
        return proof.collect_late(self.ctx)
