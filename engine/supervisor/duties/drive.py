"""Advances each run whose autopilot is on."""

import time
from typing import TYPE_CHECKING

from rostra.engine import backends
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system.keep_awake import SleepBlocker
from rostra.engine.work.run.drives import DRIVES, SET

if TYPE_CHECKING:
    from rostra.engine.drive.autopilot import Autopilot

LINGER_SECONDS = 5
"""How long the supervisor stays after the last task has closed, so that the notification goes out."""
# Steps that are under way outlive a duty, which is made anew when the config changes.
_pilots: dict[str, "Autopilot"] = {}
_blocker = SleepBlocker()


class Duty(BaseDuty):
    period = 0.5
    _needed_until = 0.0

    def tick(self) -> bool:
        drives, failures = DRIVES.select(self.ctx.store, SET), []
        needed = (each.state != "stuck" or any(it.clears_at for it in each.obstacles) for each in drives)
        _blocker.hold(any(needed) and not backends.IN_DEMO)
        if drives or any(pilot.threads.running() for pilot in _pilots.values()):
            self._needed_until = time.monotonic() + LINGER_SECONDS
        for drive in drives:
            from rostra.engine.dispatch import catalog
            from rostra.engine.dispatch.invoke import invoke
            from rostra.engine.drive.autopilot import Autopilot

            self.ctx.catalog = catalog
            try:
                _pilots.setdefault(drive.run_id, Autopilot(drive, invoke)).tick(self.ctx, drive)
            except Exception as error:
                failures.append(error)
        if failures:
            raise ExceptionGroup("some runs could not be driven", failures)
        return time.monotonic() < self._needed_until
