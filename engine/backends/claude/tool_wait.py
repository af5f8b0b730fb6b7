"""Make Claude Code's first turn wait for Rostra's tools. By itself it waits for hooks, but not for an MCP server."""

import os
import shlex
from contextlib import suppress
from typing import TYPE_CHECKING

from rostra.engine.backends.jsonl import Record
from rostra.engine.backends.values import Command
from rostra.engine.system.mcp_relay import LISTED_VARIABLE

if TYPE_CHECKING:
    from rostra.engine.system.processes import Process

WAIT_SECONDS = 30


def add_hook(command: Command, marker: str) -> Record:
    """Have the MCP relay write `marker` once it has listed the tools, and return the settings that wait for that."""
    command.files[marker] = ""
    command.env[LISTED_VARIABLE] = marker
    path = shlex.quote(marker)
    # The last pause lets Claude Code take in the list. A server that a policy forbids is waited for only once.
    wait = f"n=0; until [ -s {path} ] || [ $((n+=1)) -gt {WAIT_SECONDS * 20} ]; do sleep 0.05; done"
    script = f"{wait}; echo > {path}; sleep 0.05"
    return {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": script}]}]}}


def is_waiting(process: "Process", now: float) -> bool:
    """Return whether an agent that Rostra has just started is still without its tools."""
    with suppress(OSError, KeyError):
        return now - process.created_at < WAIT_SECONDS and os.path.getsize(process.env[LISTED_VARIABLE]) == 0
    return False
