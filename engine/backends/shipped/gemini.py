"""What a description cannot say of Gemini CLI: the user's keys, trust in a folder, and its conversation."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rostra.engine.backends.base import Sight
from rostra.engine.backends.command_options import read_options
from rostra.engine.backends.described import launching, rows
from rostra.engine.backends.described.record_files import changed_at
from rostra.engine.backends.json_settings import read_settings
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.backends.shipped.rebindable import Rebindable
from rostra.engine.backends.values import Command, Launch, Reading

_TRUST = "GEMINI_CLI_TRUST_WORKSPACE"
_POLICIES = ".gemini/policies"
_START_SECONDS = 120
"""After this, an editor is taken as ready. An IDE, for example, may have settled the trust."""
_LEAVING = re.compile(r"/(clear|new|resume|chat)\b")


class Gemini(Rebindable):
    keys_file, submit_action, interrupt_action = ".gemini/keybindings.json", "input.submit", "basic.cancel"

    def command(self, launch: Launch) -> Command:
        """Let a worktree inherit the trust in its main checkout. Without trust, the project's rules are not read."""
        command, main = super().command(launch), find_counterpart(launch.cwd)
        if self._find_trust(launch.env, launch.cwd):
            return command
        if main and self._find_trust(launch.env, main.main_folder) in ("TRUST_FOLDER", "TRUST_PARENT"):
            return replace(command, env=command.env | {_TRUST: "true"})
        # It restarts after its trust dialog, and would then refuse the id as taken.
        arguments = replace(self.settings.launch, session=())
        return launching.build_command(self.name, replace(self.settings, launch=arguments), launch)

    def list_own_paths(self, launch: Launch) -> dict[str, bool]:
        return super().list_own_paths(launch) | {os.path.join(self.home(launch.env), _POLICIES): False}

    def find_rule_against(self, launch: Launch, command: str) -> str | None:
        """Look in its policy files too."""
        for folder in (Path(self.home(launch.env), _POLICIES), Path("/etc/gemini-cli/policies")):
            for path in folder.glob("*.toml"):
                for rule in tomllib.loads(path.read_text(encoding="utf-8-sig")).get("rule", []):
                    prefixes = (re.escape(str(each)) + r"\b" for each in rows.find_values(rule, "commandPrefix"))
                    patterns = (*prefixes, *map(str, rows.find_values(rule, "commandRegex")))
                    if rule.get("decision") != "allow" and any(re.match(each, command) for each in patterns):
                        return str(path)
        return super().find_rule_against(launch, command)

    def look(self, sight: Sight) -> Reading:
        """It draws its editor before its trust dialog, and before it has loaded the history of a resume."""
        reading, process = super().look(sight), sight.process
        if reading.state != "idle" or process.age > _START_SECONDS:
            return reading
        if "--skip-trust" not in process.argv and not self._find_trust(process.env, sight.conversation.cwd):
            return replace(reading, state="starting", reason="it is about to ask whether you trust the folder")
        assert self.records
        for _, session_id in read_options(process.argv, ("--resume", "-r")):
            # It writes to the record once it has loaded it.
            record = self.records.files.find(replace(sight.conversation, session_id=session_id))
            if record and changed_at(record) < process.created_at:
                return replace(reading, state="starting", reason="it is loading the conversation")
        return reading

    def _find_trust(self, env: Mapping[str, str], folder: str) -> str | None:
        """Return the level of the longest entry that covers the folder, or None if Gemini CLI would ask."""
        home = os.path.join(self.home(env), ".gemini")
        enabled = dig(read_settings(f"{home}/settings.json"), "security", "folderTrust", "enabled", kind=bool)
        if _TRUST in env or enabled is False:
            return "settled for all folders"
        file = env.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or f"{home}/trustedFolders.json"
        levels = dig(read_settings(file), kind=dict) or {}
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

    def find_interrupt_keys(self, sight: Sight) -> Sequence[str]:
        """In vim's insert mode, the first Escape only leaves that mode, and a quick second one clears the editor."""
        keys = [*super().find_interrupt_keys(sight)]
        return keys * 3 if keys == ["Escape"] and "\n [INSERT] " in sight.screen.text else keys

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
