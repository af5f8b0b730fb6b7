"""Codex accounts: each is a CODEX_HOME of its own."""

import os
import time
import tomllib
from collections.abc import Mapping
from typing import Any

from rostra.engine.backends import record_copy
from rostra.engine.backends.base import Logins
from rostra.engine.backends.codex import rollouts
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.values import Conversation, Quota
from rostra.engine.errors import NotFound
from rostra.engine.system import rpc

PROBE_SECONDS = 30


def read_settings(home: str) -> dict[str, Any]:
    """Return the home's config.toml. Raise ValueError if it is not TOML."""
    try:
        with open(os.path.join(home, "config.toml"), encoding="utf-8-sig") as file:
            return tomllib.loads(file.read())
    except OSError:
        return {}


class CodexLogins(Logins):
    login_argv = ("codex", "login")
    login_variables = ("CODEX_ACCESS_TOKEN",)
    key_variables = ("CODEX_API_KEY",)

    def env(self, home: str) -> dict[str, str]:
        return {"CODEX_HOME": home}

    def logged_in(self, home: str, env: Mapping[str, str]) -> bool | None:
        try:
            config = read_settings(home)
        except ValueError:
            return None
        provider = dig(config, "model_providers", str(config.get("model_provider")), kind=dict) or {}
        if variable := dig(provider, "env_key", kind=str):
            return bool(env.get(variable))
        if os.path.isfile(os.path.join(home, "auth.json")):
            return True
        in_keyring = config.get("cli_auth_credentials_store", "file") != "file"
        return None if in_keyring or (provider and not provider.get("requires_openai_auth")) else False

    def trusts(self, home: str, cwd: str, repository: str, env: Mapping[str, str]) -> bool:
        try:
            config = read_settings(home)
        except ValueError:
            return False
        folders = [name for folder in (cwd, repository) if folder for name in (os.path.realpath(folder), folder)]
        levels = (dig(config, "projects", folder, "trust_level", kind=str) for folder in folders)
        return next(filter(None, levels), None) == "trusted"

    def copy_conversation(self, conversation: Conversation, home: str) -> None:
        """Copy the conversation's rollout and all its ancestors, oldest first.

        A fork's rollout only points at its parent's.
        """
        line: list[str] = []
        path, wanted = rollouts.find(conversation.home, conversation.session_id), conversation.session_id
        while path and path not in line:
            line.insert(0, path)
            if not (wanted := head.base if (head := rollouts.read_header(path)) else None):
                break
            path = next(iter(rollouts.find_all(conversation.home, f"{wanted}.jsonl")), None)
        if not path:
            raise NotFound("conversation_missing", f"Codex has no record of {wanted} in {conversation.home}.")
        for source in line:
            record_copy.copy_or_extend(source, os.path.join(home, os.path.relpath(source, conversation.home)))

    def probe(self, home: str, env: Mapping[str, str]) -> Quota | None:
        with rpc.start_server(["codex", "app-server"], {**env, **self.env(home)}, PROBE_SECONDS) as server:
            server.call("initialize", {"clientInfo": {"name": "rostra", "version": "1"}})
            server.notify("initialized")
            limits = dig(server.call("account/rateLimits/read"), "result", "rateLimits", kind=dict)
        found = rollouts.parse_windows(limits, "windowDurationMins", "usedPercent", "resetsAt")
        return Quota(found, time.time()) if found else None
