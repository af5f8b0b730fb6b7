"""Confines a member whose questions Rostra lifts. Where that cannot be done, the member keeps the user's settings."""

import os
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine.backends.base import Backend
from rostra.engine.backends.values import Command, Launch, Problem, Sandbox
from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.system import outside_calls, sandbox
from rostra.engine.workspace import confinement


class Choice(NamedTuple):
    launch: Launch
    problems: list[Problem]
    lacking: Problem | None = None
    """Why there is no sandbox, if the launch has lost its profile for that."""


def choose_sandbox(ctx: Context, backend: Backend, launch: Launch, *, for_task: bool) -> Choice:
    """Give a launch the sandbox that is due, or else take its profile away."""
    settings, lifted = ctx.config.sandbox, launch.permissions == "workspace-write" and backend.has_sandbox
    demanded = settings.enabled and for_task and launch.permissions != "read-only"
    if settings.enabled is False or not (lifted or demanded):
        return Choice(launch, [])
    confined = replace(launch, sandbox=Sandbox(settings.network, confinement.list_caches(ctx)))
    problems = backend.find_sandbox_problems(confined)
    if backend.needs_system_sandbox(confined) and (obstacle := sandbox.find_obstacle(launch.env)):
        problems.insert(0, Problem("program_missing", "error", *obstacle))
    if not (error := next((each for each in problems if each.status == "error"), None)):
        return Choice(confined if backend.has_sandbox else launch, problems)
    if settings.enabled:
        raise Unavailable(error.name, error.message, remedy=error.remedy, next_action="install_program")
    words = f"There is no sandbox for {backend.name}, so it keeps your own settings. {error.message}"
    lacking = Problem("no_sandbox", "warning", words, error.remedy)
    return Choice(replace(launch, permissions=None), [lacking], lacking)


def describe_enforcement(backend: Backend, launch: Launch) -> str:
    if launch.sandbox and backend.needs_system_sandbox(launch):
        return f"the kernel, through {sandbox.NAME}"
    return backend.enforcement


def confine_command(ctx: Context, backend: Backend, launch: Launch, command: Command) -> tuple[Command, str | None]:
    """Return the command as it must run, and the socket on which to take its `rostra` commands, if it needs one."""
    for folder in launch.sandbox.writable if launch.sandbox else ():
        os.makedirs(folder, exist_ok=True)
    if not (launch.sandbox and backend.needs_system_sandbox(launch)):
        return command, None
    outside = os.path.join(launch.folder, outside_calls.FILE)
    network = launch.sandbox.network or not backend.confines_only_commands
    prefix = confinement.build_prefix(ctx, launch.cwd, backend.list_own_paths(launch), network=network)
    return backend.confine(launch, command, prefix, {outside_calls.VARIABLE: outside}), outside
