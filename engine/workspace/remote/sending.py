"""Gives another machine a project: the commits that it lacks, and the trusted settings. No login and no variable."""

import codecs
import glob
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.hosts import clusters, leases, messages, places, remote
from rostra.engine.hosts.leases import Lease
from rostra.engine.system import checkout
from rostra.engine.system.git import GITLINK, Git
from rostra.engine.system.text import keep_words
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files

T = TypeVar("T")
_SETTINGS = ("setup", "setup_inputs", "teardown", "timeout_seconds")


def require_sendable(ctx: Context, project: str, commit: str) -> None:
    """Refuse a project whose files cannot be made from its commits alone."""
    git = worktrees.open_git(ctx, project)
    has_modules = git.read_file(commit, ".gitmodules") and any(
        m == GITLINK for m, _ in git.list_entries(commit).values()
    )
    attributes = ("grep", "-lE", r"^[^#]*[[:space:]]filter=", commit, "--", ":(glob)**/.gitattributes")
    if has_modules or git.using(GIT_LITERAL_PATHSPECS="0").run(*attributes, ok=(0, 1)):
        what = "submodules" if has_modules else "a git filter, such as LFS or git-crypt"
        cause = f"{project} uses {what}, so another machine cannot check it out from its commits."
        raise Refused("remote_unsupported", cause, remedy="Leave out --on.", next_action="fix_arguments")


def name_folder(ctx: Context, project: str) -> str:
    """Return the name of the project's folder on other machines."""
    name = keep_words(os.path.basename(project), "-")[:40] or "project"
    return f"{clusters.name_owner(ctx)}{worktrees.hash_project(project)}/{name}"


def survey(
    ctx: Context, lease: Lease, project: str, backends: Sequence[str] = (), *, thorough: bool = False
) -> messages.Surveyed:
    asked = messages.Survey(name_folder(ctx, project), list(backends), is_pod=bool(lease.pod), is_thorough=thorough)
    return leases.ask(ctx, lease, asked, messages.Surveyed)


def _read_copies(ctx: Context, project: str) -> Iterator[messages.File]:
    for name in copied_files.list_sources(ctx, project):
        if (path := Path(checkout.find_main(project), name)).is_file():
            yield messages.File(name, path.read_bytes(), is_executable=os.access(path, os.X_OK))


def _read_excludes(ctx: Context, git: Git) -> bytes:
    usual = os.path.join(ctx.env.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")
    paths = map(Path, (git.read_user_setting("core.excludesFile", "path") or usual, git.path("info/exclude")))
    return b"\n".join(path.read_bytes().removeprefix(codecs.BOM_UTF8) for path in paths if path.is_file())


def _describe_project(ctx: Context, lease: Lease, project: str, branches: dict[str, str]) -> messages.Project:
    git, (settings, trusted) = worktrees.open_git(ctx, project), layers.workspace_settings(ctx.store, project)
    copies = list(_read_copies(ctx, project)) if trusted and places.sends_copies(ctx, lease.place) else []
    table = {name: value for name in _SETTINGS if trusted and (value := getattr(settings, name)) is not None}
    identity = {name: git.attempt("config", name).out.strip() for name in ("user.name", "user.email")}
    shallow = Path(git.path("shallow"))
    return messages.Project(
        folder=name_folder(ctx, project),
        object_format=git.line("rev-parse", "--show-object-format"),
        shallow=shallow.read_text() if shallow.exists() else "",
        branches=branches,
        identity={name: value for name, value in identity.items() if value},
        excludes=_read_excludes(ctx, git),
        workspace=msgspec.to_builtins(table | {"copy": [glob.escape(each.name) for each in copies], "spare": False}),
        copies=copies,
        sandbox=ctx.config.sandbox,
        is_pod=bool(lease.pod),
        unattended=ctx.unattended or ctx.caller is not None,
    )


def send_project(
    ctx: Context,
    lease: Lease,
    project: str,
    commits: Sequence[str],
    branches: dict[str, str],
    build: Callable[[messages.Project], messages.Request],
    kind: type[T],
) -> T:
    """Send the request that `build` makes, with these commits and branches, and return its answer."""
    git = worktrees.open_git(ctx, project)
    known = git.find_object_kinds([] if lease.pod else survey(ctx, lease, project).commits)
    ctx.progress(f"Sending the code to {lease.place}")
    with tempfile.TemporaryFile() as pack:
        git.write_pack(pack, [*commits, *branches.values(), *(f"^{each}" for each in known)])
        request = build(_describe_project(ctx, lease, project, branches))
        return remote.ask(ctx, leases.get_host(ctx, lease), request, kind, pack)
