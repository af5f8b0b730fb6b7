"""Removes a worktree so that it can be restored.

Git is not asked what matters. The folder and git's own folder for it are moved aside whole, and every object that
they name is kept.
"""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError, Unavailable
from rostra.engine.store import events
from rostra.engine.system.file_trees import delete_path
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.git import Git, escape_undecodable
from rostra.engine.workspace import confinement, kept_objects, leftovers, renames, submodules, turns, worktrees
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.lifetime import dev_servers, ignored_files, prepared_edits, removed, restoring
from rostra.engine.workspace.lifetime.removed import REMOVALS, Removal
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree

_OBJECT_ID = re.compile(rb"\b(?:[0-9a-f]{64}|[0-9a-f]{40})\b")


def require_removable(ctx: Context, worktree: Worktree) -> None:
    """Refuse a worktree that the user made or locked."""
    if worktree.made_by_hand:
        message = f"You made {worktree.path}, so Rostra leaves it. `git worktree remove` removes it."
        raise Refused("made_by_hand", message, next_action="none")
    admin = worktrees.open_git(ctx, worktree.project).find_admin_folder(worktree.path)
    # Git locks a worktree while it adds it, and that lock stays if git is killed.
    if admin and worktree.state == "ready" and os.path.exists(os.path.join(admin, "locked")):
        raise Refused("worktree_locked", f"{worktree.name} is locked. Run `git worktree unlock {worktree.path}` first.")


def remove_worktree(ctx: Context, worktree: Worktree, ignored: Sequence[str] = ()) -> None:
    """Remove a worktree, and its branch if Rostra made that, whatever they hold. Stop its members first.

    `restoring.restore_worktree` brings back everything but `ignored`, which comes from `ignored_files.list_ignored`
    and must have been shown to the user. If this is cut off, `finish_interrupted` completes it.
    """
    with ctx.locks.hold(worktree.id, what=worktree.name):
        if (stored := WORKTREES.get(ctx.store, worktree.id)) is None:
            return
        if stored.is_scratch:
            _delete_scratch(ctx, stored)
            return
        require_removable(ctx, worktree := renames.follow_rename(ctx, stored))
        dev_servers.stop_server(ctx, worktree)
        _tear_down(ctx, worktree)
        _remove_and_keep(ctx, worktree, ignored)
    with suppress(OSError):
        ignored_files.delete_ignored(removed.locate_kept_files(worktree), ignored, worktree.copied)


def _tear_down(ctx: Context, worktree: Worktree) -> None:
    """Run `teardown`, then end all that was left running. A failure is a warning, or nothing could ever be removed."""
    settings, trusted = layers.workspace_settings(ctx.store, worktree.project)
    trouble = None if trusted or not settings.teardown else "did not run, since [workspace] is not trusted."
    if settings.teardown and trusted and os.path.isdir(worktree.path) and not worktree.is_unprepared:
        try:
            prefix = confinement.confine_unattended(ctx, worktree.path, "`teardown`")
            ran = worktrees.run_step(ctx, worktree, "teardown", settings.teardown, settings.timeout_seconds, prefix)
            trouble = None if ran.exit_code == 0 else f"{ran.ending}: {ran.output.strip()[-300:] or 'no output'}"
        except Unavailable as error:
            trouble = f"did not run. {error.message}"
    if trouble:
        ctx.warnings["teardown_failed"] = f"The `teardown` of {worktree.path} {trouble}"
        events.record(ctx.store, "worktree.teardown_failed", path=worktree.path, trouble=trouble)
    # A restore removes a worktree whose folder was deleted, in which a member may still run.
    if worktree.is_scratch or all(each.ended for each in turns.list_members(ctx, worktree)):
        leftovers.end_leftovers(worktree)


def _remove_and_keep(ctx: Context, worktree: Worktree, ignored: Sequence[str]) -> None:
    with _lock_repository(ctx, worktree):
        repository = worktrees.open_git(ctx, worktree.project)
        stacks.move_children(ctx, worktree, worktree.target)
        admin = repository.find_admin_folder(worktree.path)
        removal = Removal(
            worktree_id=worktree.id,
            removed_at=time.time(),
            operation_id=ctx.operation_id,
            state=worktree.state,
            admin_name=admin and os.path.basename(admin),
            ignored=[escape_undecodable(name) for name in ignored],
        )
        with ctx.store.transaction():
            REMOVALS.insert(ctx.store, removal)
            WORKTREES.update(ctx.store, worktree, state="removed", touched=[], verdict=None)
        _move_aside_or_back(ctx, worktree, removal)


def _lock_repository(ctx: Context, worktree: Worktree) -> AbstractContextManager[None]:
    return ctx.locks.hold(worktrees.project_lock("worktrees", worktree.project), 600, "a worktree")


def _delete_scratch(ctx: Context, worktree: Worktree) -> None:
    """Delete the worktree of a check, or a spare, unless a person has worked in it."""
    if os.path.isdir(worktree.project) and prepared_edits.leave_if_edited(ctx, worktree):
        delete_path(locate_saved_state(ctx, worktree))
        return
    # From here on no one takes it. Someone may have done so just now.
    if not ctx.store.change("UPDATE worktrees SET setup_key = NULL WHERE id = ?", worktree.id):
        return
    if os.path.isdir(worktree.project):
        _tear_down(ctx, worktree)
    delete_path(worktree.path)
    delete_path(locate_saved_state(ctx, worktree))
    if os.path.isdir(worktree.project):
        with _lock_repository(ctx, worktree):
            if admin := worktrees.open_git(ctx, worktree.project).find_admin_folder(worktree.path):
                delete_path(admin)
    WORKTREES.delete(ctx.store, "id = ?", worktree.id)


def locate_saved_state(ctx: Context, scratch: Worktree) -> str:
    """Return the folder that holds a check's worktree as `setup` left it."""
    return ctx.path("prepared", scratch.id)


def _move_aside_or_back(ctx: Context, worktree: Worktree, removal: Removal) -> None:
    try:
        _move_aside(ctx, worktree, removal)
    except (RostraError, OSError) as error:
        restoring.undo_removal(ctx, worktree)
        raise Refused("remove_failed", f"{worktree.name} could not be removed, and stays: {error}") from None


def _move_aside(ctx: Context, worktree: Worktree, removal: Removal) -> None:
    """Carry out a stored removal. Each step is safe to repeat."""
    repository = worktrees.open_git(ctx, worktree.project)
    kept, branch = removed.locate_kept(repository, worktree), f"refs/heads/{worktree.branch}"
    admin = repository.find_admin_folder(worktree.path)
    if admin or not (removal.tip or os.path.isdir(kept.admin)):
        head = admin and repository.using(GIT_DIR=admin).resolve("HEAD")
        tip = worktree.branch and repository.resolve(branch)
        tips = [each for each in (head, tip) if each]
        submodules.keep_commits(repository, worktree, tips)
        kept_objects.keep(ctx, repository, worktree, "removed", _list_objects(repository, worktree, admin, tips))
        removal = REMOVALS.update(ctx.store, removal, head=head, tip=tip)
    # Git's folder goes first, because `git worktree prune` deletes one whose worktree is missing.
    for source, place in ((admin, kept.admin), (worktree.path, kept.files)):
        if source and os.path.lexists(source):
            make_private_folder(os.path.dirname(place))
            os.replace(source, place)
    ours = worktree.made_branch and removal.tip and repository.resolve(branch) == removal.tip
    if ours and worktree.branch not in repository.checkouts().values():
        repository.run("update-ref", "-d", branch, removal.tip or "")
    with ctx.store.transaction():
        REMOVALS.update(ctx.store, removal, stage="kept")
        facts = {"path": worktree.path, "branch": worktree.branch, "tip": removal.tip}
        events.record(ctx.store, "worktree.removed", member_id=worktree.member_id, **facts)


def _list_objects(repository: Git, worktree: Worktree, admin: str | None, tips: list[str]) -> list[str]:
    """Return the objects that a worktree names: in its logs, open operations and index."""
    named = {*tips, worktree.base, worktree.result or "", *(_find_object_ids(admin) if admin else ())}
    if worktree.branch:
        named.update(repository.attempt("rev-list", "--walk-reflogs", f"refs/heads/{worktree.branch}").out.split())
    staged: set[str] = set()
    if admin:
        own = repository.using(GIT_DIR=admin)
        # In the reftable format, the log's ids are not text.
        named.update(own.attempt("rev-list", "--walk-reflogs", "HEAD", "--").out.split())
        committed = {line.split()[2] for line in own.attempt("ls-tree", "-r", "HEAD").out.split("\n") if line}
        staged = {line.split()[1] for line in own.attempt("ls-files", "--stage").out.split("\n") if line} - committed
    return list(repository.find_object_kinds(named | staged))


def _find_object_ids(admin: str) -> Iterator[str]:
    """Yield what looks like an object id in git's folder for a worktree. A submodule there has objects of its own."""
    for folder, subfolders, names in os.walk(admin):
        if folder == admin and "modules" in subfolders:
            subfolders.remove("modules")
        for path in (Path(folder, name) for name in names):
            if path.is_file():
                yield from (found.decode() for found in _OBJECT_ID.findall(path.read_bytes()))


def finish_interrupted(ctx: Context) -> None:
    """Complete each removal, restore and expiry whose process died. One that fails is tried again next time."""
    for each in REMOVALS.select(ctx.store, "stage != 'kept'"):
        with suppress(RostraError, OSError), ctx.locks.attempt(each.worktree_id) as orphaned:
            removal, worktree = (
                REMOVALS.get(ctx.store, each.worktree_id),
                ALL_WORKTREES.get(ctx.store, each.worktree_id),
            )
            if orphaned and removal and worktree:
                with _lock_repository(ctx, worktree):
                    if removal.stage == "removing":
                        _move_aside_or_back(ctx, worktree, removal)
                    elif removal.stage == "restoring":
                        restoring.move_back(ctx, worktree, removal)
                    elif removal.stage == "expiring":
                        delete_kept(ctx, worktree)


def delete_kept(ctx: Context, worktree: Worktree) -> None:
    """Delete all that could restore a removed worktree."""
    for path in list_kept_paths(ctx, worktree):
        delete_path(path)
    REMOVALS.delete(ctx.store, "worktree_id = ?", worktree.id)


def list_kept_paths(ctx: Context, worktree: Worktree) -> list[str]:
    """Return all the places that hold something of a removed worktree."""
    paths = [
        removed.locate_kept_files(worktree),
        kept_objects.locate(ctx, worktree.id),
        ctx.path("set-aside", worktree.id),
    ]
    with suppress(RostraError):
        paths.append(removed.locate_kept(worktrees.open_git(ctx, worktree.project), worktree).admin)
    return paths
