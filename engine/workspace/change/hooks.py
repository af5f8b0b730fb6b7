"""The user's git hooks and signing, which apply to what Rostra does as they would to the user's own git."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.system import checkout, shell
from rostra.engine.system.files import write_private
from rostra.engine.system.git import Git, TreeChange
from rostra.engine.system.shell_words import list_run_words
from rostra.engine.workspace import confinement, worktrees
from rostra.engine.workspace.worktrees import Worktree

COMMIT = ("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit")
BEFORE_MERGE = ("pre-merge-commit", "prepare-commit-msg", "commit-msg")
MERGE = (*BEFORE_MERGE, "post-merge")
MANAGER_FILES = re.compile(
    r"(.*/)?(\.pre-commit-config\.ya?ml|prek\.toml|\.?lefthook(-local)?\.\w+|\.overcommit\.yml|\.huskyrc(\.\w+)?"
    r"|\.lintstagedrc(\.\w+)?|lint-staged\.config\.\w+|\.commitlintrc(\.\w+)?|commitlint\.config\.\w+)|\.lefthook/.*"
)
"""The files from which hook managers take their commands. They read them in the folder where git runs."""


class GitSettings(NamedTuple):
    hooks_folder: str | None
    """Where the user's hooks are. None if they are turned off."""
    sign: bool
    timeout_seconds: float


def read_settings(ctx: Context, project: str) -> GitSettings:
    """Read the settings in the main checkout, so that neither an agent's edit nor an untrusted table changes them."""
    settings, trusted = layers.workspace_settings(ctx.store, project)
    settings = settings if trusted else ctx.config.workspace
    main, folder = worktrees.open_git(ctx, checkout.find_main(project)), None
    if settings.hooks:
        chosen = main.read_user_setting("core.hooksPath", "path")
        folder = os.path.join(main.folder, chosen) if chosen else os.path.join(main.common_folder, "hooks")
    sign = main.read_user_setting("commit.gpgSign", "bool") == "true" if settings.sign is None else settings.sign
    return GitSettings(folder, sign, settings.timeout_seconds)


def list_scripts(settings: GitSettings, names: Sequence[str]) -> list[str]:
    """Return the paths of those of these hooks that the user has."""
    paths = (os.path.join(folder, name) for name in names if (folder := settings.hooks_folder))
    return [path for path in paths if os.access(path, os.X_OK)]


def select_settings(scripts: Sequence[str], changed: list[TreeChange]) -> list[TreeChange]:
    """Return the changes to a hook manager's files, and to scripts that these hooks run."""
    words: set[str] = set()
    # Husky keeps the user's own lines one folder above those that git runs.
    for path in (place for each in map(Path, scripts) for place in (each, each.parent.parent / each.name)):
        with suppress(OSError):
            words.update(list_run_words(os.fsdecode(path.read_bytes())))
    run = {os.path.normpath(word) for word in words}
    return [each for each in changed if MANAGER_FILES.fullmatch(each.path) or each.path in run]


def _format_git(ctx: Context, settings: GitSettings, folder: str, scratch: str) -> list[str]:
    """Return the start of a git command that runs hooks. They inherit git's settings, so Rostra's are left out.

    A hook may run the agent's code. So where that must be confined, git gets scripts in `scratch` that do so.
    """
    found = settings.hooks_folder or os.devnull
    if prefix := confinement.confine_unattended(ctx, folder, "Your git hooks"):
        for script in list_scripts(settings, os.listdir(found)):
            text = f'#!/bin/sh\nexec {shlex.join([*prefix, script])} "$@"\n'
            write_private(os.path.join(scratch, os.path.basename(script)), text, 0o700)
        found = scratch
    own = (f"core.hooksPath={found}", "gc.auto=0", "maintenance.auto=false", "i18n.commitEncoding=UTF-8")
    return ["git", *(word for setting in own for word in ("-c", setting))]


@contextmanager
def _open_command(ctx: Context, settings: GitSettings, folder: str, commands: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield a shell command that runs these git commands with the user's hooks, until one fails."""
    with tempfile.TemporaryDirectory(dir=ctx.path()) as scratch:
        git = _format_git(ctx, settings, folder, scratch)
        yield " && ".join(shlex.join([*git, *each]) for each in commands)


def _call_hook(name: str, *arguments: str) -> list[str]:
    return ["hook", "run", "--ignore-missing", name, "--", *arguments]


def list_merge_hooks(git: Git) -> list[list[str]]:
    """Return the git commands that run the hooks which may refuse the merge that is open in a checkout."""
    message = git.path("MERGE_MSG")
    arguments = ((), (message, "merge"), (message,))
    return [_call_hook(name, *each) for name, each in zip(BEFORE_MERGE, arguments, strict=True)]


def require_success(
    ctx: Context, worktree: Worktree, settings: GitSettings, what: str, commands: Sequence[Sequence[str]]
) -> None:
    """Run git commands that call hooks in a worktree, and refuse with the output if one fails."""
    ctx.progress("Running your git hooks")
    identity = worktrees.open_git(ctx, worktree.path).missing_identity
    with _open_command(ctx, settings, worktree.path, commands) as line:
        ran = worktrees.run_command(ctx, worktree, line, settings.timeout_seconds, **identity)
    if ran.exit_code != 0:
        cause, remedy = f"`{what}`, with your git hooks, {ran.ending}.", "Mend what its output names, and try again."
        raise Refused("hook_failed", cause, remedy=remedy, next_action="inspect_output", output=ran.output)


def notify(ctx: Context, settings: GitSettings, folder: str, name: str, *arguments: str) -> None:
    """Run a hook that git calls once something is done. Its failure changes nothing, and is a warning."""
    if list_scripts(settings, [name]):
        ctx.progress(f"Running your {name} hook")
        try:
            with _open_command(ctx, settings, folder, [_call_hook(name, *arguments)]) as line:
                ran = shell.run(line, folder, ctx.env, settings.timeout_seconds)
        except Unavailable as error:
            ctx.warnings["hook_failed"] = f"Your {name} hook was not run. {error.message}"
            return
        if ran.exit_code != 0:
            ctx.warnings["hook_failed"] = f"Your {name} hook {ran.ending}. {ran.output.strip()[-300:]}".strip()
