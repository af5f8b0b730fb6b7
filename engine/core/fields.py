"""Describe a field of a verb's request."""

from rostra.engine.declaration.fields import arg

__all__ = ["arg"]
