"""Copies into a worktree what git does not bring: the files of `[workspace] copy`, and ignored hooks."""

import os
import shutil
from pathlib import Path

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import checkout
from rostra.engine.system.file_trees import copy_paths
from rostra.engine.system.git import escape_undecodable
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files, hooks
from rostra.engine.workspace.worktrees import Worktree, open_git


def copy_files(ctx: Context, worktree: Worktree) -> Worktree:
    """Copy the matching files that the worktree lacks. None that git tracks is, or it would undo a deletion."""
    main = checkout.find_main(worktree.project)
    for pattern in filter(copied_files.is_outside, layers.workspace_settings(ctx.store, worktree.project)[0].copy):
        ctx.warnings["copy_outside_project"] = f"[workspace] copy skips `{pattern}`: it is outside the project."
    tops, files, links = list[str](), set[str](), list[str]()
    for name, match in copied_files.find_matches(ctx, worktree.project).items():
        if match.is_whole and _is_storable("".join(match.files)) and _is_free(main, worktree, name):
            tops.append(name)
            files.update(match.files)
        else:
            tops += (free := [each for each in match.files if _is_storable(each) and _is_free(main, worktree, each)])
            files.update(free)
        links += files.intersection(match.links)
    if not files:
        return worktree
    worktree = worktrees.set_copied(ctx, worktree, files | worktree.copied)
    try:
        copy_paths(main, worktree.path, tops)
        for name in links:
            if not (real := os.path.realpath(os.path.join(main, name))).startswith(main + os.sep):
                os.unlink(copy := os.path.join(worktree.path, name))
                os.symlink(real, copy)
    except OSError as error:
        message = f"A file could not be copied ({error}). Mend it, or [workspace] copy."
        raise Refused("copy_failed", message, next_action="fix_configuration") from None
    return worktree


def _is_storable(name: str) -> bool:
    return name == escape_undecodable(name)


def _is_free(main: str, worktree: Worktree, name: str) -> bool:
    """Return whether the destination is free, and no folder on the way to either file is a link."""
    folders = (os.path.dirname(os.path.join(top, name)) for top in (worktree.path, main))
    return not os.path.lexists(os.path.join(worktree.path, name)) and all(os.path.realpath(f) == f for f in folders)


def copy_hooks(ctx: Context, worktree: Worktree) -> None:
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
