"""Observes the fleet, so that the members' stored state stays fresh."""

import time

from rostra.engine.context import Context
from rostra.engine.fleet import idle_check
from rostra.engine.fleet.observe import Observation, Observer
from rostra.engine.supervisor.duties import BaseDuty

CALM_SECONDS = 1.4
"""The pause between two passes over a fleet at rest. Those passes notice new agents, and people who open a pane."""


class Duty(BaseDuty):
    period = 0.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._observer = Observer(ctx)
        self._looks: list[Observation] = []
        self._version, self._due_at = None, 0.0

    def tick(self) -> bool:
        version = self.ctx.store.value("PRAGMA data_version")
        if version != self._version or time.monotonic() >= self._due_at or not idle_check.all_at_rest(self._looks):
            self._looks = self._observer.fleet()
            self._version, self._due_at = version, time.monotonic() + CALM_SECONDS
        return any(not look.member.ended for look in self._looks)
