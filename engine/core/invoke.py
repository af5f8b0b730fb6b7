"""Run a verb from Python."""

from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import Outcome

__all__ = ["Outcome", "invoke"]
