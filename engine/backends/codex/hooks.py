"""Options that keep the user's blocking Codex hooks in force under another account and in a worktree.

Codex is asked which hooks it has, because only it can tell which of them the user has approved.
"""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from rostra.engine.backends.codex.user_settings import find_home, format_option, list_setups
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import Counterpart, find_counterpart, list_folders_down_to, move_hook
from rostra.engine.backends.values import Launch
from rostra.engine.errors import BadConfig
from rostra.engine.system import rpc

QUERY_SECONDS = 60
BLOCKING = {
    "preToolUse": "PreToolUse",
    "permissionRequest": "PermissionRequest",
    "userPromptSubmit": "UserPromptSubmit",
}


def build_options(launch: Launch) -> list[str]:
    """Return options that give the member each approved hook that plain Codex would run and it would not."""
    main = find_counterpart(launch.cwd)
    if not ((launch.usual_home or main) and _may_have_hooks(launch, main)):
        return []
    usual = launch.env | {"CODEX_HOME": launch.usual_home or find_home(launch.env)}
    theirs = [
        hook
        for hook in _query_hooks(usual, main.main_folder if main else launch.cwd)
        if _is_in_force(hook) and hook.get("eventName") in BLOCKING and hook.get("command")
    ]
    # Codex does not start with permission profiles but no default, as when only the usual home names that.
    profiles = any("permissions" in each.settings for each in list_setups(launch.env, launch.cwd))
    default = format_option("default_permissions", ":read-only") if profiles else []
    own = _query_hooks(launch.env, launch.cwd, default) if theirs else []
    groups: dict[str, list[Record]] = {}
    approved = []
    for hook in theirs:
        same = [each for each in own if each.get("currentHash") == hook.get("currentHash")]
        moved = move_hook(hook["command"], launch.cwd, main)
        approved += [each for each in same if not _is_in_force(each)]
        if moved or not same:
            groups.setdefault(BLOCKING[hook["eventName"]], []).append(_build_group(hook, moved or hook["command"]))
    options = [word for event, each in groups.items() for word in format_option(f"hooks.{event}", each)]
    if options:
        listed = _query_hooks(launch.env, launch.cwd, [*default, *options])
        approved += [hook for hook in listed if hook.get("source") == "sessionFlags"]
    state = {hook["key"]: build_approval(hook) for hook in approved}
    return options + format_option("hooks.state", state) if state else options


def build_approval(hook: Record) -> Record:
    """Return the setting that approves a hook of Codex's list. A plugin's has a second hash, of the plugin's files."""
    hashes = zip(("trusted_hash", "trusted_content_hash"), hook["currentHash"].split("/"), strict=False)
    return dict(hashes) | {"enabled": True}


def _may_have_hooks(launch: Launch, main: Counterpart | None) -> bool:
    """Return whether it is worth starting Codex to ask."""
    folders = [Path(each, ".codex") for each in list_folders_down_to(main.main_folder if main else launch.cwd)]
    folders.append(Path(launch.usual_home or find_home(launch.env)))
    setups = list_setups(launch.env, launch.cwd, launch.usual_home)
    in_settings = any(each.settings.get("hooks") or each.settings.get("plugins") for each in setups)
    return in_settings or any((folder / "hooks.json").exists() for folder in folders)


def _query_hooks(env: Mapping[str, str], cwd: str, options: Sequence[str] = ()) -> list[Record]:
    with rpc.start_server(["codex", "app-server", *options], env, QUERY_SECONDS) as server:
        server.call("initialize", {"clientInfo": {"name": "rostra", "version": "1"}})
        server.notify("initialized")
        reply = server.call("hooks/list", {"cwds": [cwd]})
    if (folders := dig(reply, "result", "data", kind=list)) is None:
        why = dig(reply, "error", "message", kind=str) or "it gave no list"
        message = f"Codex cannot list your hooks ({why[:200]}), so the member was not started without them."
        raise BadConfig("bad_agent_settings", message)
    return [hook for folder in folders for hook in dig(folder, "hooks", kind=list) or []]


def _is_in_force(hook: Record) -> bool:
    return bool(hook.get("enabled")) and hook.get("trustStatus") in ("trusted", "managed")


def _build_group(hook: Record, command: str) -> Record:
    """Return the settings for one hook of Codex's list. A plugin's hook expects to be told the plugin's folder."""
    if hook.get("pluginId"):
        parents = Path(hook["sourcePath"]).parents
        root = next((each for each in parents if any(each.glob(".*-plugin/plugin.json"))), parents[1])
        folder = shlex.quote(os.fspath(root))
        command = f"export PLUGIN_ROOT={folder} CLAUDE_PLUGIN_ROOT={folder}\n{command}"
    handler = {"type": "command", "command": command, "timeout": hook.get("timeoutSec"), "async": hook.get("async")}
    group = {"hooks": [{key: value for key, value in handler.items() if value is not None}]}
    return group | ({"matcher": hook["matcher"]} if hook.get("matcher") else {})
