"""Queues the notice for mail that could get none when it came: the queue was full, or the member not running."""

from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.mail import post
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 1.0

    def tick(self) -> bool:
        for member in MEMBERS.select(self.ctx.store, f"{LIVE} AND {post.NEEDS_NOTICE}"):
            post.announce(self.ctx, member)
        return False
