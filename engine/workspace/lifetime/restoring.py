"""Brings a removed worktree back to its old path, with its branch, index and open operations."""

import itertools
import os
import shlex
from pathlib import Path

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store import events
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.git import Git
from rostra.engine.workspace import kept_objects, worktrees
from rostra.engine.workspace.lifetime import creation, removed
from rostra.engine.workspace.lifetime.removed import REMOVALS, Removal
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree


def check_restore(ctx: Context, worktree: Worktree) -> Removal:
    """Check that a removed worktree can come back, and return its removal with the branch that it would get."""
    removal, repository = REMOVALS.get(ctx.store, worktree.id), worktrees.open_git(ctx, worktree.project)
    if removal is None or removal.stage == "expiring":
        raise NotFound(
            "worktree_not_found", f"{worktree.name} is no longer kept. See `rostra workspace list --removed`."
        )
    if removal.stage != "kept":
        return removal
    if os.path.lexists(worktree.path) and (not os.path.isdir(worktree.path) or os.listdir(worktree.path)):
        message = f"Something else is at {worktree.path} now. Move it away, then restore {worktree.name} again."
        raise Refused("path_taken", message, next_action="move_files")
    removal.new_branch = _choose_branch(repository, worktree, removal)
    return removal


def check_rebuild(ctx: Context, worktree: Worktree) -> None:
    """Check that git still has something of a worktree whose folder was deleted."""
    repository = worktrees.open_git(ctx, worktree.project)
    if not (repository.find_admin_folder(worktree.path) or worktree.branch in repository.branches()):
        way = f"`rostra workspace discard {shlex.quote(worktree.name)} -x` takes it off the list."
        raise NotFound("branch_missing", f"The folder and the branch of {worktree.name} were both deleted. {way}")


def _choose_branch(repository: Git, worktree: Worktree, removal: Removal) -> str | None:
    """Return the branch to create, or None if the worktree had none, or the user's own is still as it was."""
    if not (worktree.branch and removal.tip):
        return None
    branches = repository.branches()
    unmoved = branches.get(worktree.branch) == removal.tip and worktree.branch not in repository.checkouts().values()
    if unmoved and not worktree.made_branch:
        return None
    taken = {"/".join(name.lower().split("/")[: n + 1]) for name in branches for n in range(name.count("/") + 1)}
    blocked = any(worktree.branch.startswith(f"{name}/") for name in branches)
    stem = worktree.branch.replace("/", "-") if blocked else worktree.branch
    names = itertools.chain([stem, f"{stem}-restored"], (f"{stem}-restored-{n}" for n in itertools.count(2)))
    return next(name for name in names if name.lower() not in taken)


def restore_worktree(ctx: Context, worktree: Worktree) -> Worktree:
    """Restore a removed worktree, and return it. Its branch gets another name if the old one is taken."""
    repository_lock = worktrees.project_lock("worktrees", worktree.project)
    with ctx.locks.hold(worktree.id, what=worktree.name), ctx.locks.hold(repository_lock, 600, "a worktree"):
        removal = check_restore(ctx, worktree)
        intent = {"stage": "restoring", "new_branch": removal.new_branch, "operation_id": ctx.operation_id}
        return move_back(ctx, worktree, REMOVALS.update(ctx.store, removal, **intent))


def undo_removal(ctx: Context, worktree: Worktree) -> None:
    """Put back what a removal that failed has moved."""
    removal, repository = REMOVALS.get(ctx.store, worktree.id), worktrees.open_git(ctx, worktree.project)
    assert removal
    deleted = removal.tip and worktree.branch not in repository.branches()
    removal = REMOVALS.update(ctx.store, removal, stage="restoring", new_branch=worktree.branch if deleted else None)
    move_back(ctx, worktree, removal)


def move_back(ctx: Context, worktree: Worktree, removal: Removal) -> Worktree:
    """Carry out a stored restore. Each step is safe to repeat."""
    repository = worktrees.open_git(ctx, worktree.project)
    kept, branch = removed.locate_kept(repository, worktree), removal.new_branch or worktree.branch
    kept_objects.bring_back(ctx, repository, worktree)
    if removal.new_branch and repository.resolve(f"refs/heads/{branch}") is None:
        repository.run("update-ref", "-m", "rostra restore", f"refs/heads/{branch}", removal.tip or "", "")
    if os.path.lexists(kept.files):
        os.makedirs(os.path.dirname(worktree.path), exist_ok=True)
        os.replace(kept.files, worktree.path)
    if os.path.isdir(kept.admin):
        _point_head(repository, kept.admin, worktree, removal)
        _attach(ctx, repository, kept.admin, worktree, removal.admin_name or worktree.id)
    elif removal.tip and not os.path.lexists(worktree.path) and not repository.find_admin_folder(worktree.path):
        repository.run("worktree", "add", "--quiet", "--", worktree.path, branch or "")
    with ctx.store.transaction():
        REMOVALS.delete(ctx.store, "worktree_id = ?", worktree.id)
        # The user may have made and removed a worktree of their own at this path, which is still listed.
        if stale := WORKTREES.first(ctx.store, "path = ? AND made_by_hand", worktree.path):
            WORKTREES.update(ctx.store, stale, state="removed")
        port = creation.choose_port(ctx) if WORKTREES.count(ctx.store, "port = ?", worktree.port) else worktree.port
        made = worktree.made_branch or removal.new_branch is not None
        worktree = ALL_WORKTREES.update(
            ctx.store, worktree, state=removal.state, branch=branch, made_branch=made, port=port, judge_at=0
        )
        facts = {"path": worktree.path, "branch": branch, "operation_id": removal.operation_id}
        events.record(ctx.store, "worktree.restored", member_id=worktree.member_id, **facts)
    delete_path(kept_objects.locate(ctx, worktree.id, "removed"))
    return worktree


def _point_head(repository: Git, admin: str, worktree: Worktree, removal: Removal) -> None:
    """Make HEAD name the commit that it did, whatever has become of its branch."""
    Path(admin, "commondir").write_text("../../..\n")
    own = repository.using(GIT_DIR=admin)
    old, new = (f"refs/heads/{name}" for name in (worktree.branch, removal.new_branch or worktree.branch))
    for held in (Path(admin, name, "head-name") for name in ("rebase-merge", "rebase-apply")):
        if held.is_file() and held.read_bytes().strip() == os.fsencode(old):
            held.write_bytes(os.fsencode(f"{new}\n"))
    if old != new and own.branch() == worktree.branch:
        own.run("symbolic-ref", "HEAD", new)
    taken = (branch := own.branch()) and branch in repository.checkouts().values()
    if removal.head and (taken or own.resolve("HEAD") != removal.head):
        own.run("update-ref", "--no-deref", "HEAD", removal.head)


def _attach(ctx: Context, repository: Git, kept: str, worktree: Worktree, name: str) -> None:
    """Give git's folder back to the worktree, under another name if a newer worktree has its old one."""
    parent = os.path.join(repository.common_folder, "worktrees")
    admin = os.path.join(parent, worktree.id if os.path.lexists(os.path.join(parent, name)) else name)
    if os.path.basename(admin) != name:
        _rename_in_links(worktree.path, name, worktree.id)
    had_files, link = os.path.isdir(worktree.path), Path(worktree.path, ".git")
    os.makedirs(worktree.path, exist_ok=True)
    if not link.is_dir():
        link.write_bytes(os.fsencode(f"gitdir: {admin}\n"))
    Path(kept, "commondir").write_text("../..\n")
    os.makedirs(parent, exist_ok=True)
    os.replace(kept, admin)
    if not had_files:
        worktrees.open_git(ctx, worktree.path).run("checkout-index", "--all", "--quiet")


def _rename_in_links(top: str, old: str, new: str) -> None:
    """Mend the `.git` file of each submodule, which names a folder inside git's folder for the worktree."""
    before, after = (os.fsencode(f"/worktrees/{name}/modules/") for name in (old, new))
    for link in (Path(folder, ".git") for folder, _, names in os.walk(top) if ".git" in names):
        if before in (text := link.read_bytes()):
            link.write_bytes(text.replace(before, after))
