"""Puts idle members to sleep, and wakes those that have got a prompt."""

from rostra.engine.lifecycle import sleeping
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 2

    def tick(self) -> bool:
        sleeping.wake_prompted(self.ctx)
        if minutes := self.ctx.config.members.sleep_after_minutes:
            sleeping.put_idle_to_sleep(self.ctx, minutes * 60)
        return False
