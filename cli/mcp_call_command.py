"""The hidden command with which the MCP server runs one tool call, with the environment of the agent that made it.

So each call runs the Rostra that is installed now, and a change goes on to its end even if the server is killed.
"""

import json
import sys

import click

from rostra.cli import output, tools


@click.command("mcp-call", hidden=True)
@click.pass_obj
def command(shared: dict[str, str | None]) -> int:
    """Run the tool call that is on stdin."""
    asked = json.load(sys.stdin)
    receipt, exit_code = tools.call(
        shared["token"], asked["tool"], asked["arguments"], cwd=asked["cwd"], pid=asked["pid"]
    )
    output.print_json({"receipt": receipt, "exit_code": exit_code})
    return 0
