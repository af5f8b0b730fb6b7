"""Observes the fleet, so that the members' stored state stays fresh."""

import time

from rostra.engine.context import Context
from rostra.engine.fleet import freshness, idle_check
from rostra.engine.fleet.observe import Observation, Observer
from rostra.engine.supervisor.duties import BaseDuty

CALM_SECONDS = 1.4
"""The pause between two passes over a fleet at rest. Those passes notice new agents, and people who open a pane."""
SILENT_SECONDS = 10
"""That pause while no pane prints and no terminal opens, so that no agent can have started."""


class Duty(BaseDuty):
    period = 0.5
    rests = False

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._observer = Observer(ctx)
        self._looks: list[Observation] = []
        self._version, self._passed_at, self._checked_at = None, 0.0, 0.0
        self._terminals: object = None

    def tick(self) -> bool:
        version, now = self.ctx.store.value("PRAGMA data_version"), time.monotonic()
        due = version != self._version or not idle_check.all_at_rest(self._looks)
        if not due and now - self._checked_at >= CALM_SECONDS:
            due, self._checked_at = not self._confirm_silence(now), now
        if due:
            self._looks = self._observer.fleet()
            self._version, self._passed_at, self._checked_at = version, now, now
        return any(not look.member.ended for look in self._looks)

    def _confirm_silence(self, now: float) -> bool:
        """Return whether the last pass still holds because no pane has stirred, and if so mark it as fresh."""
        servers, before = self._observer.panes, self._terminals
        self._terminals = idle_check.stamp_terminals(pane for panes in servers.values() for pane in panes.values())
        if self._terminals is None or self._terminals != before or now - self._passed_at >= SILENT_SECONDS:
            return False
        for socket in servers:
            freshness.mark_observed(self.ctx, socket)
        return True
