"""Keeps a repository for each project that another machine sends. Its own folder holds only the files of `copy`."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.fleet import record_files
from rostra.engine.hosts import messages
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.git import Git
from rostra.engine.workspace import worktrees

MOVED = "own-"
_SENT = "refs/rostra/sent/"


def locate(ctx: Context, folder: str) -> str:
    return os.path.realpath(ctx.path("guests", folder))


def list_commits(ctx: Context, folder: str) -> list[str]:
    """Return the commits whose history a project has here."""
    if not os.path.isdir(os.path.join(root := locate(ctx, folder), ".git")):
        return []
    return worktrees.open_git(ctx, root).run("for-each-ref", "--format=%(objectname)").split()


def list_sent_branches(git: Git) -> dict[str, str]:
    """Return the tips of the home's branches, as they were last set here."""
    return dict(
        line.split()
        for line in git.run("for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", _SENT).splitlines()
    )


def set_branches(git: Git, branches: dict[str, str]) -> None:
    """Move the home's branches here, unless they are checked out. An agent's commits on one get a branch apart."""
    sent, present = list_sent_branches(git), git.branches()
    for name, tip in branches.items():
        if name in sent and present.get(name, sent[name]) != sent[name]:
            git.attempt("branch", "--force", "--no-track", "--", MOVED + name, present[name])
        if not git.attempt("branch", "--force", "--no-track", "--", name, tip).code:
            git.run("update-ref", _SENT + name, tip)


def receive(ctx: Context, project: messages.Project, pack: IO[bytes], commit: str) -> str:
    """Bring a project up to date, and return its folder. `commit` need not be sent again next time."""
    make_private_folder(root := locate(ctx, project.folder))
    git = worktrees.open_git(ctx, root)
    with tempfile.TemporaryFile() as file:
        shutil.copyfileobj(pack, file)
        file.seek(0)
        with ctx.locks.hold(worktrees.project_lock("receive", root), 600, "a project"):
            if not os.path.isdir(os.path.join(root, ".git")):
                options = f"--object-format={project.object_format}", "--initial-branch=rostra-guests", "--template="
                git.run("init", "--quiet", *options)
            for name, value in project.identity.items():
                git.run("config", name, value)
            if project.shallow:
                Path(git.path("shallow")).write_text(project.shallow)
            Path(git.path("info")).mkdir(exist_ok=True)
            Path(git.path("info/exclude")).write_bytes(project.excludes)
            git.add_pack(file, is_trusted=True)
            git.run("update-ref", "refs/rostra/received", commit)
            set_branches(git, project.branches)
            for name in set(git.names("ls-files", "-z", "--others")).difference(each.name for each in project.copies):
                os.unlink(os.path.join(root, name))
            record_files.write_parts(root, project.copies)
    layers.set_trust(ctx.store, root, project.workspace)
    _choose_sandbox(ctx, project)
    return root


def _choose_sandbox(ctx: Context, project: messages.Project) -> None:
    """Take the stricter of both machines' settings. A pod is sandbox enough, unless the network is to be closed."""
    ours, theirs = ctx.config.sandbox, project.sandbox
    network = ours.network and theirs.network
    if project.is_pod:
        enabled: bool | None = bool(ours.enabled) or not (network or theirs.enabled is False)
    else:
        enabled = max(ours.enabled, theirs.enabled, key=(False, None, True).index)
    writable = theirs.writable if ours.writable is None else ours.writable
    ctx.config = replace(ctx.config, sandbox=replace(ours, enabled=enabled, network=network, writable=writable))
    ctx.unattended = project.unattended
