"""Making a new worktree ready for work: `[workspace] copy`, then `setup`."""

import glob
import os
import shutil
from collections.abc import Iterable, Iterator

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import shell
from rostra.engine.system.git import shown
from rostra.engine.workspace.worktrees import WORKTREES, Worktree, git


def furnish(ctx: Context, worktree: Worktree) -> Worktree:
    settings, trusted = layers.workspace(ctx.store, worktree.project)
    if not trusted:
        if settings.copy or settings.setup:
            ctx.warnings["workspace_untrusted"] = (
                "The project's [workspace] is not trusted, so nothing was copied or set up. See `rostra config trust`."
            )
        return worktree
    if settings.copy:
        wanted = _wanted(ctx, worktree, settings.copy)
        worktree = WORKTREES.update(ctx.store, worktree, copied=wanted)
        for name in wanted:
            _copy(worktree, name)
    if settings.setup:
        ctx.progress(f"Running setup for {worktree.name}")
        ran = run(ctx, worktree, settings.setup, settings.timeout_seconds)
        worktree = WORKTREES.update(ctx.store, worktree, setup_output=ran.output)
        if ran.exit_code != 0:
            raise Refused(
                "setup_timeout" if ran.exit_code is None else "setup_failed",
                f"`setup` {ran.ending} in {worktree.path}. Mend [workspace] setup or timeout_seconds, and try again.",
                next_action="inspect_output",
                output=ran.output,
            )
    return worktree


def run(ctx: Context, worktree: Worktree, command: str, seconds: float) -> shell.Ran:
    env = ctx.env | worktree.env | {"ROSTRA_PROJECT": worktree.project}
    return shell.run(command, worktree.path, env, seconds)


def _wanted(ctx: Context, worktree: Worktree, patterns: Iterable[str]) -> list[str]:
    """The files that match, less those that git tracks on either side: a copy must not undo an agent's deletion."""
    tracked = set(git(ctx, worktree.project).names("ls-files", "-z"))
    names: set[str] = set()
    for pattern in patterns:
        if os.path.isabs(pattern) or ".." in pattern.split("/"):
            ctx.warnings["copy_outside_project"] = f"[workspace] copy skips `{pattern}`: it is outside the project."
            continue
        for match in glob.iglob(pattern, root_dir=worktree.project, recursive=True, include_hidden=True):
            names.update(_files(worktree.project, os.path.normpath(match)))
    return sorted(name for name in names - tracked if name == shown(name) and _has_room(worktree, name))


def _files(project: str, name: str) -> Iterator[str]:
    path = os.path.join(project, name)
    if ".git" in name.split(os.sep):
        return
    if os.path.islink(path) or os.path.isfile(path):
        yield name
    elif os.path.isdir(path):
        for child in os.listdir(path):
            yield from _files(project, os.path.normpath(os.path.join(name, child)))


def _has_room(worktree: Worktree, name: str) -> bool:
    """Nothing is there yet, and no link leads elsewhere on the way to it."""
    folders = (os.path.dirname(os.path.join(top, name)) for top in (worktree.path, worktree.project))
    direct = all(os.path.realpath(folder) == folder for folder in folders)
    return direct and not os.path.lexists(os.path.join(worktree.path, name))


def _copy(worktree: Worktree, name: str) -> None:
    source, copy = os.path.join(worktree.project, name), os.path.join(worktree.path, name)
    try:
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if os.path.islink(source) and not os.path.realpath(source).startswith(worktree.project + os.sep):
            os.symlink(os.path.realpath(source), copy)
        else:
            shutil.copy2(source, copy, follow_symlinks=False)
    except OSError as error:
        message = f"{source} could not be copied ({error.strerror}). Mend it, or [workspace] copy."
        raise Refused("copy_failed", message, next_action="fix_configuration") from None
