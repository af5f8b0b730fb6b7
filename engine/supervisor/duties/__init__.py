"""The supervisor's duties, one per file. Each defines `Duty`, which gets a thread and a context of its own."""

from abc import ABC, abstractmethod

from rostra.engine.context import Context


class BaseDuty(ABC):
    period: float
    """The pause between two ticks, in seconds."""
    rests = True
    """Whether the pause may grow to a few seconds while the store is unchanged and `tick` returns False."""

    def __init__(self, ctx: Context) -> None:
        """Set up the duty. The supervisor makes a new one whenever the config file changes."""
        self.ctx = ctx

    @abstractmethod
    def tick(self) -> bool:
        """Do what is due. Return whether the supervisor should keep running for this duty."""
