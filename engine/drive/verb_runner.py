"""Runs verbs for the autopilot, as the operator who turned it on."""

import json
import os
from contextlib import suppress
from typing import Any, Protocol

from rostra.engine.config import forge_token
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome
from rostra.engine.system.files import write_private
from rostra.engine.work.run import pauses
from rostra.engine.work.run.drives import DRIVES, Drive

WORKERS_FAULT = ("validate_failed", "integration_conflict", "remote_has_other_commits")
"""The refusals that a worker can mend. They are stored with the attempt, and the result goes back."""


class Invoke(Protocol):
    """The function that runs a verb. The supervisor hands it in, because the verbs are built on this package."""

    def __call__(
        self, ctx: Context, name: str, arguments: dict[str, Any], *, execute: bool, operation_id: str | None
    ) -> Outcome: ...


class StepRefused(Exception):
    """A step was refused. `tried` is False if only its dry run was refused, which is cheap to repeat."""

    def __init__(self, receipt: dict[str, Any], *, tried: bool) -> None:
        self.receipt, self.tried = receipt, tried


class AutopilotOff(Exception):
    """The autopilot was turned off before this step."""


def _environment_path(ctx: Context, run_id: str) -> str:
    return ctx.path("drives", f"{run_id}.json")


def save_environment(ctx: Context, run_id: str) -> None:
    """Save the operator's environment for the steps, since the supervisor's own may be days old."""
    write_private(_environment_path(ctx, run_id), json.dumps(ctx.env))


def delete_files(ctx: Context, run_id: str) -> None:
    """Delete what is kept on disk while the autopilot is on."""
    pauses.forget_rounds(ctx, run_id)
    with suppress(FileNotFoundError):
        os.unlink(_environment_path(ctx, run_id))


def new_context(home: Context, drive: Drive) -> Context:
    """Create a context for one thread, with the operator's project, tmux socket and saved environment."""
    ctx = Context(supervisor=True, cwd=drive.project)
    ctx.config, ctx.store_path, ctx.project, ctx.socket = home.config, home.store_path, drive.project, drive.socket
    ctx.check_places = drive.places
    with suppress(FileNotFoundError), open(_environment_path(home, drive.run_id), encoding="ascii") as file:
        ctx.env = forge_token.remove_from(json.load(file), ctx.config)
    return ctx


class VerbRunner:
    """Runs the verbs of one step."""

    def __init__(self, invoke: Invoke, ctx: Context, drive: Drive, attempts: int, *, wary: bool) -> None:
        """Pass `wary` after a refusal: each verb is then tried as a dry run first, so retries store no receipts."""
        self.ctx, self.drive, self.attempts, self._wary = ctx, drive, attempts, wary
        self._invoke = invoke

    def do(self, verb: str, operation_id: str | None = None, **arguments: Any) -> None:
        """Run a verb, and raise `StepRefused` if it fails for any reason that a worker cannot mend."""
        for execute in (False, True) if self._wary else (True,):
            if not (drive := DRIVES.get(self.ctx.store, self.drive.run_id)) or not drive.on:
                raise AutopilotOff
            self.ctx.operation_id = None
            receipt, code = self._invoke(self.ctx, verb, arguments, execute=execute, operation_id=operation_id)
            if code and receipt["reason_code"] not in WORKERS_FAULT:
                raise StepRefused(receipt, tried=execute)
