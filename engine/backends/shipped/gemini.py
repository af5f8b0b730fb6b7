"""What a description cannot say of Gemini CLI: the user's keys, trust in a folder, and a change of conversation."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rostra.engine.backends.base import Sight
from rostra.engine.backends.described import launching, rows
from rostra.engine.backends.json_settings import read_settings
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.shipped.rebindable import Rebindable
from rostra.engine.backends.values import Command, Launch

_TRUST = "GEMINI_CLI_TRUST_WORKSPACE"
_LEAVING = re.compile(r"/(clear|new|resume|chat)\b")


class Gemini(Rebindable):
    keys_file, submit_action, interrupt_action = ".gemini/keybindings.json", "input.submit", "basic.cancel"

    def command(self, launch: Launch) -> Command:
        """Let a worktree inherit the trust in its main checkout. Without trust, the project's rules are not read."""
        command, main = super().command(launch), find_counterpart(launch.cwd)
        if _TRUST in launch.env or self._find_trust(launch, launch.cwd):
            return command
        if main and self._find_trust(launch, main.main_folder) in ("TRUST_FOLDER", "TRUST_PARENT"):
            return replace(command, env=command.env | {_TRUST: "true"})
        # It would run a first prompt behind its trust dialog, and then restart and refuse the id as taken.
        arguments = replace(self.settings.launch, prompt=(), session=())
        return launching.build_command(self.name, replace(self.settings, launch=arguments), launch)

    def _find_trust(self, launch: Launch, folder: str) -> str | None:
        """Return the level of the longest entry that covers the folder."""
        usual = os.path.join(self.home(launch.env), ".gemini/trustedFolders.json")
        levels = dig(read_settings(launch.env.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or usual), kind=dict) or {}
        for path in sorted(levels, key=len, reverse=True):
            top = os.path.dirname(path) if levels[path] == "TRUST_PARENT" else path
            if Path(folder).resolve().is_relative_to(os.path.realpath(top)):
                return str(levels[path])
        return None

    def list_bindings(self, content: Any, action: str, default: str) -> list[str]:
        bound = [default]
        for entry in content if isinstance(content, list) else ():
            keys = [str(key).lower() for field in ("key", "keys") for key in rows.find_values(entry, field)]
            if (command := rows.read_text(entry, "command")) == action:
                bound += keys
            elif command == f"-{action}":
                bound = [key for key in bound if key not in keys]
        return bound

    def may_have_left(self, sight: Sight, session_id: str) -> bool:
        """Look for a command that changes the conversation in the log of what was typed."""
        assert self.records
        record = self.records.files.find(replace(sight.conversation, session_id=session_id))
        if not record:
            return super().may_have_left(sight, session_id)
        with suppress(OSError, ValueError), open(os.path.join(os.path.dirname(record), "../logs.json"), "rb") as file:
            return os.fstat(file.fileno()).st_mtime > sight.process.created_at and any(
                entry.get("sessionId") == session_id
                and _LEAVING.match(str(entry.get("message")))
                and (rows.read_time(entry, self.settings.record) or 0) > sight.process.created_at
                for entry in msgspec.json.decode(file.read(), type=list[dict[str, object]])
            )
        return True
