"""The user's Claude Code settings, and the denials among them that a member would otherwise lose.

Claude Code itself lets any denial win over what Rostra allows. But under another account it does not read the user's
usual home, and in a worktree it misses the main checkout's untracked files and anchors path rules elsewhere.
"""

import glob
import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import Counterpart, find_counterpart, move_hook
from rostra.engine.backends.values import Problem

_PATH_RULE = re.compile(r"(Read|Edit|Write|NotebookEdit|Glob|Grep)\((?!//|~|!)(.+)\)")
BLOCKING_HOOKS = ("PreToolUse", "PermissionRequest", "UserPromptSubmit")
_STRICT_SANDBOX = {
    "enabled": True,
    "failIfUnavailable": True,
    "allowUnsandboxedCommands": False,
    "autoAllowBashIfSandboxed": False,
}


class SettingsFile(NamedTuple):
    path: str
    settings: Record
    anchor: str
    """The folder that a rule such as `Read(/secrets)` starts from."""
    is_read: bool = True
    """Whether the member's Claude Code reads these settings by itself."""


def managed_folder() -> str:
    return "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"


def managed_servers_path() -> str | None:
    """Return the path of the organisation's list of MCP servers. With one, Claude Code takes no others."""
    path = os.path.join(managed_folder(), "managed-mcp.json")
    return path if os.path.exists(path) else None


def list_files(env: Mapping[str, str], cwd: str, usual_home: str | None = None) -> list[SettingsFile]:
    """Return the settings files that bear on a member in `cwd`, highest precedence first."""

    def read(folder: str, name: str, anchor: str, is_read: bool = True) -> SettingsFile:
        path = os.path.join(folder, name)
        return SettingsFile(path, home_paths.read_json(path), anchor, is_read)

    managed, home, main = managed_folder(), home_paths.home(env), find_counterpart(cwd)
    drop_ins = sorted(glob.glob("managed-settings.d/*.json", root_dir=managed), reverse=True)
    files = [read(managed, name, cwd) for name in (*drop_ins, "managed-settings.json")]
    for name in (".claude/settings.local.json", ".claude/settings.json"):
        files.append(here := read(cwd, name, cwd))
        if main and (there := read(main.main_folder, name, cwd, is_read=False)).settings != here.settings:
            files.append(there)
        if main and main.main_top != main.main_folder and "local" in name:
            files.append(read(main.main_top, name, main.top))
    files.append(read(home, "settings.json", home))
    if usual_home:
        files.append(read(usual_home, "settings.json", usual_home, is_read=False))
    return [file for file in files if file.settings]


def denies_by_default(files: list[SettingsFile]) -> bool:
    """Return whether the user has Claude Code refuse whatever their own rules do not allow."""
    modes = [(dig(file.settings, "permissions", "defaultMode", kind=str), file.is_read) for file in files]
    in_force = next((mode for mode, is_read in modes if mode and is_read), None)
    return in_force == "dontAsk" or ("dontAsk", False) in modes


def asks_by_default(files: list[SettingsFile]) -> bool:
    """Return whether the user's own Claude Code asks before some edits or commands that no rule names."""
    read = [file for file in files if file.is_read]
    mode = next(filter(None, (dig(file.settings, "permissions", "defaultMode", kind=str) for file in read)), None)
    allowed = {rule.removesuffix("(*)") for file in read for rule in list_rules(file, "allow")}
    works = "Bash" in allowed and (mode == "acceptEdits" or "Edit" in allowed) and mode != "plan"
    return not (works or mode in ("bypassPermissions", "dontAsk", "auto"))


def list_rules(file: SettingsFile, *actions: str) -> list[str]:
    rules = (rule for action in actions for rule in dig(file.settings, "permissions", action, kind=list) or [])
    return [rule for rule in rules if isinstance(rule, str)]


def collect_denials(files: list[SettingsFile], cwd: str) -> Record:
    """Return the settings that keep the user's denials in force for a member in `cwd`."""
    kept: Record = {}
    main = find_counterpart(cwd)
    for file in files:
        for action in ("deny", "ask"):
            moved = [new for rule in list_rules(file, action) for new in _anchor_rule(rule, file, cwd, main)]
            merge_settings(kept, {"permissions": {action: moved}})
        for event in BLOCKING_HOOKS:
            merge_settings(kept, {"hooks": {event: list(_collect_hooks(file, event, cwd, main))}})
        if not file.is_read:
            lists = ("deniedMcpServers", "disabledMcpjsonServers")
            merge_settings(kept, {key: dig(file.settings, key, kind=list) or [] for key in lists})
            merge_settings(kept, {"sandbox": _collect_sandbox(file)})
    return kept


def merge_settings(settings: Record, more: Record) -> Record:
    """Add `more` to `settings` as Claude Code merges its files, and return them. Empty tables and lists add nothing."""
    for key, value in more.items():
        if isinstance(value, dict):
            if merged := merge_settings(dig(settings, key, kind=dict) or {}, value):
                settings[key] = merged
        elif isinstance(value, list):
            if value:
                known = dig(settings, key, kind=list) or []
                settings[key] = known + [each for each in value if each not in known]
        else:
            settings[key] = value
    return settings


def _anchor_rule(rule: str, file: SettingsFile, cwd: str, main: Counterpart | None) -> Iterator[str]:
    """Yield the rules that mean in Rostra's settings file what `rule` means in its own, and in the main checkout."""
    if not (found := _PATH_RULE.fullmatch(rule)):
        yield from () if file.is_read else (rule,)
        return
    tool, pattern = found.groups()

    def under(folder: str) -> str:
        # As in .gitignore, a bare name matches at any depth.
        inside = pattern.removeprefix("./").lstrip("/") if "/" in pattern.rstrip("/") else f"**/{pattern}"
        return f"{tool}(/" + re.sub(r"([][*?\\])", r"\\\1", folder) + f"/{inside})"

    if not file.is_read:
        yield under(file.anchor) if pattern.startswith("/") else rule
    if main and (file.anchor == cwd or not pattern.startswith("/")):
        yield under(main.main_folder)


def _collect_hooks(file: SettingsFile, event: str, cwd: str, main: Counterpart | None) -> Iterator[Record]:
    """Yield the hooks that the member would not run. One whose script is only in the main checkout runs there."""
    for group in dig(file.settings, "hooks", event, kind=list) or []:
        for hook in dig(group, "hooks", kind=list) or []:
            if moved := move_hook(dig(hook, "command", kind=str) or "", cwd, main):
                yield group | {"hooks": [hook | {"command": moved}]}
            elif not file.is_read:
                yield group | {"hooks": [hook]}


def _collect_sandbox(file: SettingsFile) -> Record:
    """Return the file's sandbox, if it is on, without the switches that could loosen another file's."""
    sandbox: Record = dig(file.settings, "sandbox", kind=dict) or {}
    kept = {key: value for key, value in sandbox.items() if _STRICT_SANDBOX.get(key) == value or key == "network"}

    def anchor(path: Any) -> str:
        return str(path) if str(path).startswith(("/", "~")) else os.path.normpath(os.path.join(file.anchor, str(path)))

    paths = dig(sandbox, "filesystem", kind=dict) or {}
    kept["filesystem"] = {key: list(map(anchor, each)) for key, each in paths.items() if isinstance(each, list)}
    return kept | {key: sandbox[key] for key in ("credentials", "excludedCommands") if key in sandbox}


def find_hook_switches(files: list[SettingsFile]) -> dict[str, str]:
    """Return the settings that turn off Rostra's hooks, each with the path of its file."""
    found = {}
    for key in ("disableAllHooks", "allowManagedHooksOnly"):
        file = next((file for file in files if key in file.settings and _counts(file)), None)
        if file and file.settings[key] is True:
            found[key] = file.path
    return found


def find_problems(files: list[SettingsFile], server: str) -> list[Problem]:
    """Return the settings under which members cannot do all that Rostra expects. `server` is its MCP server's name."""
    problems = []

    def report(name: str, setting: str, path: str, effect: str, remedy: str) -> None:
        problems.append(Problem(f"claude_{name}", "warning", f"{setting} in {path}: {effect}.", remedy))

    no_tools = "members do not get Rostra's MCP tools, so a read-only one cannot finish its work"
    if (path := managed_servers_path()) and not dig(home_paths.read_json(path), "mcpServers", server, kind=dict):
        remedy = f"Ask its administrator to add the server `{server}`, which runs `rostra mcp`."
        report("managed_mcp", "`mcpServers`", path, no_tools, remedy)
    for key, path_of_key in find_hook_switches(files).items():
        effect = "it also turns off the status line through which members report, so context and quota stay blank"
        report("status_line", f"`{key}`", path_of_key, effect, f"Remove `{key}` if you want those figures.")
    for file in files:
        denied = dig(file.settings, "permissions", "deny", kind=list) or []
        for rule in ("*", "mcp__*", f"mcp__{server}", f"mcp__{server}__*"):
            if rule in denied:
                report("mcp_denied", f"The denial `{rule}`", file.path, no_tools, "Deny your other servers by name.")
        if {"serverName": server} in (dig(file.settings, "deniedMcpServers", kind=list) or []):
            report("mcp_denied", "`deniedMcpServers`", file.path, no_tools, f"Take `{server}` off that list.")
        if file.settings.get("allowManagedPermissionRulesOnly") is True:
            effect = "Rostra's profiles can allow nothing, so unattended members are refused most tools"
            remedy = "Start members with `--permissions interactive` or `own`."
            report("managed_rules", "`allowManagedPermissionRulesOnly`", file.path, effect, remedy)
    allowed = [each for file in files if (each := dig(file.settings, "allowedMcpServers", kind=list)) is not None]
    if allowed and not any({"serverName": server} in each for each in allowed):
        path = next(file.path for file in files if "allowedMcpServers" in file.settings)
        report("mcp_denied", "`allowedMcpServers`", path, no_tools, f'Add {{"serverName": "{server}"}} to that list.')
    if denies_by_default(files):
        path = next(f.path for f in files if dig(f.settings, "permissions", "defaultMode", kind=str) == "dontAsk")
        effect = "whatever their profile, members may use only Rostra's tools and those that your own rules allow"
        report("dont_ask", "`defaultMode: dontAsk`", path, effect, "Add what they need to `permissions.allow`.")
    return problems


def _counts(file: SettingsFile) -> bool:
    """Return whether the file's switches reach the member. In a worktree, the main checkout's local file does."""
    return file.is_read or file.path.endswith("settings.local.json")
