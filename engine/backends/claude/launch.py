"""Claude Code's command lines. Settings, rules and tools are given per launch; none of the user's files change."""

import json
import os
import re
import shlex
import uuid

from rostra.engine.backends.claude import home_paths, plugins, sandbox, tool_wait, user_settings
from rostra.engine.backends.claude.usage import STATUS_FILE
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.values import Command, Launch
from rostra.engine.errors import Usage

PROGRAM = "claude"
_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_READING = ["Read", "Grep", "Glob"]
_WRITING = ["Bash", "PowerShell", "Monitor", "Edit", "Write", "NotebookEdit"]
# `Edit(./**)` covers every tool that changes files, and only under the member's folder.
_WORKING = [*_READING, "Bash", "Edit(./**)", "Agent", "Skill", "WebFetch", "WebSearch"]
_DENIED_COMMANDS = [
    *("sudo *", "su", "su *", "doas *", "shutdown *", "reboot *", "mkfs*"),
    *("rm -rf /", "rm -rf ~", "rm -rf ~/", "tmux kill-server*"),
    *("git push*--force*", "git push -f*", "git push * -f", "git push * -f *", "git push * +*", "git push*--mirror*"),
]


def interactive_command(launch: Launch) -> Command:
    # The agent view hands the conversation to a daemon, which would outlive the member.
    command = _base_command(launch, {"statusLine": _status_line(launch), "disableAgentView": True})
    if launch.env.get("NO_COLOR") or launch.env.get("CI"):
        # Without colour, a suggestion looks like a draft.
        command.env["CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION"] = "false"
    return command


def headless_command(launch: Launch) -> Command:
    command = _base_command(launch, {}, "headless-")
    command.argv += ["--print", "--output-format", "json"]
    return command


def _base_command(launch: Launch, settings: Record, file_prefix: str = "") -> Command:
    command = Command(argv=[PROGRAM])

    def give(flag: str, name: str, content: Record) -> None:
        path = os.path.join(launch.folder, f"claude-{file_prefix}{name}.json")
        command.files[path] = json.dumps(content, indent=2)
        command.argv += [flag, path]

    allow, deny = [f"mcp__{launch.mcp.name}"] if launch.mcp else [], []
    rules: Record = {}
    files = user_settings.list_files(launch.env, launch.cwd, launch.usual_home)
    only_their_rules, managed_servers = user_settings.denies_by_default(files), user_settings.managed_servers_path()
    command.argv += launch.start_limits
    command.argv += [f"--plugin-dir={folder}" for folder in plugins.list_missing_folders(launch, files)]
    if launch.permissions or only_their_rules:
        # With another default in the user's settings, Claude Code opens with an offer to change it.
        rules["defaultMode"] = "default" if launch.permissions == "interactive" and not only_their_rules else "dontAsk"
        command.argv += ["--permission-mode", rules["defaultMode"]]
    command.argv += ["--name", launch.name] if launch.name else []
    if launch.model:
        command.argv += ["--model", launch.model]
    if launch.effort and launch.effort not in _EFFORTS:
        raise Usage("bad_effort", f"Claude Code has no effort `{launch.effort}`, only: {', '.join(_EFFORTS)}.")
    command.argv += [*([f"--effort={launch.effort}"] if launch.effort else []), *launch.extra_arguments]
    if launch.permissions == "workspace-write":
        allow += [] if only_their_rules else _WORKING
        deny += [f"Bash({each})" for each in _DENIED_COMMANDS]
    elif launch.permissions == "read-only":
        # The user's own rules may allow any tool, so the others are not loaded at all.
        command.argv += ["--tools", ",".join(_READING), *([] if managed_servers else ["--strict-mcp-config"])]
        allow += [] if only_their_rules else _READING
        deny += _WRITING
        if managed_servers:
            servers = dig(home_paths.read_json(managed_servers), "mcpServers", kind=dict) or {}
            deny += [rule for name in servers if (rule := "mcp__" + re.sub(r"[^\w-]", "_", name)) not in allow]
    # Beside an organisation's list of servers, Claude Code refuses to start with any option about MCP.
    if launch.mcp and not managed_servers:
        # The server inherits the agent's environment, so no token is written down.
        server: Record = {"type": "stdio", "command": launch.mcp.argv[0], "args": launch.mcp.argv[1:]}
        # Otherwise the model sees only the tools' names, and must search for them first.
        server["alwaysLoad"] = True
        # A headless turn waits only a few seconds for the server, too little on a busy machine.
        command.env |= {name: launch.env.get(name, "60000") for name in ("MCP_CONNECT_TIMEOUT_MS", "MCP_TIMEOUT")}
        give("--mcp-config", "mcp", {"mcpServers": {launch.mcp.name: server}})
        settings = settings | tool_wait.add_hook(command, os.path.join(launch.folder, f"claude-{file_prefix}listed"))
    settings = settings | {"permissions": rules | {"allow": allow, "deny": deny}}
    kept = user_settings.collect_denials(files, launch.cwd)
    user_settings.merge_settings(kept, sandbox.build_settings(launch, files))
    give("--settings", "settings", user_settings.merge_settings(settings, kept))

    if launch.resume:
        # Anything but an id would be taken for a search, and open a list to choose from.
        if not home_paths.SESSION_ID.fullmatch(launch.resume):
            raise Usage("bad_session_id", "That is no Claude Code conversation id. `rostra active --json` shows them.")
        command.argv += ["--resume", launch.resume, *(["--fork-session"] if launch.fork else [])]
        command.session_id = launch.resume
    if launch.fork or not launch.resume:
        command.session_id = str(uuid.uuid4())
        command.argv += ["--session-id", command.session_id]
    return command


def _status_line(launch: Launch) -> Record:
    """Return a `statusLine` setting that saves the agent's report.

    It replaces the user's status line, so it passes the report on to theirs.
    """
    files = user_settings.list_files(launch.env, launch.cwd, launch.usual_home)
    lines = (dig(file.settings, "statusLine", kind=dict) for file in files)
    own: Record = next((line for line in lines if dig(line, "command", kind=str)), {})
    path = shlex.quote(os.path.join(launch.folder, STATUS_FILE))
    script = f'report=$(cat); printf %s "$report" > {path}.$$ && mv -f {path}.$$ {path}'
    if own:
        script += f"; printf '%s\\n' \"$report\" | eval {shlex.quote(own['command'])}"
    return own | {"type": "command", "command": script}
