"""One file per duty of the supervisor. Each defines `Duty`, which gets a thread and a context of its own."""

from abc import ABC, abstractmethod

from rostra.engine.context import Context


class BaseDuty(ABC):
    period: float
    """Seconds of rest between two ticks."""

    def __init__(self, ctx: Context) -> None:
        """Made anew when the config file changes."""
        self.ctx = ctx

    @abstractmethod
    def tick(self) -> bool:
        """Do what is due. Returns whether there is something to stay alive for."""
