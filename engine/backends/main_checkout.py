"""Where a member in a worktree would be in the main checkout, whose untracked settings a worktree lacks."""

import os
import re
import shlex
from typing import NamedTuple

from rostra.engine.system import checkout


class Counterpart(NamedTuple):
    top: str
    """The top of the member's worktree."""
    main_top: str
    main_folder: str
    """The folder of the main checkout that matches the member's."""


def find_counterpart(cwd: str) -> Counterpart | None:
    """Return the main checkout's side of a folder in a linked worktree, or None for any other folder."""
    where = checkout.locate(cwd)
    if where.top in (None, where.project):
        return None
    assert where.top
    folder = os.path.normpath(os.path.join(where.project, os.path.relpath(os.path.realpath(cwd), where.top)))
    return Counterpart(where.top, where.project, folder if os.path.isdir(folder) else where.project)


def list_folders_down_to(cwd: str) -> list[str]:
    """Return the folders from the top of the checkout down to `cwd`. Outside git, that is `cwd` alone."""
    folders = [os.path.realpath(cwd)]
    top = checkout.locate(cwd).top or folders[0]
    while folders[0] != top:
        folders.insert(0, os.path.dirname(folders[0]))
    return folders


def move_hook(command: str, cwd: str, main: Counterpart | None) -> str | None:
    """Return a hook's command so that it runs in the main checkout, if a script of it is only there.

    An agent takes a missing script for a hook that has no objection.
    """
    scripts = re.findall(r"\.(?:claude|codex)/[\w./-]+", command)
    if main and any(
        os.path.exists(os.path.join(main.main_folder, script)) and not os.path.exists(os.path.join(cwd, script))
        for script in scripts
    ):
        return f"cd {shlex.quote(main.main_folder)} || exit 2; export CLAUDE_PROJECT_DIR=$PWD\n{command}"
    return None
