"""What Codex needs to run on another machine: the user's denials, a login from its key, and trust in the project."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import tomlkit

from rostra.engine.backends.codex import command_rules, file_access, hooks, user_settings
from rostra.engine.backends.codex.logins import CodexLogins
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.values import Launch
from rostra.engine.errors import Refused
from rostra.engine.system.files import make_private_folder, write_private
from rostra.engine.system.programs import ask_program

_DENIALS = (
    *(("approval_policy",), ("sandbox_mode",), ("default_permissions",), ("permissions",)),
    *(
        ("sandbox_workspace_write",),
        ("web_search",),
        ("features", "shell_tool"),
        ("shell_environment_policy", "exclude"),
    ),
)
_LOG_IN = 'printf %s "${CODEX_API_KEY:-$OPENAI_API_KEY}" | codex login --with-api-key'


def export_rules(launch: Launch) -> dict[str, str]:
    """Return a config file with nothing but the user's limits, and their files of rules that forbid commands."""
    settings = user_settings.list_setups(launch.env, launch.cwd)[-1].settings
    _require_no_blocking_hook(launch, settings)
    kept: Record = {}
    for *tables, key in _DENIALS:
        if (value := dig(settings, *tables, key, kind=object)) is not None:
            file_access.merge_tables(kept, {tables[0]: {key: value}} if tables else {key: value})
    files = command_rules.list_restricting_files(launch)
    rules = {f"rules/{number}-{path.name}": text for number, (path, text) in enumerate(files)}
    return {"config.toml": tomlkit.dumps(kept), **rules}


def _require_no_blocking_hook(launch: Launch, settings: Record) -> None:
    """Codex runs a hook only once it is approved on the machine where it runs."""
    events, main = set(dig(settings, "hooks", kind=dict) or {}), find_counterpart(launch.cwd)
    for folder in (user_settings.find_home(launch.env), f"{main.main_top if main else launch.cwd}/.codex"):
        with suppress(OSError, ValueError):
            events.update(dig(json.loads(Path(folder, "hooks.json").read_bytes()), "hooks", kind=dict) or {})
    if blocking := sorted(events.intersection(hooks.BLOCKING.values())):
        cause = f"Your {blocking[0]} hook for Codex would not run on another machine."
        raise Refused("remote_unsupported", cause, remedy="Use another agent there.", next_action="choose_backend")


def prepare_home(env: Mapping[str, str], project: str | None, *, is_new: bool) -> None:
    make_private_folder(home := user_settings.find_home(env))
    if is_new and (env.get("CODEX_API_KEY") or env.get("OPENAI_API_KEY")) and not CodexLogins().logged_in(home, env):
        ask_program(["sh", "-c", _LOG_IN], env, os.sep, 60)
    if project and not CodexLogins().trusts(home, project, project, env):
        path = Path(home, "config.toml").resolve()
        config = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
        config.setdefault("projects", tomlkit.table(is_super_table=True))[project] = {"trust_level": "trusted"}
        write_private(str(path), tomlkit.dumps(config))
