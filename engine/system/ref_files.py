"""Tell without starting git whether a repository's branches have changed."""

import os
from contextlib import suppress

from rostra.engine.system import checkout


def stamp_branches(project: str, *more: str) -> list[int]:
    """Return a value that changes whenever a branch does, or a ref of one of `more` kinds, such as `remotes`.

    Git moves a branch by renaming a file, which sets the time of that file's folder.
    """
    git = checkout.find_git_folder(project) or project
    below = (folder for kind in ("heads", *more) for folder, _, _ in os.walk(f"{git}/refs/{kind}"))
    folders = [git, f"{git}/reftable", *below]
    stamps = []
    for folder in folders:
        with suppress(OSError):
            stamps.append(os.stat(folder).st_mtime_ns)
    return stamps
