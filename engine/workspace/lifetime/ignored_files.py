"""A worktree's ignored files, which are all that its removal deletes for good."""

import math
import os
from collections.abc import Collection
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system import checkout
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime.removed import delete_path
from rostra.engine.workspace.worktrees import Worktree


def list_ignored(ctx: Context, worktree: Worktree) -> list[str]:
    """Return the ignored files and folders, the largest first. If git cannot tell, none.

    Copied files are left out, and so is a folder with a repository in it, which may hold the only copy of commits.
    """
    if worktree.kind == "check":
        return []
    options = ("--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all")
    try:
        entries = worktrees.open_git(ctx, worktree.path).names("status", *options, "--ignored=matching")
    except RostraError:
        return []
    names = {entry[3:] for entry in entries if entry.startswith("!!")} - set(worktree.copied)
    sizes = {name: _measure(os.path.join(worktree.path, name.rstrip("/"))) for name in names}
    return sorted((name for name in names if sizes[name] < math.inf), key=lambda name: (-sizes[name], name))


def _measure(path: str) -> float:
    """Return the bytes under a path, or infinity if there is a repository."""
    size = 0.0
    with suppress(OSError):
        size = os.lstat(path).st_size
        if os.path.isdir(path) and not os.path.islink(path):
            if checkout.find_git_folder(path):
                return math.inf
            size = sum(_measure(entry.path) for entry in os.scandir(path))
    return size


def describe_ignored(names: list[str]) -> str:
    return f"ignored files go for good, the largest first: {name_files(names)}" if names else ""


def delete_ignored(folder: str, names: Collection[str], copied: Collection[str]) -> None:
    """Delete these paths of a folder, sparing the copied files among them."""
    spared = set(copied)
    holders = {name[:at] for name in spared for at, letter in enumerate(name) if letter == "/"}
    due = [name.rstrip("/") for name in names]
    while due:
        path = os.path.join(folder, name := due.pop())
        # A folder on the way may have become a link since the names were read.
        if name in spared or os.path.realpath(os.path.dirname(path)) != os.path.dirname(path):
            continue
        if name in holders and os.path.isdir(path):
            due += [f"{name}/{child}" for child in os.listdir(path)]
        else:
            delete_path(path)
