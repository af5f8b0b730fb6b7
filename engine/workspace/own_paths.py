"""Makes what runs in a worktree use that worktree's programs and code, where the environment names another's.

direnv, an active virtualenv and an editable install all point into the checkout in which they were set up.
"""

import os
from collections.abc import Iterator

from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.system.git import Git

SITE = os.path.join(os.path.dirname(__file__), "python_site")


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
        real = os.path.realpath(path) + os.sep
        top = next((top for top in self.tops if real.startswith(top + os.sep)), None)
        if not (top and os.path.isabs(path)) or (len(top) < len(self.own) and real.startswith(self.own + os.sep)):
            return None
        inside = os.path.relpath(real, top)
        return inside if not only_tracked or inside.split(os.sep)[0] in (os.curdir, *self.tracked) else None

    def move(self, path: str, *, only_tracked: bool = True) -> str:
        """Return the counterpart of a path in `own` if that exists, or else the path."""
        inside = self.find_inside(path, only_tracked=only_tracked)
        moved = inside and os.path.normpath(os.path.join(self.own, inside))
        return moved if moved and os.path.exists(moved) else path

    def list_program_folders(self, entry: str) -> Iterator[str]:
        """Yield what stands for an entry of PATH. An untracked one such as `.venv/bin` may be made only later."""
        if not self.find_inside(entry) and (inside := self.find_inside(entry, only_tracked=False)):
            yield os.path.join(self.own, inside)
        yield self.move(entry)


def build_variables(ctx: Context, folder: str) -> dict[str, str]:
    """Return what to change in the environment of a process in a folder. That is nothing outside a worktree."""
    where = checkout.locate(folder)
    if where.top is None or where.top == checkout.find_main(where.project):
        return {}
    others = OtherCheckouts(ctx, where.project, where.top)
    lists = {name: value.split(os.pathsep) for name, value in ctx.env.items() if name.endswith(("PATH", "LIB"))}
    moved = {name: [others.move(each) for each in entries] for name, entries in lists.items()}
    if "PATH" in lists:
        moved["PATH"] = [each for entry in lists["PATH"] for each in others.list_program_folders(entry)]
    if active := ctx.env.get("VIRTUAL_ENV"):
        moved["VIRTUAL_ENV"] = [others.move(active, only_tracked=False)]
    moved["PYTHONPATH"] = [SITE, *(each for each in moved.get("PYTHONPATH", ()) if each and each != SITE)]
    return {name: os.pathsep.join(entries) for name, entries in moved.items()} | {
        "ROSTRA_SITE": SITE,
        "ROSTRA_SITE_OTHERS": "\n".join(others.tops),
        "ROSTRA_SITE_OWN": where.top,
        "ROSTRA_SITE_TRACKED": "/".join(others.tracked),
    }
