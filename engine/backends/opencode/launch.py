"""The arguments, environment and files that start opencode."""

import base64
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rostra.engine.backends.json_settings import parse_settings
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.opencode import agent_preset, user_settings
from rostra.engine.backends.values import Command, Headless, Launch
from rostra.engine.errors import BadConfig, Usage

Json = dict[str, Any]

CONTENT, TUI = "OPENCODE_CONFIG_CONTENT", "OPENCODE_TUI_CONFIG"
AGENTS = {"workspace-write": agent_preset.NAME, "read-only": "rostra-read-only", "interactive": "rostra-interactive"}
MCP_TIMEOUT_MS = 60 * 60 * 1000
"""The time limit for our MCP server. opencode has one for both the start and each call, and a call may run a project's
tests.
"""

_TUI_FILE = "rostra-tui.json"
# Our settings end in a comment that holds the user's own, so a member that starts another can hand those on.
_OWN = "\n// rostra "


def interactive_command(launch: Launch) -> Command:
    content, tui = _user_settings(launch.env)
    plugin, tui_file = Path(launch.folder, "rostra-plugin.js").absolute(), Path(launch.folder, _TUI_FILE).absolute()
    return Command(
        argv=["opencode", *_options(launch)],
        # No one may be there to answer its offer of an update.
        env={CONTENT: _config_content(launch, content, tui), TUI: str(tui_file), "OPENCODE_DISABLE_AUTOUPDATE": "1"},
        files={
            str(plugin): Path(__file__).with_name("plugin.js").read_text(encoding="utf-8"),
            str(tui_file): json.dumps(_tui_settings(launch.cwd, tui, plugin)),
        },
        session_id=None if launch.fork else launch.resume,
    )


def headless_command(launch: Launch) -> Command:
    content, tui = _user_settings(launch.env)
    return Command(
        argv=["opencode", "run", "--format", "json", *_options(launch)],
        # `run` trusts PWD over its real folder.
        env={CONTENT: _config_content(launch, content, tui), TUI: tui, "PWD": launch.cwd},
        session_id=None if launch.fork else launch.resume,
    )


def add_user_rules(launch: Launch, command: Command) -> Command:
    ours, mark, users = command.env[CONTENT].rpartition(_OWN)
    settings, (content, tui) = json.loads(ours), _user_settings(launch.env)
    agent = AGENTS[launch.permissions] if launch.permissions else None
    env = launch.env | {CONTENT: content, TUI: tui}
    user_settings.add_user_rules(settings, env, launch.cwd, agent, launch.mcp.name if launch.mcp else None)
    return replace(command, env=command.env | {CONTENT: json.dumps(settings) + mark + users})


def headless_result(stdout: str, exit_code: int) -> Headless:
    session_id = error = finish = None
    for line in stdout.split("\n"):
        try:
            event = json.loads(line)
        except ValueError:
            continue
        session_id = session_id or dig(event, "sessionID", kind=str)
        match dig(event, "type", kind=str):
            case "step_start":
                finish = None
            case "step_finish":
                finish = dig(event, "part", "reason", kind=str)
            case "error":
                error = dig(event, "error", "data", "message", kind=str) or "opencode reported an error."
    if error is None and (exit_code or finish in (None, "tool-calls")):
        error = f"opencode exited with code {exit_code} before the turn finished."
    return Headless(completed=error is None, session_id=session_id, error=error)


def _options(launch: Launch) -> list[str]:
    options = ["--agent", AGENTS[launch.permissions]] if launch.permissions else [*launch.start_limits]
    if launch.model is not None:
        if not re.fullmatch(r"\w[^/\s]*/\S+", launch.model):
            message = f"opencode needs --model as provider/model, not `{launch.model}`. `opencode models` lists them."
            raise Usage("bad_model", message)
        options += ["--model", launch.model]
    options += launch.extra_arguments
    if launch.resume:
        options += ["--session", launch.resume, *(["--fork"] if launch.fork else [])]
    return options


def _config_content(launch: Launch, content: str, tui: str) -> str:
    settings = _parse_settings(content, CONTENT)
    if launch.permissions:
        settings["default_agent"] = AGENTS[launch.permissions]
        agents = _ensure_table(settings, "agent")
        for name, rules in _permission_rules(launch).items():
            _ensure_table(agents, name)["permission"] = rules
        _ensure_table(agents, AGENTS[launch.permissions])["mode"] = "primary"
    if launch.effort and not launch.resume:
        if not launch.model:
            raise Usage("bad_effort", "In opencode an effort is a variant of one model, so name the model too.")
        agent = AGENTS[launch.permissions] if launch.permissions else settings.get("default_agent", "build")
        _ensure_table(_ensure_table(settings, "agent"), agent).update(model=launch.model, variant=launch.effort)
    if launch.mcp:
        # The server inherits the agent's whole environment.
        server = {"type": "local", "command": launch.mcp.argv, "enabled": True, "timeout": MCP_TIMEOUT_MS}
        _ensure_table(settings, "mcp")[launch.mcp.name] = server
    return json.dumps(settings) + _OWN + base64.b64encode(json.dumps([content, tui]).encode()).decode()


def _permission_rules(launch: Launch) -> dict[str, agent_preset.Rules]:
    """Return the permission rules by agent. Subagents inherit none, so opencode's two get theirs here."""
    ours = {f"{launch.mcp.name}_*": "allow"} if launch.mcp else {}
    if launch.permissions == "read-only":
        # The writing tools are named too, since other files' settings for this agent are merged key by key.
        denied = dict.fromkeys(("*", "bash", "edit", "task"), "deny")
        allowed = dict.fromkeys(("read", "grep", "glob", "list", "external_directory", "todowrite"), "allow")
        return {AGENTS["read-only"]: denied | allowed | ours}
    if launch.permissions == "interactive":
        asked = dict.fromkeys(("bash", "webfetch"), "ask")
        main = asked | {"edit": "ask"} | ours
        return {AGENTS["interactive"]: main | {"question": "allow"}, "general": main, "explore": asked}
    # Repeating the preset's rules keeps them in force even where opencode fails to load its file.
    rules = agent_preset.read_rules(launch.env)
    explore = {tool: rule for tool in ("bash", "external_directory") if (rule := rules.get(tool, rules.get("*")))}
    return {agent_preset.NAME: rules | ours, "general": rules, "explore": explore}


def _user_settings(env: Mapping[str, str]) -> tuple[str, str]:
    """Return the user's own values of the two config variables, also in an environment inherited from a member."""
    content, tui = env.get(CONTENT, ""), env.get(TUI, "")
    own_tui = ""
    if _OWN in content:
        content, own_tui = json.loads(base64.b64decode(content.rpartition(_OWN)[2]))
    return content, own_tui if os.path.basename(tui) == _TUI_FILE else tui


def _tui_settings(cwd: str, own: str, plugin: Path) -> Json:
    path = Path(cwd, own)
    try:
        settings = _parse_settings(path.read_text(encoding="utf-8-sig"), str(path)) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise BadConfig("bad_agent_settings", f"Cannot read {path}: {error}. Repair it or unset {TUI}.") from error

    def anchored(entry: Any) -> Any:
        if isinstance(entry, list) and entry:
            return [anchored(entry[0]), *entry[1:]]
        return (path.parent / entry).absolute().as_uri() if str(entry).startswith(".") else entry

    return settings | {"plugin": [*map(anchored, dig(settings, "plugin", kind=list) or []), plugin.as_uri()]}


def _parse_settings(text: str, source: str) -> Json:
    """Parse opencode's settings, or raise an error that names their source."""
    try:
        if isinstance(settings := parse_settings(text), dict):
            return settings
        cause = "it is no object"
    except ValueError as error:
        cause = str(error)
    raise BadConfig("bad_agent_settings", f"{source} is not valid for opencode: {cause}. Repair or remove it.")


def _ensure_table(parent: Json, key: str) -> Json:
    table: Json = dig(parent, key, kind=dict) or {}
    parent[key] = table
    return table
