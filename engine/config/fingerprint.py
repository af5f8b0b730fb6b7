"""What a policy's fingerprint and `rostra.lock` cover: the settings that the user wrote, over fixed defaults.

The fixed defaults are those of release 0.1, and are never edited. So a setting, role or capability that a later release
adds changes no fingerprint until a user writes it, and the locks and runs of every release stay valid.
"""

from typing import Any

from rostra.engine.config.roles import BUILT_IN

Data = dict[str, Any]

_ROLE: Data = {
    "capabilities": [],
    "permissions": "workspace-write",
    "worktree": False,
    "backends": [],
    "model": None,
    "instructions": "",
}
_LEAD = (
    "task:* spawn:worker spawn:reviewer workspace:* send:* fleet:read member:read member:handoff run:read "
    "project:attach"
)
_WORKER = "task:read assignment:finish workspace:read workspace:commit workspace:sync send:lead run:read"
_REVIEWER = "task:read assignment:finish workspace:read send:* run:read"
_FIXED: Data = {
    "limits": {"concurrent": 8, "per_run": 200, "spawns_per_minute": 30},
    "drive": {"idle_seconds": 60.0, "attempts": 3},
    "roles": {
        "lead": _ROLE | {"capabilities": _LEAD.split()},
        "worker": _ROLE | {"capabilities": _WORKER.split(), "worktree": True},
        "reviewer": _ROLE | {"capabilities": _REVIEWER.split(), "permissions": "read-only"},
    },
}


def select_covered(in_force: Data, written: Data) -> Data:
    """The covered settings of the tables `in_force`. `written` is every layer above the defaults."""
    own_roles = {name: _ROLE for name in written.get("roles", {}) if name not in BUILT_IN}
    return _select(in_force, written, _FIXED | {"roles": _FIXED["roles"] | own_roles})


def _select(in_force: Data, written: Data, fixed: Data) -> Data:
    covered = {}
    for key, value in in_force.items():
        if key not in written and key not in fixed:
            continue
        if isinstance(value, dict):
            covered[key] = _select(value, written.get(key, {}), fixed.get(key, {}))
        else:
            covered[key] = value if key in written else fixed[key]
    return covered
