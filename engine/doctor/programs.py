"""Check that tmux, git and the agents are installed in suitable versions."""

import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator, Mapping

from rostra.engine import VERSION, backends
from rostra.engine.context import Context
from rostra.engine.doctor import Check
from rostra.engine.errors import Unavailable
from rostra.engine.system import mcp_relay, processes, rpc, sandbox, versions

MCP_SECONDS = 60
_working: set[str] = set()
NEEDED = (("tmux", "-V", "3.2"), ("git", "--version", "2.38"))


def check_tools(ctx: Context) -> Iterator[Check]:
    path = ctx.env.get("PATH", "")
    for program, flag, least in NEEDED:
        remedy = f"Install {program} {least} or later: apt install {program}, or brew install {program}."
        if (version := versions.read_version([program, flag], path)) is None:
            yield Check(program, "error", f"{program} is not on PATH, or does not start.", remedy)
        elif versions.parse_version(version) < versions.parse_version(least):
            yield Check(program, "error", f"{program} {version} is too old.", remedy)
        else:
            yield Check(program, "ok", f"{program} {version}")
    if ctx.config.sandbox.enabled is not False and (obstacle := sandbox.find_obstacle(ctx.env)):
        effect = "So most agents keep your own settings, and the autopilot cannot run."
        yield Check("sandbox", "warning", f"{obstacle[0]} {effect}", obstacle[1])
    if sys.platform != "linux" and shutil.which("ps", path=path) is None:
        yield Check("ps", "error", "Without ps, no prompt can be typed.", "Put /bin on your PATH.")


def _count_tools(env: Mapping[str, str]) -> int:
    """Ask a new MCP server for its tools, as an agent does. It gets a folder of its own, and is ended afterwards."""
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "doctor", "version": VERSION}}
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        own = {**env, "XDG_STATE_HOME": folder, "XDG_CONFIG_HOME": folder}
        try:
            with rpc.start_server(mcp_relay.command(), own, MCP_SECONDS) as server:
                server.call("initialize", hello)
                server.notify("notifications/initialized")
                return len(server.call("tools/list").get("result", {}).get("tools", ()))
        except Unavailable:
            return 0
        finally:
            for process in processes.find_by_variable("XDG_STATE_HOME", folder):
                process.send(signal.SIGKILL)


def check_mcp(ctx: Context) -> Iterator[Check]:
    if sys.executable in _working or _count_tools(ctx.env):
        _working.add(sys.executable)
        yield Check("mcp", "ok", "The MCP server starts, and lists Rostra's tools.")
    else:
        yield Check("mcp", "error", "Members would not get Rostra's tools.", "Run `rostra mcp` by hand to see why.")


def check_agents(ctx: Context) -> Iterator[Check]:
    path = ctx.env.get("PATH", "")
    for name in backends.relevant_names(ctx.config.backends, ctx.env):
        backend = ctx.backend(name)
        tested = backend.tested_version
        if shutil.which(backend.program, path=path) is None:
            remedy = (
                f"To use it: {backend.install_hint}" if tested else f"Install it, or correct backends.{name}.command."
            )
            yield Check(name, "unavailable", f"`{backend.program}` is not on PATH.", remedy)
            continue
        version = tested and versions.read_version([backend.program, backend.version_flag], path)
        if version == tested:
            yield Check(
                name, "ok", f"{name} {version}, the tested version" if tested else f"`{backend.program}` is on PATH."
            )
        else:
            message = f"This is {name} {version or 'of an unknown version'}; Rostra was tested with {tested}."
            remedy = f"If its members show as unknown, upgrade Rostra or install {name} {tested}."
            yield Check(name, "warning", message, remedy)
        yield from (Check(each.name, each.status, each.message, each.remedy) for each in backend.problems(ctx.env))
