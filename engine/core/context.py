"""The context that `invoke` and every verb take."""

from rostra.engine.context import Context

__all__ = ["Context"]
