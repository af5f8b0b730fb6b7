"""Tells which files the ignore rules of a tree cover, before that tree is checked out."""

import os
import tempfile
from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.system.git import Git


def _have_changed(git: Git, old: str, new: str) -> bool:
    return any(os.path.basename(path) == ".gitignore" for path in git.changed(old, new))


def list_ignored_again(ctx: Context, git: Git, old: str, new: str) -> list[str]:
    """Return the files that `new` lacks only because its ignore rules cover them. They must stay where they are."""
    if not _have_changed(git, old, new):
        return []
    return _select_ignored(ctx, git, new, git.changed(old, new, "--diff-filter=D"))


def list_uncovered(ctx: Context, git: Git, old: str, new: str) -> set[str]:
    """Return the checkout's ignored files that the rules of `new` no longer cover."""
    if not _have_changed(git, old, new):
        return set()
    ignored = git.names("ls-files", "--others", "--ignored", "--exclude-standard", "-z")
    return set(ignored).difference(_select_ignored(ctx, git, new, ignored))


def _select_ignored(ctx: Context, git: Git, tree: str, paths: Sequence[str]) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        os.mkdir(top := os.path.join(folder, "files"))
        places = {"GIT_DIR": git.line("rev-parse", "--absolute-git-dir"), "GIT_OBJECT_DIRECTORY": git.path("objects")}
        own = {"GIT_WORK_TREE": top, "GIT_INDEX_FILE": os.path.join(folder, "index"), "GIT_LITERAL_PATHSPECS": "0"}
        then = Git(top, ctx.env, **places, **own)
        then.run("read-tree", tree)
        rules = [path for path in then.names("ls-files", "-z") if os.path.basename(path) == ".gitignore"]
        then.run("checkout-index", "-z", "--stdin", stdin="".join(f"{path}\0" for path in rules))
        asked = "".join(f"./{path}\0" for path in paths)
        ignored = then.names("check-ignore", "-z", "--stdin", "--no-index", stdin=asked, ok=(0, 1))
    return [path.removeprefix("./") for path in ignored]
