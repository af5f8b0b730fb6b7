"""Makes `validate` use the result, where the operator's environment points into another checkout."""

import glob
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.system import checkout
from rostra.engine.system.git import Git
from rostra.engine.workspace.worktrees import Worktree

_SITE = os.path.join(os.path.dirname(__file__), "check_site")
_SETS_PYTHONPATH = re.compile(r"(?<![^\s;&|(])PYTHONPATH=")
_IGNORES_PYTHONPATH = re.compile(
    r"\bpython[\d.]*(?: +-[a-zA-Z]+)*? +-[bBdOPqsSuv]*[IE]|\benv +-i\b|\bunset +PYTHONPATH"
)


class WrongImport(NamedTuple):
    """Why `validate` would test another checkout's code in place of the result."""

    cause: str
    remedy: str


class OtherCheckouts:
    """A repository's checkouts but for the one in which a check runs. An install may have been made from any."""

    def __init__(self, ctx: Context, project: str, result: str = "") -> None:
        main = checkout.find_main(project)
        # The longest come first, since a worktree may lie inside the main checkout.
        self.tops = sorted({main, *checkout.list_worktrees(project)} - {result}, key=len, reverse=True)
        trees = (Git(top, ctx.env).attempt("ls-tree", "--name-only", "-z", "HEAD").out for top in (main, result) if top)
        self.tracked = sorted({name for tree in trees for name in tree.split("\0")[:-1]})

    def find_inside(self, path: str) -> str | None:
        """Return a path from the top of its checkout, if it is that top or lies in a folder that git tracks."""
        real = os.path.realpath(path)
        top = next((top for top in self.tops if (real + os.sep).startswith(top + os.sep)), None)
        inside = os.path.relpath(real, top) if top and os.path.isabs(path) else os.pardir
        return inside if inside.split(os.sep)[0] in (os.curdir, *self.tracked) else None


def prepare_command(ctx: Context, scratch: Worktree, command: str) -> tuple[str, dict[str, str]]:
    """Return the command of a check that runs in `scratch`, and what to add to its environment.

    Only tracked folders are swapped for the result's, so `.venv` and `node_modules` stay where they are. Refuses if
    the check would use another checkout's code all the same.
    """
    others = OtherCheckouts(ctx, scratch.project, scratch.path)
    if found := find_wrong_import(ctx, scratch.project, command) or _find_linked_package(others, scratch):
        raise Refused("validate_misses_result", found.cause, remedy=found.remedy, next_action="fix_configuration")

    def translate(entry: str) -> str:
        inside = others.find_inside(entry)
        moved = inside and os.path.normpath(os.path.join(scratch.path, inside))
        return moved if moved and os.path.exists(moved) else entry

    lists = {name: value for name, value in ctx.env.items() if name.endswith(("PATH", "LIB"))}
    variables = {name: os.pathsep.join(map(translate, value.split(os.pathsep))) for name, value in lists.items()}
    # A command that sets PYTHONPATH would otherwise drop our folder from it.
    return _SETS_PYTHONPATH.sub("PYTHONPATH=$ROSTRA_CHECK_SITE:", command), variables | {
        "PYTHONPATH": os.pathsep.join(filter(None, (_SITE, variables.get("PYTHONPATH")))),
        "ROSTRA_CHECK_SITE": _SITE,
        "ROSTRA_CHECK_OTHERS": "\n".join(others.tops),
        "ROSTRA_CHECK_RESULT": scratch.path,
        "ROSTRA_CHECK_TRACKED": "/".join(others.tracked),
    }


def find_wrong_import(ctx: Context, project: str, command: str) -> WrongImport | None:
    """Find an editable install of this repository that the command keeps Rostra from redirecting."""
    if not (option := _IGNORES_PYTHONPATH.search(command)):
        return None
    others = OtherCheckouts(ctx, project)
    for source in _list_editable_installs(ctx):
        if others.find_inside(source):
            cause = f"`validate` would import {source}, an editable install, and not the result: it uses `{option[0]}`."
            return WrongImport(cause, "Leave that option out, or run Rostra with that environment deactivated.")
    return None


def _list_editable_installs(ctx: Context) -> Iterator[str]:
    """Yield the source folders of the editable installs in the environment of the `python` on PATH."""
    if python := shutil.which("python", path=ctx.env.get("PATH")):
        for record in Path(python).parents[1].glob("lib/*/site-packages/*.dist-info/direct_url.json"):
            with suppress(OSError, ValueError, KeyError):
                if (facts := json.loads(record.read_bytes()))["dir_info"]["editable"]:
                    yield unquote(urlsplit(facts["url"]).path)


def _find_linked_package(others: OtherCheckouts, scratch: Worktree) -> WrongImport | None:
    """Find one of the repository's own Node packages that a shared `node_modules` takes from another checkout."""
    modules = os.path.join(scratch.path, "node_modules")
    for name in glob.glob("[!@]*", root_dir=modules) + glob.glob("@*/*", root_dir=modules):
        if others.find_inside(path := os.path.join(modules, name)):
            cause = f"`validate` would load {name} from {os.path.realpath(path)}, and not from the result."
            return WrongImport(cause, "Have [workspace] setup install node_modules, and not link to it.")
    return None
