"""The variables that make `validate` use the result, where the operator's environment points into the main checkout."""

import os

from rostra.engine.context import Context
from rostra.engine.system import checkout
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import Worktree

_SITE = os.path.join(os.path.dirname(__file__), "check_site")


def build_variables(ctx: Context, scratch: Worktree) -> dict[str, str]:
    """Return what to add to the environment of a check that runs in `scratch`.

    Only tracked folders are swapped for the result's, so `.venv` and `node_modules` stay where they are.
    """
    main = checkout.find_main(scratch.project)
    tracked = worktrees.open_git(ctx, main).attempt("ls-tree", "--name-only", "-z", "HEAD").out.split("\0")[:-1]

    def translate(entry: str) -> str:
        inside = os.path.relpath(os.path.realpath(entry), main) if os.path.isabs(entry) else os.pardir
        moved = os.path.normpath(os.path.join(scratch.path, inside))
        return moved if inside.split(os.sep)[0] in (os.curdir, *tracked) and os.path.exists(moved) else entry

    lists = {name: value for name, value in ctx.env.items() if name.endswith(("PATH", "LIB"))}
    variables = {name: os.pathsep.join(map(translate, value.split(os.pathsep))) for name, value in lists.items()}
    return variables | {
        "PYTHONPATH": os.pathsep.join(filter(None, (_SITE, variables.get("PYTHONPATH")))),
        "ROSTRA_CHECK_MAIN": main,
        "ROSTRA_CHECK_RESULT": scratch.path,
        "ROSTRA_CHECK_TRACKED": "/".join(tracked),
    }
