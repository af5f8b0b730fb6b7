"""Makes what runs in a worktree use that worktree's programs and code, where the environment names another's.

direnv, an active virtualenv and an editable install all point into the checkout in which they were set up.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.git import Git
from rostra.engine.system.programs import ask_program

SITE = os.path.join(os.path.dirname(__file__), "python_site")
OWN_VARIABLE = "ROSTRA_SITE_OWN"
"""Names the worktree in which a process was started."""
_NOT_CODE = re.compile(r"(.*_)?(HOME|CONFIG|CONFIG_DIR|AGENT_DIR|PWD|OLDPWD|TMPDIR|SHELL)?|(ROSTRA|DIRENV|GIT|XDG)_.*")
"""The variables that say where a program keeps its own settings and state."""


class OtherCheckouts:
    """A repository's checkouts but for `own`. An install may have been made from any."""

    def __init__(self, ctx: Context, project: str, own: str = "") -> None:
        main, self.own = checkout.find_main(project), own
        # The longest come first, since a worktree may lie inside the main checkout.
        self.tops = sorted({main, *checkout.list_worktrees(project)} - {own}, key=len, reverse=True)
        trees = (Git(top, ctx.env).attempt("ls-tree", "--name-only", "-z", "HEAD").out for top in (main, own) if top)
        self.tracked = sorted({name for tree in trees for name in tree.split("\0")[:-1]})

    def find_inside(self, path: str, *, only_tracked: bool = True) -> str | None:
        """Return a path from the top of its checkout. It must be that top, or lie in a folder that git tracks."""
        if not os.path.isabs(path):
            return None
        real = os.path.realpath(path) + os.sep
        top = next((top for top in self.tops if real.startswith(top + os.sep)), None)
        if not top or (len(top) < len(self.own) and real.startswith(self.own + os.sep)):
            return None
        inside = os.path.relpath(real, top)
        return inside if not only_tracked or inside.split(os.sep)[0] in (os.curdir, *self.tracked) else None

    def move(self, path: str) -> str:
        """Return the counterpart of a path in `own` if that exists, or else the path."""
        inside = self.find_inside(path)
        moved = inside and os.path.normpath(os.path.join(self.own, inside))
        return moved if moved and os.path.exists(moved) else path

    def list_program_folders(self, entry: str) -> Iterator[str]:
        """Yield what stands for an entry of PATH. An untracked one such as `.venv/bin` may be made only later."""
        if not self.find_inside(entry) and (inside := self.find_inside(entry, only_tracked=False)):
            yield os.path.join(self.own, inside)
        yield self.move(entry)


def locate_virtualenv(ctx: Context, others: OtherCheckouts) -> str | None:
    """Return where a worktree has, or would have, its counterpart of the active virtualenv."""
    active = ctx.env.get("VIRTUAL_ENV", "")
    if not active or (os.path.realpath(active) + os.sep).startswith(others.own + os.sep):
        return None
    return os.path.join(others.own, others.find_inside(active, only_tracked=False) or ".venv")


@contextmanager
def lend_virtualenv(ctx: Context, project: str, top: str) -> Iterator[None]:
    """Give `setup` a virtualenv in the worktree, or its installs would change the user's active one.

    It stays only if something was installed there.
    """
    own = locate_virtualenv(ctx, OtherCheckouts(ctx, project, top)) if ctx.env.get("VIRTUAL_ENV") else None
    if own is None or os.path.lexists(own):
        yield
        return
    programs = os.path.join(ctx.env["VIRTUAL_ENV"], "bin")
    bare = [] if os.path.exists(f"{programs}/pip") else ["--without-pip"]
    ask_program([f"{programs}/python", "-m", "venv", *bare, own], ctx.env, top, 120)
    with suppress(FileNotFoundError):
        Path(own, ".gitignore").write_text("*\n")
    before = _list_installed(own)
    yield
    if _list_installed(own) == before:
        shutil.rmtree(own, ignore_errors=True)


def _list_installed(virtualenv: str) -> set[Path]:
    found = (each for pattern in ("bin/*", "lib/*/site-packages/*") for each in Path(virtualenv).glob(pattern))
    return {each for each in found if each.name != "__pycache__"}


def build_variables(ctx: Context, folder: str) -> dict[str, str]:
    """Return what to change in the environment of a process in a folder. That is nothing outside a worktree."""
    where = checkout.locate(folder)
    if where.top is None or where.top == checkout.find_main(where.project):
        return {}
    others = OtherCheckouts(ctx, where.project, where.top)
    # A repository of dotfiles holds the user's settings, which no worktree replaces.
    paths = {} if where.project == os.path.realpath(os.path.expanduser("~")) else ctx.env
    lists = {name: value.split(os.pathsep) for name, value in paths.items() if not _NOT_CODE.fullmatch(name)}
    moved = {name: [others.move(each) for each in entries] for name, entries in lists.items()}
    if "PATH" in lists:
        moved["PATH"] = [each for entry in lists["PATH"] for each in others.list_program_folders(entry)]
    if (own := locate_virtualenv(ctx, others)) and os.path.isdir(own):
        moved |= {"VIRTUAL_ENV": [own], "PATH": [*dict.fromkeys([f"{own}/bin", *moved.get("PATH", ())])]}
    moved.setdefault("PYTHONPATH", ctx.env.get("PYTHONPATH", "").split(os.pathsep))
    moved["PYTHONPATH"] = [SITE, *(each for each in moved.get("PYTHONPATH", ()) if each and each != SITE)]
    return {name: os.pathsep.join(entries) for name, entries in moved.items() if entries != lists.get(name)} | {
        "ROSTRA_SITE": SITE,
        "ROSTRA_SITE_OTHERS": "\n".join(others.tops),
        OWN_VARIABLE: where.top,
        "ROSTRA_SITE_TRACKED": "/".join(others.tracked),
    }
