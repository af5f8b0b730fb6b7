"""The autopilot's stored state. It reads everything else from the tasks, so a new supervisor can carry on."""

import time
from typing import Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.store.table import Table

DriveState = Literal["scheduled", "driving", "stuck", "done", "off"]
ON = "state IN ('driving', 'stuck')"
SET = "state IN ('scheduled', 'driving', 'stuck')"


class Obstacle(Struct, frozen=True, kw_only=True):
    """Something that holds work up and is no worker's fault, with the verb that helps."""

    reason_code: str
    message: str
    cause: str = ""
    """The message of a refused step, without its task's number."""
    task_id: str | None = None
    member_id: str | None = None
    verb: str
    arguments: dict[str, Any] = {}
    since: float = 0
    clears_at: float | None = None
    """When it will end by itself, if that is known."""
    key: str = ""
    """The key of the refused step, which will be retried. Empty for other obstacles."""


class Drive(Struct, kw_only=True):
    """The stored settings and state of one run's autopilot."""

    run_id: str
    project: str
    socket: str
    """The tmux server of the operator who turned it on."""
    state: DriveState = "driving"
    """`stuck` means that all remaining work needs a person. It goes on by itself once they have acted."""
    since: float
    started_at: float
    """While it is `scheduled`, when it will start."""
    backend: str | None = None
    role: str = "worker"
    validate: bool = True
    places: list[str] = []
    """The clusters and hosts where its members and checks run. With none, they run here."""
    obstacles: list[Obstacle] = []

    @property
    def on(self) -> bool:
        return self.state in ("driving", "stuck")

    @property
    def is_set(self) -> bool:
        return self.on or self.state == "scheduled"

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments of a `run drive` that continues with the same settings."""
        more: dict[str, Any] = {"on": self.places} if self.places else {}
        if self.state == "scheduled" and self.started_at > time.time():
            more["at"] = time.strftime("%H:%M", time.localtime(self.started_at))
        return {"coding_agent": self.backend, "role": self.role, "no_validate": not self.validate, **more}


DRIVES = Table("drives", Drive, key="run_id", json=["obstacles", "places"])


def turn_on(ctx: Context, drive: Drive) -> None:
    with ctx.store.transaction():
        DRIVES.delete(ctx.store, "run_id = ?", drive.run_id)
        DRIVES.insert(ctx.store, drive)
        events.record(ctx.store, f"drive.{drive.state}", run_id=drive.run_id)


def save_state(ctx: Context, drive: Drive, state: DriveState, obstacles: list[Obstacle]) -> bool:
    """Store the autopilot's state and obstacles, and return whether anything changed.

    Nothing is stored if it was turned off or restarted since `drive` was read.
    """
    if (state, obstacles) == (drive.state, drive.obstacles):
        return False
    with ctx.store.transaction():
        stored = DRIVES.get(ctx.store, drive.run_id)
        if not stored or not stored.is_set or stored.started_at != drive.started_at:
            return False
        since = stored.since if state == stored.state else time.time()
        DRIVES.update(ctx.store, stored, state=state, since=since, obstacles=obstacles)
        if state != stored.state:
            reasons = sorted({each.reason_code for each in obstacles})
            events.record(ctx.store, f"drive.{state}", run_id=drive.run_id, reasons=reasons)
        return True
