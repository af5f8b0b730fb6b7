"""Running `validate` on a worktree's work combined with its target, and remembering the verdict."""

import time
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError
from rostra.engine.system.git import Git
from rostra.engine.workspace.checks import check_environment
from rostra.engine.workspace.lifetime import creation, removal, setup
from rostra.engine.workspace.worktrees import WORKTREES, CheckVerdict, Worktree


class ValidateCommand(NamedTuple):
    command: str
    timeout_seconds: float


def find_validate(ctx: Context, project: str) -> ValidateCommand | None:
    """Return the project's `validate`, if it has one. Refuses if the operator has not trusted it."""
    settings, trusted = layers.workspace_settings(ctx.store, project)
    earlier = layers.find_trust(ctx.store, project)
    # Another table, or none, must not take the place of a trusted check until the operator says so.
    had_check = earlier is not None and (earlier.table is None or "validate" in earlier.table)
    if not trusted and (settings.validate or ctx.config.workspace.validate or had_check):
        message = "The project's [workspace] is not trusted, so `validate` cannot run. See `rostra config trust`."
        raise Refused("validate_untrusted", message, next_action="trust_config")
    return ValidateCommand(settings.validate, settings.timeout_seconds) if settings.validate else None


def run_validate(ctx: Context, project: str, commit: str, validate: ValidateCommand, since: str | None = None) -> str:
    """Run `validate` on a commit and return its output, or refuse with `validate_failed`.

    It runs in a new worktree with `copy` and `setup`, so that no stray file of the worker's can help it pass.
    `since` is the target's tip: a sparse checkout must hide nothing that differs from it.
    """
    scratch = replace(creation.plan_worktree(ctx, project, "validate", commit, detached=True), kind="check")
    try:
        with ctx.locks.hold(scratch.id):
            scratch = creation.create_worktree(ctx, scratch, since=since)
            ctx.progress("Running validate")
            command, variables = check_environment.prepare_command(ctx, scratch, validate.command)
            ran = setup.run_command(ctx, scratch, command, validate.timeout_seconds, **variables)
    except Refused as error:
        if error.reason_code not in ("setup_failed", "setup_timeout"):
            raise
        timed_out = error.reason_code == "setup_timeout"
        what = f"`setup` {'timed out' if timed_out else 'failed'}"
        raise _refuse(what, error.fields["output"], timed_out) from None
    finally:
        remove_scratch_worktrees(ctx, project)
    if ran.exit_code != 0:
        raise _refuse(f"`validate` {ran.ending}", ran.output, ran.exit_code is None)
    return ran.output


def _refuse(what: str, output: str, timed_out: bool) -> Refused:
    failure = f"{what} on the combined result."
    return Refused(
        "validate_failed", f"{failure} Nothing was changed.", failure=failure, output=output, timed_out=timed_out
    )


def remove_scratch_worktrees(ctx: Context, project: str) -> None:
    """Remove the worktrees of checks that have ended. One that cannot be removed now is left to `workspace clean`."""
    for each in WORKTREES.select(ctx.store, "kind = 'check' AND project = ?", project):
        with suppress(RostraError, OSError), ctx.locks.attempt(each.id) as ended:
            if ended and WORKTREES.get(ctx.store, each.id):
                removal.remove_worktree(ctx, each)


def check_commit(
    ctx: Context, git: Git, worktree: Worktree, work: str, tip: str, commit: str, how: ValidateCommand
) -> str:
    """Validate `commit`, which is `work` combined with the target's `tip`, and store the verdict on the worktree."""
    tree = git.line("rev-parse", f"{work}^{{tree}}")
    check = CheckVerdict(verdict="passed", tree=tree, target_commit=tip, command=how.command, at=time.time())
    try:
        output = run_validate(ctx, worktree.project, commit, how, tip)
    except Refused as error:
        if error.reason_code == "validate_failed":
            failed = replace(check, verdict="failed", output=error.fields["output"])
            WORKTREES.update(ctx.store, worktree, last_check=failed)
        raise
    WORKTREES.update(ctx.store, worktree, last_check=replace(check, output=output))
    return output
