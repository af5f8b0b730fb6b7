"""What Claude Code needs to run on another machine: the user's denials, and answers to its first questions."""

import json
import os
import re
from collections.abc import Mapping

from rostra.engine.backends.claude import home_paths, user_settings
from rostra.engine.backends.claude.user_settings import SettingsFile
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.system.files import write_private

_FROM_ANCHOR = re.compile(r"^(\w+\()/(?!/)")
_BLOCK_IF_MISSING = '(\n{}\n); code=$?; [ "$code" != 126 ] && [ "$code" != 127 ] || code=2; exit "$code"'
"""Claude Code goes on if a hook's script is not there, and only the exit code 2 stops it."""


def export_rules(files: list[SettingsFile], cwd: str) -> dict[str, str]:
    """Return one settings file with the denials and blocking hooks of all that git does not bring."""
    kept: Record = {"permissions": {"defaultMode": "dontAsk"}} if user_settings.denies_by_default(files) else {}
    for file in files:
        if file.path == os.path.join(cwd, ".claude/settings.json"):
            continue
        found = user_settings.collect_denials([file._replace(is_read=False)], os.sep)
        for action in ("deny", "ask"):
            rules = user_settings.list_rules(file, action)
            moved = [_FROM_ANCHOR.sub(r"\1./", rule) for rule in rules] if file.anchor == cwd else rules
            found.setdefault("permissions", {})[action] = moved
        for groups in found.get("hooks", {}).values():
            for group in groups:
                group["hooks"] = list(map(_block_if_missing, group["hooks"]))
        user_settings.merge_settings(kept, found)
    return {"settings.json": json.dumps(kept)}


def _block_if_missing(hook: Record) -> Record:
    command = dig(hook, "command", kind=str)
    return hook | {"command": _BLOCK_IF_MISSING.format(command)} if command and "args" not in hook else hook


def prepare_home(env: Mapping[str, str], project: str | None, *, is_new: bool) -> None:
    folder = env.get(home_paths.VARIABLE) or os.path.dirname(home_paths.default_home(env))
    config = home_paths.read_json(path := os.path.realpath(os.path.join(folder, ".claude.json")))
    more: Record = {"projects": {project: {"hasTrustDialogAccepted": True}}} if project else {}
    if is_new:
        # It knows a key by its last 20 characters.
        keys = [key[-20:]] if (key := env.get("ANTHROPIC_API_KEY", "").strip()) else []
        more |= {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": keys}}
    before = json.dumps(config)
    # A file that is there but gave nothing may be half written, and is not ours to replace.
    if (config or is_new or not os.path.exists(path)) and json.dumps(
        user_settings.merge_settings(config, more)
    ) != before:
        write_private(path, json.dumps(config, indent=2))
