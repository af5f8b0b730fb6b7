"""The backends, one for each kind of agent. Nothing outside this folder compares backend names."""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from rostra.engine.errors import Usage

if TYPE_CHECKING:
    from rostra.engine.backends.base import Backend
    from rostra.engine.backends.custom_settings import CustomBackend

DEMO_VARIABLE = "ROSTRA_DEMO"
IN_DEMO = bool(os.environ.get(DEMO_VARIABLE))
"""Whether this is the demo, which can start only its stand-in agent. The stand-in exists nowhere else."""
BUILT_IN = ("standin",) if IN_DEMO else ("claude", "codex", "opencode")
DEFAULT = BUILT_IN[0]


def names(custom: Mapping[str, "CustomBackend"]) -> list[str]:
    return [*BUILT_IN, *custom]


def load(name: str, custom: Mapping[str, "CustomBackend"]) -> "Backend":
    """Return a built-in backend, or the one that a `[backends.NAME]` table in `custom` describes."""
    if name in BUILT_IN:
        return load_built_in(name)
    if name not in custom:
        known = ", ".join(names(custom))
        raise Usage(
            "unknown_backend", f"There is no backend `{name}`. Choose one of {known}, or add [backends.{name}]."
        )
    from rostra.engine.backends.custom import Custom

    return Custom(name, custom[name])


@cache
def load_built_in(name: str) -> "Backend":
    backend: Backend = import_module(f"{__name__}.{name}").backend
    return backend
