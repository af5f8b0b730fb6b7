"""Runs `validate` on a commit, unless a tree like it has passed with the same command and inputs."""

import hashlib
import math
import re
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import VERSION
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import confinement, worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.checks import check_environment, scratch, verdicts
from rostra.engine.workspace.checks.verdicts import VERDICTS, Verdict

_OF_THE_SESSION = re.compile(
    r"_|(OLD)?PWD|SHLVL|COLUMNS|LINES|COLORTERM|WINDOWID|GPG_TTY|(TERM|TMUX|ROSTRA_|SSH_(C|TTY)|XDG_SESSION).*"
)
"""The variables that differ from one terminal or command to the next, and that no verdict depends on."""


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


def _compute_key(
    ctx: Context, git: Git, project: str, commit: str, validate: ValidateCommand, since: str | None
) -> str:
    """Return a digest of what a verdict depends on: the tree, the commands, the copied files and the environment."""
    settings, copies = layers.workspace_settings(ctx.store, project)[0], copied_files.stamp_sources(ctx, project)
    sparse = Path(worktrees.open_git(ctx, project).path("info/sparse-checkout"))
    inputs = (
        (VERSION, project, git.line("rev-parse", f"{commit}^{{tree}}"), validate, copies),
        (settings.setup, settings.setup_inputs),
        sparse.exists() and (sparse.read_bytes(), since),
        sorted(each for each in ctx.env.items() if not _OF_THE_SESSION.fullmatch(each[0])),
    )
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()


def has_passed(ctx: Context, git: Git, project: str, commit: str, validate: ValidateCommand, since: str | None) -> bool:
    return verdicts.find_pass(ctx, _compute_key(ctx, git, project, commit, validate, since)) is not None


def check_commit(
    ctx: Context,
    project: str,
    commit: str,
    validate: ValidateCommand,
    *,
    since: str | None = None,
    again: bool = False,
    **subject: str | None,
) -> Verdict:
    """Return the verdict on a commit, and store it. With `again`, `validate` runs even if the tree has passed.

    `since` is the target's tip: a sparse checkout must hide nothing that differs from it. `subject` has the fields of
    the verdict that say what it is about.
    """
    key = _compute_key(ctx, worktrees.open_git(ctx, project), project, commit, validate, since)
    # A landing that begins during a check of the same tree waits for that verdict.
    with ctx.locks.hold(f"check-{key[:32]}", math.inf, "a check of the same files"):
        known = None if again else verdicts.find_pass(ctx, key)
        about = dict.fromkeys(("worktree_id", "work_tree", "run_id")) | {"target_commit": since} | subject
        verdict = replace(
            known or run_validate(ctx, project, commit, validate, since), id=new_id("vd"), key=key, **about
        )
        VERDICTS.insert(ctx.store, verdict)
        return verdict


def run_validate(
    ctx: Context, project: str, commit: str, validate: ValidateCommand, since: str | None = None
) -> Verdict:
    """Run `validate` on a commit, and return a verdict that is not stored."""
    began = time.time()
    try:
        with scratch.open_worktree(ctx, project, commit, since) as worktree:
            command = check_environment.prepare_command(ctx, worktree, validate.command)
            prefix = confinement.confine_unattended(ctx, worktree.path, "`validate`")
            ran = worktrees.run_step(ctx, worktree, "validate", command, validate.timeout_seconds, prefix)
        failure, timed_out, output = (
            ran.exit_code != 0 and f"`validate` {ran.ending}",
            ran.exit_code is None,
            ran.output,
        )
    except Refused as error:
        if error.reason_code not in ("setup_failed", "setup_timeout"):
            raise
        timed_out, output = error.reason_code == "setup_timeout", error.fields["output"]
        failure = f"`setup` {'timed out' if timed_out else 'failed'}"
    return Verdict(
        id=new_id("vd"),
        project=project,
        command=validate.command,
        passed=not failure,
        failure=f"{failure} on the combined result." if failure else None,
        timed_out=timed_out,
        output=output,
        at=began,
        seconds=time.time() - began,
    )
