"""What is kept of a removed worktree, where it is kept, and for how long."""

import os
import shlex
from typing import Literal, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Unavailable
from rostra.engine.store.table import Table
from rostra.engine.system.files import resolve_path
from rostra.engine.system.git import Git
from rostra.engine.workspace.lifetime import pending_setup
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree


class Removal(Struct, kw_only=True):
    worktree_id: str
    stage: Literal["removing", "kept", "restoring", "expiring"] = "removing"
    """Each stage but `kept` is an intent, which is stored first and carried out under the worktree's lock."""
    removed_at: float
    operation_id: str | None
    state: str
    """The worktree's state before."""
    admin_name: str | None = None
    """The name of its folder in `.git/worktrees`, which holds its index, HEAD, open operations and submodules."""
    head: str | None = None
    tip: str | None = None
    """The tip of its branch."""
    ignored: list[str] = []
    """The ignored files that went for good."""
    new_branch: str | None = None
    """The branch that a restore creates at `tip`."""
    bytes: int | None = None
    """The disk space that it holds, once that is measured."""


REMOVALS = Table("removed_worktrees", Removal, key="worktree_id", json=["ignored"])


class RemovedView(Struct, kw_only=True):
    id: str
    name: str
    path: str
    project: str
    branch: str | None
    removed_at: float
    restorable_until: float
    bytes: int | None


class KeptPlaces(NamedTuple):
    """Where the parts of a removed worktree are. Each stays on its own disk, so that it moves in one step."""

    files: str
    admin: str


def locate_kept(repository: Git, worktree: Worktree) -> KeptPlaces:
    admin = os.path.join(repository.common_folder, "rostra", "removed", worktree.id)
    return KeptPlaces(locate_kept_files(worktree), admin)


def locate_kept_files(worktree: Worktree) -> str:
    return os.path.join(os.path.dirname(os.path.dirname(worktree.path)), ".removed", worktree.id)


def require_not_moving(ctx: Context, folder: str) -> None:
    """Refuse a folder of a worktree that is being removed or restored.

    Such a worktree may have its folder but is not listed, so it would pass for one that the user made.
    """
    moving = "id IN (SELECT worktree_id FROM removed_worktrees WHERE stage IN ('removing', 'restoring'))"
    if worktree := ALL_WORKTREES.first(ctx.store, f"{moving} AND instr(? || '/', path || '/') = 1", folder):
        way = f"If that was cut off, `rostra workspace restore {shlex.quote(worktree.name)} -x` brings it back."
        raise Unavailable("still_in_progress", f"{worktree.name} is being removed or restored. {way}")


def keep_seconds(ctx: Context) -> float:
    return ctx.config.storage.restore_days * 86400


def describe_restore(ctx: Context, *names: str) -> str:
    """Return a sentence that says how to get removed worktrees back, or nothing if there are none."""
    if not names:
        return ""
    name, what = ("NAME", "one") if names[1:] else (names[0], "it")
    return (
        f"`rostra workspace restore {name} -x` brings {what} back, for up to {ctx.config.storage.restore_days:g} days."
    )


def list_restorable(ctx: Context, project: str | None = None) -> list[RemovedView]:
    """Return the removed worktrees that can be restored, the latest first. This runs no git."""
    return [
        RemovedView(
            id=worktree.id,
            name=worktree.name,
            path=worktree.path,
            project=worktree.project,
            branch=worktree.branch,
            removed_at=removal.removed_at,
            restorable_until=removal.removed_at + keep_seconds(ctx),
            bytes=removal.bytes,
        )
        for removal in REMOVALS.select(ctx.store, "stage != 'expiring' ORDER BY rowid DESC")
        if (worktree := ALL_WORKTREES.get(ctx.store, removal.worktree_id)) and project in (None, worktree.project)
    ]


def find_restorable(ctx: Context, name: str) -> Worktree:
    """Return the worktree that has this name, id, branch, path or member, and that a restore has work to do on.

    This project's come first, then those that lack their folder or their `setup`, then the one last removed.
    """
    found = [each for each in WORKTREES.select(ctx.store) if each.lacks_folder or pending_setup.exists(ctx, each)]
    found += filter(None, (ALL_WORKTREES.get(ctx.store, each.id) for each in list_restorable(ctx)))
    path = resolve_path(os.path.join(ctx.cwd, os.path.expanduser(name)))
    members = {row[0] for row in ctx.store.rows("SELECT id FROM members WHERE ? IN (name, id)", name)}
    for each in sorted(found, key=lambda each: each.project != ctx.project):
        if name in (each.name, each.id, each.branch) or path == each.path or each.member_id in members:
            return each
    if present := WORKTREES.first(ctx.store, "project = ? AND name = ?", ctx.project, name):
        raise NotFound("worktree_not_found", f"{name} needs no restore. It is at {present.path}.", next_action="none")
    kept = f"They are kept for {ctx.config.storage.restore_days:g} days; see `rostra workspace list --removed`."
    raise NotFound("worktree_not_found", f"No removed worktree is called `{name}`. {kept}")
