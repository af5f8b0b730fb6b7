"""Prepares a new worktree for work: fills in its submodules, copies `[workspace] copy`, then runs `setup`."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import checkout
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.workspace import confinement, own_paths, submodules, worktrees
from rostra.engine.workspace.change import copied_files, hooks
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import ignored_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree, list_changes, open_git, run_command, tip


def prepare_worktree(ctx: Context, worktree: Worktree) -> Worktree:
    worktree = _record_origin(ctx, worktree)
    submodules.fill_in(ctx, worktree)
    if worktree.kind == "work":
        settings, head = hooks.read_settings(ctx, worktree.project), tip(ctx, worktree.path)
        hooks.notify(ctx, settings, worktree.path, "post-checkout", "0" * len(head), head, "1")
    worktree = _copy_and_set_up(ctx, worktree)
    _copy_hooks(ctx, worktree)
    return worktree


def _copy_hooks(ctx: Context, worktree: Worktree) -> None:
    """Copy an ignored folder of hooks that `setup` has not made, as Husky's in a sandbox. Git would run none."""
    main = open_git(ctx, checkout.find_main(worktree.project))
    folder = main.read_user_setting("core.hooksPath", "path") if worktree.kind == "work" else None
    if not folder or copied_files.is_outside(folder) or not hooks.read_settings(ctx, worktree.project).hooks_folder:
        return
    source, copy = os.path.join(main.folder, folder), os.path.join(worktree.path, folder)
    shown = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder)
    if (
        os.path.isdir(source)
        and not os.path.lexists(copy)
        and not main.names(*shown)
        and ".git" not in Path(folder).parts
    ):
        shutil.copytree(source, copy, symlinks=True)


def prepare_again(ctx: Context, worktree: Worktree, *, had_files: bool) -> None:
    """Prepare a restored worktree, which lacks what `setup` made. A failure is a warning."""
    git = open_git(ctx, worktree.path)
    _mark_as_ours(git, worktree)
    edited = [name for name in worktree.copied if worktree.edited(name)]
    with ignored_files.protect(ctx, worktree):
        try:
            if not (had_files or submodules.reattach(git)):
                submodules.fill_in(ctx, worktree)
            _copy_and_set_up(ctx, worktree)
        except Refused as error:
            ctx.warnings[error.reason_code] = error.message
        _copy_hooks(ctx, worktree)
        ctx.store.change("UPDATE worktrees SET ready_at = ? WHERE id = ?", worktrees.take_ready_time(), worktree.id)
    for name in edited:
        os.utime(os.path.join(worktree.path, name), follow_symlinks=False)


def _copy_and_set_up(ctx: Context, worktree: Worktree) -> Worktree:
    settings, trusted = layers.workspace_settings(ctx.store, worktree.project)
    if not trusted:
        if settings.copy or settings.setup:
            ctx.warnings["workspace_untrusted"] = (
                "The project's [workspace] is not trusted, so nothing was copied or set up. See `rostra config trust`."
            )
        return worktree
    if settings.copy:
        main = checkout.find_main(worktree.project)
        wanted = _files_to_copy(ctx, main, worktree, settings.copy)
        worktree = WORKTREES.update(ctx.store, worktree, copied=sorted({*worktree.copied, *wanted}))
        for name in wanted:
            _copy(main, worktree, name)
    if settings.setup:
        ctx.progress(f"Running setup for {worktree.name}")
        before = _list_uncommitted(ctx, worktree)
        prefix = confinement.confine_unattended(ctx, worktree.path, "`setup`")
        with own_paths.lend_virtualenv(ctx, worktree.project, worktree.path):
            ran = run_command(ctx, worktree, settings.setup, settings.timeout_seconds, prefix)
        worktree = WORKTREES.update(ctx.store, worktree, setup_output=ran.output)
        if ran.exit_code != 0:
            raise Refused(
                "setup_timeout" if ran.exit_code is None else "setup_failed",
                f"`setup` {ran.ending} in {worktree.path}. Mend [workspace] setup or timeout_seconds, and try again.",
                next_action="inspect_output",
                output=ran.output,
            )
        if left := sorted(_list_uncommitted(ctx, worktree) - before):
            ctx.warnings["setup_left_changes"] = (
                f"`setup` wrote {name_files(left)}, which would be committed with the work. Ignore or commit them in "
                "your checkout, or change `setup`."
            )
    return worktree


def _list_uncommitted(ctx: Context, worktree: Worktree) -> set[str]:
    """Return the paths that a commit would take. Nothing is committed in the worktree of a check or a review."""
    changes = list_changes(open_git(ctx, worktree.path), worktree.copied) if worktree.kind == "work" else []
    return {each.path for each in changes}


def _record_origin(ctx: Context, worktree: Worktree) -> Worktree:
    """Mark the worktree as Rostra's, and note whether it began on its target."""
    git = open_git(ctx, worktree.path)
    _mark_as_ours(git, worktree)
    if worktree.kind != "work" or git.is_ancestor(worktree.base, f"refs/heads/{worktree.target}"):
        return worktree
    return WORKTREES.update(ctx.store, worktree, base_on_target=False)


def _mark_as_ours(git: Git, worktree: Worktree) -> None:
    Path(git.path(checkout.MADE_BY_ROSTRA)).write_bytes(os.fsencode(worktree.project))


def _files_to_copy(ctx: Context, main: str, worktree: Worktree, patterns: Iterable[str]) -> list[str]:
    """Return the matching files that git tracks on neither side, since a copy must not undo an agent's deletion."""
    for pattern in filter(copied_files.is_outside, patterns):
        ctx.warnings["copy_outside_project"] = f"[workspace] copy skips `{pattern}`: it is outside the project."
    names = copied_files.list_sources(ctx, worktree.project)
    return sorted(name for name in names if name == escape_undecodable(name) and _is_safe_to_copy(main, worktree, name))


def _is_safe_to_copy(main: str, worktree: Worktree, name: str) -> bool:
    """Return whether the destination is free, and no folder on the way to either file is a link."""
    folders = (os.path.dirname(os.path.join(top, name)) for top in (worktree.path, main))
    direct = all(os.path.realpath(folder) == folder for folder in folders)
    return direct and not os.path.lexists(os.path.join(worktree.path, name))


def _copy(main: str, worktree: Worktree, name: str) -> None:
    source, copy = os.path.join(main, name), os.path.join(worktree.path, name)
    try:
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if os.path.islink(source) and not os.path.realpath(source).startswith(main + os.sep):
            os.symlink(os.path.realpath(source), copy)
        else:
            shutil.copy2(source, copy, follow_symlinks=False)
    except OSError as error:
        message = f"{source} could not be copied ({error.strerror}). Mend it, or [workspace] copy."
        raise Refused("copy_failed", message, next_action="fix_configuration") from None
