"""A folder's repository and branch, read from git's own files: starting git for each member is too slow."""

import os
from typing import NamedTuple


class Checkout(NamedTuple):
    project: str
    """The main checkout, even when asked from one of its worktrees; outside git, the folder itself."""
    top: str | None = None
    """The top of this checkout; None outside git."""
    branch: str | None = None


def _first_line(*path: str) -> str:
    try:
        with open(os.path.join(*path), "rb") as file:
            return os.fsdecode(file.readline(4096)).rstrip("\r\n")
    except OSError:
        return ""


def locate(folder: str) -> Checkout:
    """Return the repository, checkout and branch that a folder is in."""
    top = folder = os.path.realpath(folder)
    while True:
        git = os.path.join(top, ".git")
        if os.path.isfile(git):
            git = os.path.join(top, _first_line(git).removeprefix("gitdir: "))
        if head := _first_line(git, "HEAD"):
            break
        if top == os.path.dirname(top):
            return Checkout(folder)
        top = os.path.dirname(top)
    project = top
    if common := _first_line(git, "commondir"):
        project = os.path.realpath(os.path.join(git, common)).removesuffix(os.sep + ".git")
    branch = head.removeprefix("ref: refs/heads/")
    # A repository in the reftable format keeps `.invalid` here.
    return Checkout(project, top, None if branch in (head, ".invalid") else branch)
