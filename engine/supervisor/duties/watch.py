"""Keeps the picture of the fleet fresh."""

from rostra.engine.core.context import Context
from rostra.engine.fleet.observe import Observer
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 0.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._observer = Observer(ctx)

    def tick(self) -> bool:
        return self._observer.fleet()
