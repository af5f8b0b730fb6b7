"""Finds the ways in which `validate` would use another checkout's code in spite of `own_paths`."""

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
from rostra.engine.workspace.own_paths import OtherCheckouts
from rostra.engine.workspace.worktrees import Worktree

_SETS_PYTHONPATH = re.compile(r"(?<![^\s;&|(])PYTHONPATH=")
_IGNORES_PYTHONPATH = re.compile(
    r"\bpython[\d.]*(?: +-[a-zA-Z]+)*? +-[bBdOPqsSuv]*[IE]|\benv +-i\b|\bunset +PYTHONPATH"
)


class WrongImport(NamedTuple):
    """Why `validate` would test another checkout's code in place of the result."""

    cause: str
    remedy: str


def prepare_command(ctx: Context, scratch: Worktree, command: str) -> str:
    """Return the command of a check that runs in `scratch`. Refuse if it would use another checkout's code."""
    others = OtherCheckouts(ctx, scratch.project, scratch.path)
    if found := find_wrong_import(ctx, scratch.project, command) or _find_linked_package(others, scratch):
        raise Refused("validate_misses_result", found.cause, remedy=found.remedy, next_action="fix_configuration")
    # A command that sets PYTHONPATH would otherwise drop our folder from it.
    return _SETS_PYTHONPATH.sub("PYTHONPATH=$ROSTRA_SITE:", command)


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
