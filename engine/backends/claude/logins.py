"""Claude Code's accounts. Each is a home of its own."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from rostra.engine.backends import record_copy
from rostra.engine.backends.base import Logins
from rostra.engine.backends.claude import home_paths
from rostra.engine.backends.claude.launch import PROGRAM
from rostra.engine.backends.claude.user_settings import SettingsFile
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.values import Conversation, Problem
from rostra.engine.errors import NotFound, Unavailable
from rostra.engine.system.files import resolve_path
from rostra.engine.system.programs import ask_program

STATUS_SECONDS = 20


def _is_default_home(home: str, env: Mapping[str, str]) -> bool:
    """Return whether `home` is `~/.claude` with its settings file beside it.

    If the user names that folder in `CLAUDE_CONFIG_DIR`, the file is inside it instead.
    """
    named = env.get(home_paths.VARIABLE)
    real = resolve_path(home)
    return real == resolve_path(home_paths.default_home(env)) and not (named and resolve_path(named) == real)


class ClaudeLogins(Logins):
    login_argv = (PROGRAM, "auth", "login")
    login_variables = (
        *("CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN_FILE_DESCRIPTOR", "CLAUDE_CODE_OAUTH_REFRESH_TOKEN"),
        "CLAUDE_SECURESTORAGE_CONFIG_DIR",
    )
    key_variables = (
        *("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"),
        *("CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"),
    )

    def env(self, home: str) -> dict[str, str]:
        """Return the variable that selects this home.

        For the default home it is empty, which counts as unset: naming that home would move `~/.claude.json` into
        it.
        """
        return {home_paths.VARIABLE: "" if _is_default_home(home, os.environ) else home}

    def logged_in(self, home: str, env: Mapping[str, str]) -> bool | None:
        if env.get("CLAUDE_CODE_OAUTH_TOKEN") or os.path.isfile(os.path.join(home, ".credentials.json")):
            return True
        return self._ask_keychain(env) if sys.platform == "darwin" else False

    def find_overrides(self, files: list[SettingsFile], home: str) -> list[Problem]:
        """Return the settings, outside an account's own home, that put another key or login in place of its own."""
        variables = (*self.login_variables, *self.key_variables)
        return [
            Problem("account_overridden", "warning", f"`{key}` in {path} can replace the login.", "Remove it.")
            for path, settings, _, is_read in files
            if is_read and os.path.dirname(path) != home
            for key, value in (settings | (dig(settings, "env", kind=dict) or {})).items()
            if value and key in ("apiKeyHelper", *variables)
        ]

    def _ask_keychain(self, env: Mapping[str, str]) -> bool | None:
        """Ask Claude Code whether the Keychain has a login for the home that `env` selects."""
        env = {name: value for name, value in env.items() if name not in self.key_variables}
        try:
            status = json.loads(ask_program([PROGRAM, "auth", "status"], env, os.sep, STATUS_SECONDS).output)
        except (Unavailable, ValueError):
            return None
        logged_in: bool | None = dig(status, "loggedIn", kind=bool)
        return logged_in

    def trusts(self, home: str, cwd: str, repository: str, env: Mapping[str, str]) -> bool:
        folder = os.path.dirname(home_paths.default_home(env)) if _is_default_home(home, env) else home
        config = home_paths.read_json(os.path.join(folder, ".claude.json"))
        path = Path(cwd).resolve()
        candidates = [Path(repository).resolve()]
        # Trust reaches down from a parent folder, but not into another repository.
        for each in (path, *path.parents):
            candidates.append(each)
            if (each / ".git").exists():
                break
        return any(dig(config, "projects", str(each), "hasTrustDialogAccepted", kind=bool) for each in candidates)

    def copy_conversation(self, conversation: Conversation, home: str) -> None:
        if not (path := home_paths.find_transcript(conversation)):
            raise NotFound("conversation_missing", f"Claude Code has no conversation {conversation.session_id}.")
        source = Path(path)
        target = Path(home, "projects", source.parent.name, source.name)
        if target.resolve() == source.resolve():
            return
        record_copy.copy_or_extend(str(source), str(target))
        # Subagents' transcripts and large tool results are in a folder beside it.
        if source.with_suffix("").is_dir():
            shutil.copytree(source.with_suffix(""), target.with_suffix(""), dirs_exist_ok=True)
