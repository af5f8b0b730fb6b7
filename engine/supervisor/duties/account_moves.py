"""Finishes moves to another account whose command was killed."""

from rostra.engine.lifecycle import account_move
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.work.assignment import member_work


class Duty(BaseDuty):
    period = 2

    def tick(self) -> bool:
        rows = self.ctx.store.rows("SELECT member_id FROM account_moves")
        for (member_id,) in rows:
            account_move.settle_interrupted(self.ctx, member_id, member_work.lock_assignments)
        return bool(rows)
