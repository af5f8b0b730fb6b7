"""Serve the verbs as MCP tools over stdio, for `rostra mcp`."""

import gc
import os
from typing import Any

import click
import msgspec

from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.declaration.verb import ANYONE
from rostra.engine.errors import RostraError
from rostra.engine.system import reloading
from rostra.engine.system.text import escape_controls

THREADS = 16
BEING_REPLACED = "Rostra is being upgraded, and nothing was done. Call the tool again in a few seconds."
INSTRUCTIONS = (
    "Rostra runs a team of coding agents. Every tool answers with a receipt: read `status`, `message` and "
    "`next_action`. A tool that changes something does so only with `execute: true`. Never work around a `blocked` "
    "receipt, and never repeat a call whose outcome is unknown."
)


async def serve(token: str | None) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import pydantic

    # Of the SDK's hundreds of models we use a few. Building each on first use saves a quarter of the start.
    pydantic.BaseModel.model_config["defer_build"] = True
    from mcp import MCPError, stdio_server, types
    from mcp.server import Server

    from rostra.engine.context import fault_log

    # The SDK's import makes much and frees little, so the collector was off for it, and need not look at it later.
    gc.freeze()
    gc.enable()
    mutations = ThreadPoolExecutor(THREADS)
    reads = ThreadPoolExecutor(THREADS)

    async def run(pool: ThreadPoolExecutor, function: str, *arguments: Any) -> Any:
        """Runs a function of `tools` as it is installed now: a member's server outlives an upgrade."""

        def call_installed() -> Any:
            return getattr(reloading.import_installed("rostra.cli.tools"), function)(token, *arguments)

        try:
            return await asyncio.wrap_future(pool.submit(call_installed))
        except (ImportError, FileNotFoundError) as error:
            where = fault_log.record(error, "MCP server")
            raise MCPError(types.INTERNAL_ERROR, f"{BEING_REPLACED} ({error}) {where}") from None
        except Exception as error:
            # After an upgrade, `RostraError` is another class than the one that this module imported.
            if not hasattr(error, "reason_code"):
                raise MCPError(types.INTERNAL_ERROR, fault_log.explain(error, "MCP server").message) from None
            raise MCPError(types.INVALID_REQUEST, str(error)) from None

    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[types.Tool(**each) for each in await run(reads, "describe")])

    async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments = params.arguments or {}
        pool = mutations if arguments.get("execute") else reads
        receipt, exit_code = await run(pool, "call", params.name, arguments)
        text = types.TextContent(type="text", text=msgspec.json.encode(receipt).decode())
        return types.CallToolResult(content=[text], structured_content=receipt, is_error=exit_code != 0)

    server = Server(
        "rostra", version=VERSION, instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())
    # A mutation must reach its end, but no one is left to read a `wait`, whose thread would keep us alive.
    mutations.shutdown()
    os._exit(0)


@click.command("mcp", epilog="\b\nExamples:\n  claude mcp add rostra -- rostra mcp")
@click.pass_obj
def command(shared: dict[str, Any]) -> int:
    """Serve the verbs that the caller may use as MCP tools, on stdin and stdout.

    Every spawned member gets this server. Tools are named like `task_create`, and their arguments like the flags, with
    text in place of files. A tool that changes something needs `execute`.
    """
    import asyncio

    try:
        with Context(token=shared["token"]) as ctx:
            ctx.require(ANYONE)
    except RostraError as error:
        click.echo(escape_controls(error.message), err=True)
        return error.exit_code
    gc.disable()
    asyncio.run(serve(shared["token"]))
    return 0
