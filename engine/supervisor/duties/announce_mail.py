"""Queues the notice for mail that arrived while the member's queue was full or the member was not running."""

from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.mail import sending
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 1.0

    def tick(self) -> bool:
        for member in MEMBERS.select(self.ctx.store, f"{LIVE} AND {sending.NEEDS_NOTICE}"):
            sending.queue_notice(self.ctx, member)
        return False
