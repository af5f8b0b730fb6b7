"""Finds a folder's repository by git's layout on disk, since starting git for each member is too slow."""

import os
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rostra.engine.errors import RostraError

MADE_BY_ROSTRA = "made-by-rostra"
"""A file in git's folder for a worktree. It holds the path of the worktree's project."""
_BRANCH = "ref: refs/heads/"
_NOT_IN_FILES = f"{_BRANCH}.invalid"


class Checkout(NamedTuple):
    project: str
    """The main checkout, even when asked from one of its worktrees; outside git, the folder itself."""
    top: str | None = None
    """The top of this checkout; None outside git."""

    @property
    def branch(self) -> str | None:
        return read_branch(self.top) if self.top else None


def _first_line(*path: str) -> str:
    try:
        with open(os.path.join(*path), "rb") as file:
            return os.fsdecode(file.readline(4096)).rstrip("\r\n")
    except OSError:
        return ""


def find_git_folder(top: str) -> str | None:
    """Return git's folder for the checkout whose top is `top`, or None if that is no checkout."""
    git = os.path.join(top, ".git")
    if os.path.isfile(git):
        git = os.path.realpath(os.path.join(top, _first_line(git).removeprefix("gitdir: ")))
    return git if _first_line(git, "HEAD") else None


def is_repository(project: str) -> bool:
    """Return whether a project is a git repository, with a checkout or bare."""
    return _is_git_folder(project) or locate(project).top is not None


def _is_git_folder(folder: str) -> bool:
    return bool(_first_line(folder, "HEAD")) and os.path.isdir(os.path.join(folder, "objects"))


def _list_admin_folders(common: str) -> dict[str, str]:
    """Return git's folder for each linked worktree, by the worktree's top."""
    parent = os.path.join(common, "worktrees")
    admins = [entry.path for entry in os.scandir(parent)] if os.path.isdir(parent) else []
    return {os.path.dirname(os.path.realpath(os.path.join(each, _first_line(each, "gitdir")))): each for each in admins}


def list_worktrees(project: str) -> list[str]:
    """Return the tops of the linked worktrees that a repository names, whether or not they exist."""
    return list(_list_admin_folders(find_git_folder(project) or project))


def list_made_by_rostra(project: str) -> dict[str, str | None]:
    """Return the branch of each worktree that any Rostra made in a repository, by its top, which may be gone."""
    admins = _list_admin_folders(find_git_folder(project) or project)
    return {top: _read_head(admin) for top, admin in admins.items() if os.path.exists(f"{admin}/{MADE_BY_ROSTRA}")}


def list_user_checkouts(project: str) -> list[str]:
    """Return the folders that can hold a project's config and untracked files, the likeliest first.

    That is the project itself, unless it is a bare repository. Then they are the worktrees that the user made: the one
    on the default branch, then the others by age.
    """
    git = find_git_folder(project)
    # Only a checkout has an index.
    if not (common := git or (_is_git_folder(project) and project)) or (git and os.path.exists(f"{git}/index")):
        return [project]
    default, found = _read_head(common), []
    for top, admin in _list_admin_folders(common).items():
        with suppress(OSError):
            if find_git_folder(top) and not os.path.exists(os.path.join(admin, MADE_BY_ROSTRA)):
                found.append((_read_head(admin) != default, os.path.getmtime(f"{admin}/commondir"), top))
    return [top for *_, top in sorted(found)] or [project]


def find_main(project: str) -> str:
    """Return a project's main checkout. For a bare repository, that is the user's first with a `rostra.toml`."""
    first, *others = found = list_user_checkouts(project)
    configured = (top for top in found if others and os.path.lexists(os.path.join(top, "rostra.toml")))
    return next(configured, first)


def locate(folder: str) -> Checkout:
    """Return the repository, checkout and branch that a folder is in."""
    top = folder = os.path.realpath(folder)
    while True:
        if git := find_git_folder(top):
            break
        if top == os.path.dirname(top):
            return Checkout(folder)
        top = os.path.dirname(top)
    project = top
    if common := _first_line(git, "commondir"):
        common = os.path.realpath(os.path.join(git, common))
        project = common.removesuffix(os.sep + ".git")
        # A git folder that lies outside its checkout, as a submodule's does, need not say where that is.
        if project == common and (named := _first_line(git, MADE_BY_ROSTRA)) and find_git_folder(named) == common:
            project = named
    return Checkout(project, top)


def read_branch(folder: str) -> str | None:
    """Return the branch that is checked out in a folder. At a checkout's top this resolves no link, to be quick."""
    git = os.path.join(folder, _first_line(folder, ".git").removeprefix("gitdir: ") or ".git")
    return _read_head(git) if os.path.isfile(os.path.join(git, "HEAD")) else locate(folder).branch


def _read_head(git: str) -> str | None:
    """Return the branch of a git folder. Git is asked, unless the folder keeps its refs as files."""
    if (head := _first_line(git, "HEAD")) != _NOT_IN_FILES:
        return head.removeprefix(_BRANCH) if head.startswith(_BRANCH) else None
    try:
        return _ask_for_branch(git, *sorted(os.listdir(os.path.join(git, "reftable"))))
    except (OSError, RostraError):
        if os.path.isdir(git):
            raise
        # Its worktree was removed just now.
        return None


@lru_cache(1024)
def _ask_for_branch(git: str, *_version: object) -> str | None:
    """`_version` is the names of git's tables of refs, of which each change writes a new one."""
    from rostra.engine.system.git import Git

    return Git(git, os.environ, GIT_DIR=git).branch()
