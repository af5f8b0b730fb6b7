"""The backends, one for each kind of agent. Nothing outside this folder compares backend names."""

import os
import shutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from rostra.engine.backends import marks
from rostra.engine.errors import Usage

if TYPE_CHECKING:
    from rostra.engine.backends.base import Backend
    from rostra.engine.backends.custom_settings import CustomBackend

DEMO_VARIABLE = "ROSTRA_DEMO"
IN_DEMO = bool(os.environ.get(DEMO_VARIABLE))
"""Whether this is the demo, which can start only its stand-in agent. The stand-in exists nowhere else."""
BUILT_IN = ("standin",) if IN_DEMO else ("claude", "codex", "opencode")
DEFAULT = BUILT_IN[0]
SHIPPED = () if IN_DEMO else ("gemini", "copilot", "pi", "qwen")
"""The agents whose description comes with Rostra. A user's table of the same name takes its place."""


def names(custom: Mapping[str, "CustomBackend"]) -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *custom, *SHIPPED]))


def usual_names(custom: Mapping[str, "CustomBackend"]) -> list[str]:
    """Return the backends that are offered unasked: those built in, and the user's own."""
    return [*BUILT_IN, *custom]


def relevant_names(custom: Mapping[str, "CustomBackend"], env: Mapping[str, str]) -> list[str]:
    """Return the usual backends, and the shipped ones that are installed."""
    installed = [name for name in SHIPPED if name not in custom and shutil.which(name, path=env.get("PATH"))]
    return [*usual_names(custom), *installed]


def list_outer_marks(custom: Mapping[str, "CustomBackend"], env: Mapping[str, str]) -> list[str]:
    """Return the glob patterns of the variables that agents set for their children."""
    # A shipped agent's marks start with its name, so most calls need not read its description.
    present = [name for name in SHIPPED if any(variable.startswith(f"{name.upper()}_") for variable in env)]
    shipped = [mark for name in present for mark in load_shipped(name).outer_marks]
    return [*marks.ALL, *shipped, *(mark for each in custom.values() for mark in each.outer_marks)]


def load(name: str, custom: Mapping[str, "CustomBackend"]) -> "Backend":
    """Return a built-in or shipped backend, or the one that a `[backends.NAME]` table in `custom` describes."""
    if name in BUILT_IN:
        return load_built_in(name)
    if name in SHIPPED and name not in custom:
        return load_shipped(name)
    if name not in custom:
        known = ", ".join(names(custom))
        raise Usage(
            "unknown_backend", f"There is no backend `{name}`. Choose one of {known}, or add [backends.{name}]."
        )
    from rostra.engine.backends.described.agent import load_described

    return load_described(name, custom[name])


@cache
def load_built_in(name: str) -> "Backend":
    backend: Backend = import_module(f"{__name__}.{name}").backend
    return backend


@cache
def load_shipped(name: str) -> "Backend":
    from rostra.engine.backends import shipped

    return shipped.load(name)
