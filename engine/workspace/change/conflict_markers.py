"""Finds the files of a worktree in which a conflict has not been resolved."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from rostra.engine.system.git import Git
from rostra.engine.workspace.change import snapshots

MARKER = re.compile(rb"^(?:<{7,}|>{7,}|\|{7,})(?: [^\r\n]*)?(?=\r?$)", re.MULTILINE)
"""Any marker, for a file that is known to have had a conflict."""
CERTAIN_MARKER = r"(?:<{7}|>{7}) \S[^\r\n]*"
"""A marker as git writes it by default, with its label. Other files may have longer rows of those signs as headings."""


def list_marked_files(git: Git, conflicted: Iterable[str] = ()) -> list[str]:
    """Return the files that still have markers, among `conflicted` and those in which an open merge conflicts."""
    paths, sides = set(conflicted), ["HEAD"]
    if merging := git.resolve("MERGE_HEAD"):
        sides.append(merging)
        # `git add` makes git forget a conflict, resolved or not.
        with snapshots.scratch_git(git) as (aside, _):
            paths.update(aside.merge_trees(*sides)[1])
    return sorted(path for path in paths if _has_markers(git, path, sides))


def _has_markers(git: Git, path: str, sides: list[str]) -> bool:
    """Return whether the file has new conflict markers. Those that either side already had do not count."""
    file = Path(git.folder, path)
    if file.is_symlink() or not file.is_file() or not (found := MARKER.findall(file.read_bytes())):
        return False
    before = [MARKER.findall(os.fsencode(git.read_file(side, path))) for side in sides]
    return any(found.count(line) > max(lines.count(line) for lines in before) for line in set(found))
