"""Runs `validate` on a commit, unless a tree like it has passed with the same command and inputs."""

import hashlib
import math
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import VERSION
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.hosts import messages, places
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import confinement, worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.checks import check_environment, scratch, verdicts
from rostra.engine.workspace.checks.verdicts import VERDICTS, Verdict
from rostra.engine.workspace.remote import sending
from rostra.engine.workspace.worktrees import ALL_WORKTREES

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


def _list_places(ctx: Context, worktree_id: str | None) -> Sequence[str]:
    """Return the places where a check may run, if not here: those of the autopilot, or that of the work's member."""
    worktree = ALL_WORKTREES.get(ctx.store, worktree_id)
    return ctx.check_places or [each for each in places.list_names(ctx) if worktree and each == worktree.place]


def _compute_key(
    ctx: Context, git: Git, project: str, commit: str, validate: ValidateCommand, since: str | None, on: Sequence[str]
) -> str:
    """Return a digest of what a verdict depends on: the tree, the commands, the copied files and the environment."""
    settings, copies = layers.workspace_settings(ctx.store, project)[0], copied_files.stamp_sources(ctx, project)
    sparse = Path(worktrees.open_git(ctx, project).path("info/sparse-checkout"))
    inputs = (
        (VERSION, project, git.line("rev-parse", f"{commit}^{{tree}}"), validate, copies),
        (settings.setup, settings.setup_inputs),
        sparse.exists() and (sparse.read_bytes(), since),
        [places.describe_setup(ctx, place) for place in on]
        or sorted(each for each in ctx.env.items() if not _OF_THE_SESSION.fullmatch(each[0])),
    )
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()


def has_passed(
    ctx: Context,
    git: Git,
    project: str,
    commit: str,
    validate: ValidateCommand,
    since: str | None,
    worktree_id: str | None,
) -> bool:
    key = _compute_key(ctx, git, project, commit, validate, since, _list_places(ctx, worktree_id))
    return verdicts.find_pass(ctx, key) is not None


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
    on = _list_places(ctx, subject.get("worktree_id"))
    key = _compute_key(ctx, worktrees.open_git(ctx, project), project, commit, validate, since, on)
    # A landing that begins during a check of the same tree waits for that verdict.
    with ctx.locks.hold(f"check-{key[:32]}", math.inf, "a check of the same files"):
        known = None if again else verdicts.find_pass(ctx, key)
        about = dict.fromkeys(("worktree_id", "work_tree", "run_id")) | {"target_commit": since} | subject
        verdict = replace(
            known or run_validate(ctx, project, commit, validate, since, on), id=new_id("vd"), key=key, **about
        )
        VERDICTS.insert(ctx.store, verdict)
        return verdict


def _run_elsewhere(
    ctx: Context, place: str, project: str, commit: str, validate: ValidateCommand, since: str | None
) -> Verdict:
    def build(sent: messages.Project) -> messages.Check:
        return messages.Check(project=sent, commit=commit, since=since, **validate._asdict())

    with places.open_lease(ctx, new_id("ck"), place, "check") as lease:
        return sending.send_project(ctx, lease, project, [commit, since or commit], {}, build, Verdict)


def run_validate(
    ctx: Context, project: str, commit: str, validate: ValidateCommand, since: str | None = None, on: Sequence[str] = ()
) -> Verdict:
    """Run `validate` on a commit, here or in one of the places `on`, and return a verdict that is not stored."""
    began = time.time()
    if on:
        there = _run_elsewhere(ctx, places.choose(ctx, on), project, commit, validate, since)
        found = {name: getattr(there, name) for name in ("passed", "failure", "timed_out", "output", "seconds")}
        return Verdict(id=new_id("vd"), project=project, command=validate.command, at=began, **found)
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
