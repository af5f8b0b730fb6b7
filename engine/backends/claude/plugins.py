"""The user's Claude Code plugins whose hooks can block, for a member that would not load them."""

import os

from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.claude.user_settings import BLOCKING_HOOKS, SettingsFile
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.values import Launch


def list_missing_folders(launch: Launch, files: list[SettingsFile]) -> list[str]:
    """Return the folders of the blocking plugins that are installed for the usual home or the main checkout."""
    main = find_counterpart(launch.cwd)
    if not (launch.usual_home or main):
        return []
    home = home_paths.home(launch.env)
    own_settings = os.path.join(home, "settings.json") if launch.usual_home else None
    enabled: Record = {}
    for file in reversed(files):
        if file.path != own_settings:
            enabled |= dig(file.settings, "enabledPlugins", kind=dict) or {}
    installed = home_paths.read_json(os.path.join(launch.usual_home or home, "plugins/installed_plugins.json"))
    projects = (launch.cwd, *((main.main_top, main.main_folder) if main else ()))
    folders = {}
    for name in (name for name, on in enabled.items() if on):
        for entry in dig(installed, "plugins", name, kind=list) or []:
            project, folder = dig(entry, "projectPath", kind=str), dig(entry, "installPath", kind=str)
            if (project in projects if project else launch.usual_home) and folder and _can_block(folder):
                folders[name] = folder
    return list(folders.values())


def _can_block(folder: str) -> bool:
    """Return whether a plugin may have a blocking hook. Its manifest can name further files of hooks."""
    hooks = dig(home_paths.read_json(os.path.join(folder, "hooks/hooks.json")), "hooks", kind=dict) or {}
    manifest = home_paths.read_json(os.path.join(folder, ".claude-plugin/plugin.json"))
    return "hooks" in manifest or any(event in hooks for event in BLOCKING_HOOKS)
