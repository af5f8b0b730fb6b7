"""The stand-in lead, which starts ready tasks, lands the routine ones, and leaves the rest to the user."""

import time
from collections.abc import Callable
from functools import partial

from rostra.engine.demo import shop
from rostra.engine.demo.agent_session import AgentSession, Receipt

ROUND_SECONDS, RETRY_SECONDS = 3, 60
PATIENCE_SECONDS = 5
"""How long the lead leaves a task alone, so that the autopilot gets there first."""


class LeadChores:
    def __init__(self, session: AgentSession) -> None:
        self._session, self._due = session, 0.0
        self._seen: dict[tuple[str, str], float] = {}

    def next_chore(self) -> Callable[[], None] | None:
        """Return an action that starts or lands a task, or None if none is due or this is not the lead."""
        entries, now = self._session.face.entries, time.monotonic()
        if not entries or "with the role lead " not in entries[0][1] or now < self._due:
            return None
        self._due = now + ROUND_SECONDS
        for task in self._session.call("task list").get("tasks", []):
            job, key = shop.JOBS.get(task["title"]), (task["id"], task["stage"])
            ours = job and (task["ready"] or (job.routine and task["stage"] == "submitted"))
            if ours and now - self._seen.setdefault(key, now) >= PATIENCE_SECONDS:
                self._seen[key] = now + RETRY_SECONDS
                return partial(self._start if task["ready"] else self._land, task)
        return None

    def _start(self, task: Receipt) -> None:
        self._session.say(f"Task {task['number']}, {task['title']}, is ready. It gets a worker.")
        self._session.tool("spawn", role="worker", task=str(task["number"]))

    def _land(self, task: Receipt) -> None:
        session = self._session
        session.say(f"Task {task['number']}, {task['title']}, is routine, so I land it myself.")
        session.work("Reading the diff", 1)
        if session.tool("workspace integrate", assignment=task["assignment_id"]):
            session.tool("task close", task=str(task["number"]), summary="Checked and landed by the lead.")
