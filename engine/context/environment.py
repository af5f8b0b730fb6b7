"""Build the environment that members get: the operator's, without the variables of any other agent."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import translate
from typing import TYPE_CHECKING

from rostra.engine import backends
from rostra.engine.config import forge_token

if TYPE_CHECKING:
    from rostra.engine.backends.custom_settings import CustomBackend
    from rostra.engine.context import Context

SAVED = "operator.json"
OUR_MARKS = (
    "ROSTRA_TOKEN",
    "ROSTRA_MEMBER",
    "ROSTRA_PORT",
    "ROSTRA_ASSIGNMENT",
    "ROSTRA_MCP_LISTED",
    "ROSTRA_OUTSIDE",
    "ROSTRA_SITE*",
    "ROSTRA_STEP",
)
FOR_MCP = ["ROSTRA_TOKEN", "ROSTRA_OUTSIDE", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
"""The variables that `rostra mcp` needs to find the store and identify its member."""


def without_agent_variables(
    env: Mapping[str, str], custom: Mapping[str, "CustomBackend"] | None = None
) -> dict[str, str]:
    """Return the environment without the variables that mark a process as running inside an agent or a member."""
    marks = re.compile("|".join(map(translate, [*OUR_MARKS, *backends.list_outer_marks(custom or {}, env)])))
    return {name: value for name, value in env.items() if not marks.match(name)}


def saved_path(ctx: "Context", member_id: str) -> str:
    """Return the file that keeps the operator's environment from a member's launch, for what that member starts in
    turn.
    """
    return ctx.path("members", member_id, SAVED)


def read_saved(ctx: "Context", member_id: str) -> dict[str, str] | None:
    with suppress(FileNotFoundError), open(saved_path(ctx, member_id), encoding="ascii") as file:
        return forge_token.remove_from(json.load(file), ctx.config)
    return None


def of_operator(ctx: "Context") -> dict[str, str]:
    """Return the operator's environment. If a member calls, this is the one that was saved at its launch."""
    if ctx.caller and (saved := read_saved(ctx, ctx.caller.id)) is not None:
        return saved
    return forge_token.remove_from(without_agent_variables(os.environ, ctx.config.backends), ctx.config)
