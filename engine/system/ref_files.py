"""Tell without starting git whether a repository's branches have changed."""

import os
from contextlib import suppress

from rostra.engine.system import checkout


def stamp_branches(project: str) -> list[int]:
    """Return a value that changes whenever a branch does.

    Git moves a branch by renaming a file, which sets the time of that file's folder.
    """
    git = checkout.find_git_folder(project) or project
    folders = [git, f"{git}/reftable", *(folder for folder, _, _ in os.walk(f"{git}/refs/heads"))]
    stamps = []
    for folder in folders:
        with suppress(OSError):
            stamps.append(os.stat(folder).st_mtime_ns)
    return stamps
