"""Adds up how long agents have worked on each task, from the log of their states."""

import time
from collections import defaultdict

from rostra.engine.context import Context

_STATES = """SELECT task_id, member_id, at, json_extract(data, '$.state') FROM events INDEXED BY events_by_run
    WHERE run_id = ? AND kind = 'member.state' AND task_id IS NOT NULL ORDER BY seq"""


def sum_busy_seconds(ctx: Context, run_id: str) -> dict[str, float]:
    """Return, by task id, the seconds that its workers and reviewers have spent in turns.

    Waiting for a person, a usage limit or a landing does not count.
    """
    seconds, busy = defaultdict[str, float](float), dict[tuple[str, str], float]()
    for task_id, member_id, at, state in ctx.store.rows(_STATES, run_id):
        seconds[task_id] += max(0, at - busy.pop((task_id, member_id), at))
        if state == "busy":
            busy[task_id, member_id] = at
    for (task_id, _), since in busy.items():
        seconds[task_id] += max(0, time.time() - since)
    return dict(seconds)
