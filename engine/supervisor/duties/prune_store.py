"""Keeps the store from growing without end."""

import time

from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.lifecycle import stopping
from rostra.engine.mail.sending import UNREAD
from rostra.engine.supervisor.duties import BaseDuty

RETENTION_DAYS = 90
RETENTION_ROWS = 200_000
_TASK_ENDED = "(SELECT state FROM tasks WHERE tasks.id = task_id) IN ('closed', 'canceled')"


class Duty(BaseDuty):
    period = 60

    def tick(self) -> bool:
        stopping.tidy(self.ctx)
        store, before = self.ctx.store, time.time() - RETENTION_DAYS * 86400
        for table, column, finished in (
            ("events", "at", "1"),
            ("receipts", "at", "1"),
            ("items", "created_at", "stage = 'done'"),
            ("mail", "at", f"NOT ({UNREAD} AND recipient_id IN (SELECT id FROM members UNION SELECT '{OPERATOR}'))"),
            ("integrations", "started_at", f"stage = 'done' AND {_TASK_ENDED}"),
            ("setbacks", "at", _TASK_ENDED),
        ):
            # Rows are in order of time, so only the oldest few need reading.
            oldest = f"SELECT rowid AS n, {column} AS at FROM {table} WHERE {finished} ORDER BY rowid LIMIT 2000"
            due = f"SELECT n FROM ({oldest}) WHERE at < ? OR n <= (SELECT max(rowid) FROM {table}) - ?"
            if store.rows(f"{due} LIMIT 1", before, RETENTION_ROWS):
                store.change(f"DELETE FROM {table} WHERE rowid IN ({due})", before, RETENTION_ROWS)
        return False
