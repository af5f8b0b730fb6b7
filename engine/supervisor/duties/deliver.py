"""Types waiting prompts when nothing blocks them, and collects proof of those that were typed."""

from rostra.engine.context import Context
from rostra.engine.delivery import guard
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.workspace.checkpoint import checkpoint_timing


class Duty(BaseDuty):
    period = 0.25

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        ctx.before_turn = checkpoint_timing.prepare_for_turn

    def tick(self) -> bool:
        rows = self.ctx.store.rows("SELECT DISTINCT member_id FROM items WHERE stage != 'done'")
        failures = []
        for (member_id,) in rows:
            try:
                guard.advance_queue(self.ctx, member_id, fresh=False)
            except Exception as error:
                failures.append(error)
        if failures:
            raise ExceptionGroup("some queues could not be served", failures)
        # A living member keeps the supervisor by itself, and an ended one's prompts wait for a resume.
        return False
