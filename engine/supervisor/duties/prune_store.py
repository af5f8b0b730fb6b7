"""Keeps the store from growing without end."""

import time

from rostra.engine.delivery import retention as prompt_retention
from rostra.engine.drive import failed_attempts
from rostra.engine.lifecycle import stopping
from rostra.engine.mail import mailbox
from rostra.engine.store import events, operation_log
from rostra.engine.store.table import Retention
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.workspace import retention as integration_retention

RETENTION_DAYS = 90
RETENTION_ROWS = 200_000
_TASK_ENDED = "(SELECT state FROM tasks WHERE tasks.id = task_id) IN ('closed', 'canceled')"


class Duty(BaseDuty):
    period = 60

    def tick(self) -> bool:
        stopping.prune_ended(self.ctx)
        ctx, keep = self.ctx, Retention(time.time() - RETENTION_DAYS * 86400, RETENTION_ROWS)
        events.prune(ctx.store, keep)
        operation_log.prune(ctx.store, keep)
        prompt_retention.prune(ctx, keep)
        mailbox.prune(ctx, keep)
        integration_retention.prune(ctx, keep, _TASK_ENDED)
        failed_attempts.prune(ctx, keep, _TASK_ENDED)
        ctx.store.empty_log()
        return False
