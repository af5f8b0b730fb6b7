"""Confines Claude Code's commands: in the user's own sandbox if they have one, else through a shell in the system's.

Its own sandbox would not do for all. It hides a port from every other command, and cannot open one branch to git.
"""

import os
import re
import shlex
import shutil
import sys

from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.claude.user_settings import SettingsFile, list_rules, merge_settings
from rostra.engine.backends.command_patterns import find_matching_rule
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.values import Launch, Problem
from rostra.engine.errors import Unavailable
from rostra.engine.system.files import write_private

_SHELL = "CLAUDE_CODE_SHELL"
_PROGRAMS = {"bwrap": "bubblewrap", "socat": "socat"}
"""What its own sandbox needs on Linux, with the package of each."""


def find_own_sandbox(files: list[SettingsFile]) -> SettingsFile | None:
    return next((file for file in files if dig(file.settings, "sandbox", "enabled", kind=bool)), None)


def _choose_shell(launch: Launch, files: list[SettingsFile]) -> tuple[str, str]:
    """Return the shell that Claude Code would use, and the script that takes its place. It goes by the name."""
    named = [*(dig(file.settings, "env", _SHELL, kind=str) for file in files), *map(launch.env.get, (_SHELL, "SHELL"))]
    usable = (each for each in named if each and re.search("bash|zsh", os.path.basename(each)))
    shell = next(filter(None, (shutil.which(each, path=launch.env.get("PATH")) for each in usable)), "bash")
    return shell, os.path.join(launch.folder, f"confined-{os.path.basename(shell)}")


def write_shell(launch: Launch, files: list[SettingsFile], prefix: list[str], env: dict[str, str]) -> None:
    shell, script = _choose_shell(launch, files)
    variables = (f"{name}={value}" for name, value in (env | {"SHELL": shell}).items())
    write_private(
        script, f'#!/bin/sh\nexec {shlex.join([*prefix, "env", "-u", _SHELL, *variables, shell])} "$@"\n', 0o700
    )
    # Claude Code would pass over it in silence.
    if not os.access(script, os.X_OK):
        raise Unavailable("no_sandbox", f"Claude Code's sandbox needs to run {script}, and that disk runs no programs.")


def list_own_paths(launch: Launch) -> dict[str, bool]:
    snapshots = os.path.join(home_paths.home(launch.env), "shell-snapshots")
    return dict.fromkeys(filter(None, (snapshots, launch.env.get("CLAUDE_CODE_TMPDIR"))), True)


def build_settings(launch: Launch, files: list[SettingsFile]) -> Record:
    """Return the settings that confine it. Claude Code adds up the grants of its files, so these grant nothing."""
    if not launch.sandbox:
        return {}
    main = find_counterpart(launch.cwd)
    kept = [main.main_top] if main and not main.top.startswith(main.main_top + os.sep) else []
    # No sandbox covers the tools that edit files.
    escaped = (re.sub(r"[][*?\\]", r"\\\g<0>", each) for each in kept)
    settings: Record = {"permissions": {"deny": [f"Edit(/{each}/**)" for each in escaped]}}
    if not find_own_sandbox(files):
        return settings | {"env": {_SHELL: _choose_shell(launch, files)[1]}}
    own: Record = {"enabled": True, "failIfUnavailable": True, "allowUnsandboxedCommands": False}
    if not launch.sandbox.network:
        own["network"] = {"deniedDomains": ["*"], "strictAllowlist": True, "allowLocalBinding": False}
    # These run outside it, so only a rule of the user's may allow them.
    allowed = [rule for file in files for rule in list_rules(file, "allow")]
    for file in files if "Bash" not in allowed else ():
        excluded = (
            re.sub(r"[: ]\*$", "", str(each))
            for each in dig(file.settings, "sandbox", "excludedCommands", kind=list) or []
        )
        asked = [f"Bash({each} *)" for each in excluded if not find_matching_rule(allowed, each)]
        merge_settings(settings, {"permissions": {"ask": asked}})
    # It would leave the repository's branches writable.
    return settings | {"sandbox": own | {"filesystem": {"denyWrite": kept}}}


def find_problems(launch: Launch, files: list[SettingsFile]) -> list[Problem]:
    if not (own := find_own_sandbox(files)):
        return []
    missing = [package for name, package in _PROGRAMS.items() if not shutil.which(name, path=launch.env.get("PATH"))]
    if missing and sys.platform == "linux":
        message, remedy = "Your sandbox for Claude Code lacks a program.", f"Install {' and '.join(missing)}."
        return [Problem("program_missing", "error", message, remedy)]
    message = f"Your sandbox in {own.path} stands, so [sandbox] opens no folder and no network for Claude Code."
    return [Problem("claude_own_sandbox", "warning", message, "Allow there what workers need.")]
