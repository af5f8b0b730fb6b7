"""Keeps Rostra's tools from being a way around the rules that a user has given an agent."""

import os
from typing import TYPE_CHECKING

from rostra.engine.backends.values import Launch
from rostra.engine.errors import NotPermitted
from rostra.engine.store.member_row import Member

if TYPE_CHECKING:
    from rostra.engine.context import Context

_COMMANDS = {
    "workspace:commit": ("git commit", "-m Work"),
    "workspace:sync": ("git merge", "main"),
    "workspace:integrate": ("git merge", "main"),
    "workspace:clean": ("git worktree remove", "folder"),
    "worktree:discard": ("git worktree remove", "folder"),
    "remote:push": ("git push", "origin HEAD"),
    "forge:create": ("gh pr create", "--fill"),
    "forge:merge": ("gh pr merge", "1"),
}
"""For each capability, a shell command with the same effect, and some usual arguments for it."""


def require_no_rule(ctx: "Context", member: Member, capability: str) -> None:
    """Refuse if the member's agent would not run that command unasked, because of a rule that names it."""
    if not (command := _COMMANDS.get(capability)):
        return
    backend = ctx.backend(member.backend)
    usual = backend.home(ctx.env)
    elsewhere = bool(backend.logins and member.home) and os.path.realpath(usual) != os.path.realpath(member.home)
    launch = Launch(
        name=member.name,
        cwd=member.cwd if os.path.isdir(member.cwd) else member.project,
        env=ctx.env | (backend.home_env(member.home) if elsewhere else {}),
        folder=ctx.path("members", member.id),
        usual_home=usual if elsewhere else None,
        start_limits=tuple(member.start_limits),
    )
    if rule := backend.find_rule_against(launch, " ".join(command)):
        cause = f"A rule of the user's holds back `{command[0]}`, and this would do the same: {rule}."
        raise NotPermitted("denied_by_rule", cause, remedy="Leave it to the user.", next_action="ask_operator")
