"""The built-in roles, and what it means to tighten one."""

from fnmatch import fnmatchcase

from rostra.engine.config.schema import Role

BUILT_IN = {
    "lead": Role(
        capabilities=(
            "task:*",
            "spawn:worker",
            "spawn:reviewer",
            "workspace:*",
            "send:*",
            "fleet:read",
            "member:read",
            "member:handoff",
            "run:read",
            "project:attach",
        )
    ),
    "worker": Role(
        capabilities=(
            "task:read",
            "assignment:finish",
            "workspace:read",
            "workspace:commit",
            "workspace:sync",
            "send:lead",
            "run:read",
        ),
        worktree=True,
    ),
    "reviewer": Role(
        capabilities=("task:read", "assignment:finish", "workspace:read", "send:*", "run:read"),
        permissions="read-only",
    ),
}


def _is_covered(pattern: str, held: tuple[str, ...]) -> bool:
    if not any(sign in pattern for sign in "*?["):
        return any(fnmatchcase(pattern, each) for each in held)
    # One pattern is surely within another only if that is a plain prefix and a star.
    return pattern in held or any(each.endswith("*") and pattern.startswith(each[:-1]) for each in held)


def find_loosened_key(before: Role, after: Role) -> tuple[str, str] | None:
    """Return the first key in which `after` allows more than `before`, and what it may be instead."""
    if extra := [each for each in after.capabilities if not _is_covered(each, before.capabilities)]:
        return "capabilities", f"it may only leave some out, and the role does not have `{extra[0]}`"
    if after.permissions not in (before.permissions, "read-only"):
        return "permissions", "it may only change to `read-only`"
    if before.worktree and not after.worktree:
        return "worktree", "it may only be turned on"
    if before.backends and not (after.backends and set(after.backends) <= set(before.backends)):
        return "backends", f"it may only choose among {', '.join(before.backends)}"
    return None
