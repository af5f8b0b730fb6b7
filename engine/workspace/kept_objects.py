"""Keeps the git objects of a worktree's checkpoints, and of its removal, outside the user's repository.

Each worktree has a folder of packs beside the store. It holds all but what the target's history has, so neither a push
of the repository nor its `git gc` reaches them.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from rostra.engine.context import Context
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.git import Git
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

Part = Literal["checkpoints", "removed"]
PARTS: tuple[Part, ...] = ("checkpoints", "removed")


def locate(ctx: Context, worktree_id: str, *part: Part) -> str:
    return ctx.path("snapshots", worktree_id, *part)


@contextmanager
def open_scratch(ctx: Context, worktree: Worktree, folder: str) -> Iterator[tuple[Git, str]]:
    """Like `snapshots.scratch_git` in a checkout, for a git that also reads what is kept for the worktree."""
    kept = (locate(ctx, worktree.id, part) for part in PARTS)
    with snapshots.scratch_git(worktrees.open_git(ctx, folder), *kept) as opened:
        yield opened


def keep(ctx: Context, git: Git, worktree: Worktree, part: Part, ids: Iterable[str], known: Iterable[str] = ()) -> None:
    """Keep these objects and all that they reach. The objects `known` are kept already."""
    make_private_folder(folder := locate(ctx, worktree.id, part))
    lasting = [*git.find_object_kinds(known), *_find_lasting_commit(ctx, git, worktree)]
    git.copy_objects(folder, [*ids, *(f"^{each}" for each in lasting)])


def _find_lasting_commit(ctx: Context, git: Git, worktree: Worktree) -> list[str]:
    """Return the tip of the history that is least likely to be rewritten: the upstream's, or else the target's."""
    target, parents = worktree.target, WORKTREES.select(ctx.store, "project = ? AND made_branch", worktree.project)
    for _ in parents:
        target = next((each.target for each in parents if each.branch == target), target)
    upstream = remotes.find_upstream(git, target)
    tip = (upstream and git.resolve(upstream.ref)) or git.resolve(f"refs/heads/{target}" if target else worktree.base)
    return [tip] if tip else []


def bring_back(ctx: Context, repository: Git, worktree: Worktree) -> None:
    """Give the repository the objects of a removed worktree again. It is safe to repeat."""
    packs, into = os.path.join(locate(ctx, worktree.id, "removed"), "pack"), repository.path("objects/pack")
    # Git sees a pack once its index is there.
    for name in sorted(os.listdir(packs) if os.path.isdir(packs) else (), key=lambda name: name.endswith(".idx")):
        if name.startswith("pack-") and not os.path.exists(os.path.join(into, name)):
            os.makedirs(into, exist_ok=True)
            os.replace(shutil.copyfile(os.path.join(packs, name), os.path.join(into, f"tmp_{name}")), f"{into}/{name}")


def move_out_of_repositories(ctx: Context) -> None:
    """Finish the migration from store format 2, which kept these objects under refs of the user's repository."""
    for (project,) in ctx.store.rows("SELECT project FROM unmoved_snapshots"):
        if not os.path.isdir(project):
            continue
        git, found = Git(project, ctx.env), dict[tuple[Part, str], list[str]]()
        for part in PARTS:
            for ref in git.attempt("for-each-ref", "--format=%(refname)", f"refs/rostra/{part}/").out.split():
                found.setdefault((part, ref.split("/")[3]), []).append(ref)
        # The refs of a worktree that this store does not know belong to another store.
        for (part, worktree_id), refs in found.items():
            if worktree := ALL_WORKTREES.get(ctx.store, worktree_id):
                keep(ctx, git, worktree, part, refs)
                git.run("update-ref", "--stdin", stdin="".join(f"delete {ref}\n" for ref in refs))
        ctx.store.change("DELETE FROM unmoved_snapshots WHERE project = ?", project)
