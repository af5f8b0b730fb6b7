"""Adds up how long agents have worked on each task, from the log of their states."""

import time
from collections import defaultdict

from rostra.engine.context import Context
from rostra.engine.work.run import pauses

_STATES = """SELECT task_id, member_id, at, json_extract(data, '$.state') FROM events INDEXED BY events_by_run
    WHERE run_id = ? AND kind = 'member.state' AND task_id IS NOT NULL ORDER BY seq"""


def sum_busy_seconds(ctx: Context, run_id: str, since: float = 0) -> dict[str, float]:
    """Return, by task id, the seconds that its workers and reviewers have spent in turns after `since`.

    Waiting for a person, a usage limit or a landing does not count, and nor does a pause of the autopilot.
    """
    seconds, busy = defaultdict[str, float](float), dict[tuple[str, str], float]()
    paused = [(max(start, since), end) for start, end in pauses.list_pauses(ctx, run_id) if end > since]
    left_out = [(0, since), *paused]
    for task_id, member_id, at, state in ctx.store.rows(_STATES, run_id):
        seconds[task_id] += pauses.count_awake(left_out, busy.pop((task_id, member_id), at), at)
        if state == "busy":
            busy[task_id, member_id] = at
    for (task_id, _), began in busy.items():
        seconds[task_id] += pauses.count_awake(left_out, began, time.time())
    return dict(seconds)
