"""The command `rostra mcp`."""

import os
from typing import Any

import click

from rostra.engine.system import mcp_relay
from rostra.engine.system.warm import caller


@click.command("mcp", epilog="\b\nExamples:\n  claude mcp add rostra -- rostra mcp")
@click.pass_obj
def command(shared: dict[str, Any]) -> int:
    """Serve the verbs that the caller may use as MCP tools, on stdin and stdout.

    Every spawned member gets this server. Tools are named like `task_create`, and their arguments like the flags, with
    text in place of files. A tool that changes something needs `execute`.
    """
    if shared["token"] is not None:
        os.environ[mcp_relay.TOKEN_VARIABLE] = shared["token"]
    return mcp_relay.main(pid=caller.get_pid())
