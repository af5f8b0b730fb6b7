"""The environment that members get: the operator's, with nothing of any other agent in it."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from rostra.engine import backends

if TYPE_CHECKING:
    from rostra.engine.context import Context

SAVED = "operator.json"
OUR_MARKS = ("ROSTRA_TOKEN", "ROSTRA_MEMBER", "ROSTRA_PORT")
FOR_MCP = ["ROSTRA_TOKEN", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
"""What `rostra mcp` needs to find the store and be known in it."""


def without_marks(env: Mapping[str, str]) -> dict[str, str]:
    marks = [*OUR_MARKS, *(mark for name in backends.BUILT_IN for mark in backends.built_in(name).outer_marks)]
    return {name: value for name, value in env.items() if not any(fnmatchcase(name, mark) for mark in marks)}


def saved_path(ctx: "Context", member_id: str) -> str:
    """The operator's environment at a member's launch, kept for what that member starts in turn."""
    return ctx.path("members", member_id, SAVED)


def of_operator(ctx: "Context") -> dict[str, str]:
    if ctx.caller:
        with suppress(FileNotFoundError), open(saved_path(ctx, ctx.caller.id), encoding="ascii") as file:
            return dict(json.load(file))
    return without_marks(os.environ)
