"""The MCP server that all agents share. Its standard input is the listening socket; see `system/mcp_relay.py`.

The SDK takes 50 MB and more than a second to load, which is too much to pay for each member.
"""

import asyncio
import gc
import json
import os
import socket
import sys
import time
from itertools import count
from typing import Any, NamedTuple

import pydantic

# Of the SDK's hundreds of models we use a few. Building each on first use saves a quarter of the start.
pydantic.BaseModel.model_config["defer_build"] = True
# Imports make much and free little, so the collector would search them in vain.
gc.set_threshold(50_000)

from mcp import MCPError, stdio_server, types  # noqa: E402
from mcp.server import Server  # noqa: E402

from rostra import engine  # noqa: E402
from rostra.cli import tools  # noqa: E402
from rostra.engine.context import Context, fault_log  # noqa: E402
from rostra.engine.context.identity import TOKEN_VARIABLE  # noqa: E402
from rostra.engine.declaration.verb import ANYONE  # noqa: E402
from rostra.engine.system import child_processes, keys  # noqa: E402
from rostra.engine.system.text import escape_controls  # noqa: E402

LINGER_SECONDS = 60
PROGRESS_SECONDS = 10
LONGEST_LINE = 64 * 1024 * 1024
CALL = [sys.executable, "-P", "-m", "rostra.cli.mcp_call"]
INSTRUCTIONS = (
    "Rostra runs a team of coding agents. Every tool answers with a receipt: read `status`, `message` and "
    "`next_action`. A tool that changes something does so only with `execute: true`. Never work around a `blocked` "
    "receipt, and never repeat a call whose outcome is unknown."
)


class Caller(NamedTuple):
    """The relay's process, as it described itself."""

    pid: int
    cwd: str
    env: dict[str, str]

    def open_context(self) -> Context:
        return Context(token=self.env.get(TOKEN_VARIABLE), cwd=self.cwd, pid=self.pid)


class TextStream:
    """A connection, in the shape of the text files that the SDK's stdio transport takes."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def __aiter__(self) -> "TextStream":
        return self

    async def __anext__(self) -> str:
        return (await anext(self._reader)).decode(errors="replace")

    async def write(self, text: str) -> None:
        self._writer.write(text.encode())

    async def flush(self) -> None:
        await self._writer.drain()


def _read_install_stamp() -> int | None:
    try:
        return os.stat(engine.__file__).st_mtime_ns
    except OSError:
        return None


def _check_caller(caller: Caller) -> dict[str, Any]:
    try:
        with caller.open_context() as ctx:
            ctx.require(ANYONE)
    except Exception as error:
        known = fault_log.explain(error, "MCP server")
        return {"exit_code": known.exit_code, "message": escape_controls(known.message)}
    return {"exit_code": 0}


def _list_tools(caller: Caller) -> types.ListToolsResult:
    try:
        with caller.open_context() as ctx:
            return types.ListToolsResult(tools=[types.Tool(**each) for each in tools.describe_for(ctx)])
    except Exception as error:
        raise MCPError(types.INVALID_REQUEST, fault_log.explain(error, "MCP server").message) from None


async def _call_tool(caller: Caller, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    asked = json.dumps({"tool": name, "arguments": arguments, "cwd": caller.cwd, "pid": caller.pid}).encode()
    # A change must reach its end, but no one is left to read a `wait` whose caller has gone.
    out, err = await child_processes.run_async(CALL, caller.env, asked, cancellable=not arguments.get("execute"))
    try:
        answer = json.loads(out)
    except ValueError:
        where = fault_log.record(RuntimeError(err.decode(errors="replace")), "MCP call")
        what = "so its outcome is unknown: see what it did" if arguments.get("execute") else "and changed nothing"
        message = f"The call ended without a receipt, {what}. Call the tool again if Rostra was being upgraded. {where}"
        raise MCPError(types.INTERNAL_ERROR, message) from None
    text = types.TextContent(type="text", text=json.dumps(answer["receipt"], ensure_ascii=False, separators=(",", ":")))
    return types.CallToolResult(content=[text], structured_content=answer["receipt"], is_error=answer["exit_code"] != 0)


async def _report_progress(session: Any) -> None:
    """Say that a call goes on, until this is cancelled. Some agents take one that is silent for a minute as failed."""
    for seconds in count(PROGRESS_SECONDS, PROGRESS_SECONDS):
        await asyncio.sleep(PROGRESS_SECONDS)
        await session.report_progress(seconds, message=f"Still running after {seconds} s")


class SharedServer:
    def __init__(self) -> None:
        self._stamp, self._sessions, self._calls, self._used_at = _read_install_stamp(), 0, 0, time.monotonic()

    def _end_if_due(self) -> None:
        """End when no one has come for a while, or between calls once Rostra has been replaced."""
        unused = not self._sessions and time.monotonic() - self._used_at > LINGER_SECONDS
        if unused or (not self._calls and _read_install_stamp() not in (self._stamp, None)):
            os._exit(0)

    async def serve(self, listener: socket.socket) -> None:
        await asyncio.start_unix_server(self._serve_relay, sock=listener, limit=LONGEST_LINE, backlog=512)
        while True:
            await asyncio.sleep(10)
            self._end_if_due()

    async def _serve_relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._sessions += 1
        try:
            self._end_if_due()
            hello = json.loads(await reader.readline())
            caller = Caller(hello["pid"], hello["cwd"], hello["env"])
            verdict = await asyncio.to_thread(_check_caller, caller)
            writer.write(json.dumps(verdict).encode() + b"\n")
            if not verdict["exit_code"]:
                await self._run_session(caller, TextStream(reader, writer))
        except* ConnectionError:
            pass
        except* Exception as error:
            fault_log.record(error, "MCP server")
        finally:
            self._sessions, self._used_at = self._sessions - 1, time.monotonic()
            writer.close()

    async def _run_session(self, caller: Caller, stream: Any) -> None:
        async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
            return await asyncio.to_thread(_list_tools, caller)

        async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
            self._calls += 1
            progress = asyncio.create_task(_report_progress(context.session))
            try:
                return await _call_tool(caller, params.name, params.arguments or {})
            finally:
                progress.cancel()
                # The answer is still to be written.
                asyncio.get_running_loop().call_later(1, self._count_answered)

        server = Server(
            "rostra",
            version=engine.VERSION,
            instructions=INSTRUCTIONS,
            on_list_tools=list_tools,
            on_call_tool=call_tool,
        )
        async with stdio_server(stream, stream) as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    def _count_answered(self) -> None:
        self._calls -= 1


if __name__ == "__main__":
    tools.load_verbs()
    # The fault log needs them, also while an upgrade has taken the files away.
    keys.load_formats()
    gc.freeze()
    asyncio.run(SharedServer().serve(socket.socket(fileno=0)))
