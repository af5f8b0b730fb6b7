"""Claude Code's own sandbox, set up as `[sandbox]` asks.

Claude Code adds up the grants of all its settings files. So where the user has a sandbox already, nothing is granted.
"""

import os
import re
import shutil
import sys

from rostra.engine.backends.claude.user_settings import SettingsFile
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.values import Launch, Problem

_PROGRAMS = {"bwrap": "bubblewrap", "socat": "socat"}
"""What the sandbox needs on Linux, with the package of each."""


def _find_own_sandbox(files: list[SettingsFile]) -> SettingsFile | None:
    return next((file for file in files if dig(file.settings, "sandbox", "enabled", kind=bool)), None)


def build_settings(launch: Launch, files: list[SettingsFile]) -> Record:
    """Return the settings that turn the sandbox on. A read-only member runs no commands, and needs none."""
    if not launch.sandbox or launch.permissions == "read-only":
        return {}
    sandbox: Record = {"enabled": True, "failIfUnavailable": True, "allowUnsandboxedCommands": False}
    if not _find_own_sandbox(files):
        # By default, a sandbox also approves each command that would otherwise be asked about or refused.
        sandbox |= {"autoAllowBashIfSandboxed": False, "filesystem": {"allowWrite": list(launch.sandbox.writable)}}
        sandbox["network"] = {"allowedDomains": ["*"], "allowLocalBinding": True}
    if not launch.sandbox.network:
        sandbox["network"] = {"deniedDomains": ["*"], "strictAllowlist": True, "allowLocalBinding": False}
    main = find_counterpart(launch.cwd)
    if main is None or main.top.startswith(main.main_top + os.sep):
        return {"sandbox": sandbox}
    # The sandbox would leave the repository's branches writable, and does not cover the tools that edit files.
    sandbox.setdefault("filesystem", {})["denyWrite"] = [main.main_top]
    escaped = re.sub(r"[][*?\\]", r"\\\g<0>", main.main_top)
    return {"sandbox": sandbox, "permissions": {"deny": [f"Edit(/{escaped}/**)"]}}


def find_problems(launch: Launch, files: list[SettingsFile]) -> list[Problem]:
    if launch.permissions == "read-only":
        return []
    missing = [package for name, package in _PROGRAMS.items() if not shutil.which(name, path=launch.env.get("PATH"))]
    if missing and sys.platform == "linux":
        message = f"Claude Code's sandbox needs {' and '.join(missing)}."
        return [Problem("program_missing", "error", message, f"Install with: apt install {' '.join(missing)}")]
    if own := _find_own_sandbox(files):
        message = f"Your sandbox in {own.path} stands, so [sandbox] opens no folder and no network for Claude Code."
        return [Problem("claude_own_sandbox", "warning", message, "Allow there what workers need.")]
    return []
