"""`rostra.lock`: the policy that a project expects, to commit beside its `rostra.toml`."""

import os
from typing import Any, Literal

from rostra.engine.config import layers, load, paths, provenance
from rostra.engine.config.layers import Policy
from rostra.engine.config.schema import Drive, Limits, Role, Table
from rostra.engine.config.schema_errors import dotted_key
from rostra.engine.errors import BadConfig

HEADER = "# Written by `rostra config lock`, and verified by `rostra config check`.\n"
REMEDY = "If the config is as it should be, run `rostra config lock -x`."


class BadLock(BadConfig):
    """The lock cannot be read, or does not match. `problem` is the message without its remedy."""

    def __init__(self, reason_code: str, problem: str, **fields: Any) -> None:
        gap = "\n" if reason_code == "invalid_lock" else " "
        super().__init__(reason_code, f"{problem}{gap}{REMEDY}", next_action="update_lock", **fields)
        self.problem = problem


class Lock(Table, frozen=True, kw_only=True):
    """A project's `rostra.lock`."""

    version: Literal[1] = 1
    """Of this file's format."""
    fingerprint: str
    """The SHA-256 of the roles, the limits and `[drive]`."""
    archetype: str | None = None
    """The archetype in force."""
    limits: Limits
    drive: Drive
    roles: dict[str, Role]
    """With a digest in place of `instructions` and of a `model` that is a path."""


def from_policy(policy: Policy) -> dict[str, Any]:
    """The lock's tables. They hold only what the fingerprint covers, so every release writes the same."""
    roles = {name: _hide_private(role) for name, role in sorted(policy.covered["roles"].items())}
    head = {"version": 1, "fingerprint": policy.fingerprint, "archetype": policy.archetype}
    return head | policy.covered | {"roles": roles}


def _hide_private(role: dict[str, Any]) -> dict[str, Any]:
    private = ["instructions", "model"] if (role.get("model") or "").startswith(("/", "~", ".")) else ["instructions"]
    return role | {key: f"sha256:{layers.digest(role[key])}" for key in private if role.get(key)}


def file_text(policy: Policy) -> str:
    return HEADER + provenance.as_toml(from_policy(policy)) + "\n"


def verify(project: str, policy: Policy) -> Literal["absent", "verified"]:
    """Check the policy against the project's lock file, if it has one. Raise `BadConfig` if they differ."""
    path = paths.lock_file(project)
    if not os.path.lexists(path):
        return "absent"
    try:
        locked = load.read_toml(path)
        load.convert(path, locked, Lock)
    except BadConfig as error:
        raise BadLock("invalid_lock", error.message, file=path) from None
    was = dict(provenance.walk_settings({"version": 1} | locked))
    now = {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in provenance.walk_settings(from_policy(policy))
    }
    if changed := [dotted_key(key) for key in was | now if was.get(key) != now.get(key)]:
        named = [key for key in changed if key != "fingerprint"] or changed
        shown = ", ".join(named[:8]) + (" and more" if len(named) > 8 else "")
        message = f"The config differs from {path} in {shown}."
        raise BadLock("lock_mismatch", message, file=path, keys=named, fingerprint=policy.fingerprint)
    return "verified"
