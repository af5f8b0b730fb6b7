"""Gives a check a worktree that holds only its commit, `copy`, and what `setup` made. Checks queue for these."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system import folder_state
from rostra.engine.system.git import GITLINK
from rostra.engine.workspace import leftovers, submodules, worktrees
from rostra.engine.workspace.lifetime import creation, prepared_edits, removal, setup_keys, spares
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


def count_slots() -> int:
    """Return how many checks may run at once. A test suite tends to use more than one core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(2, cores // 2)


@contextmanager
def _wait_for_slot(ctx: Context) -> Iterator[None]:
    began = time.monotonic()
    while True:
        for number in range(count_slots()):
            with ctx.locks.attempt(f"check-slot-{number}") as got:
                if got:
                    yield
                    return
        ctx.progress(f"Waiting for other checks, {time.monotonic() - began:.0f}s")
        time.sleep(0.1)


@contextmanager
def open_worktree(ctx: Context, project: str, commit: str, since: str | None) -> Iterator[Worktree]:
    """Yield a worktree at a commit, in which nothing that an earlier check left can help it pass.

    `since` is the target's tip.
    """
    with _wait_for_slot(ctx):
        try:
            with ExitStack() as held:
                key = setup_keys.compute_key(ctx, project, commit)
                scratch = (key and _reuse(ctx, held, project, key)) or _create(ctx, held, project, commit, since, key)
                if scratch.setup_key:
                    _move_to(ctx, scratch, commit, since)
                    held.callback(prepared_edits.note_idle, ctx, scratch)
                held.callback(leftovers.end_leftovers, scratch, "validate")
                yield scratch
        finally:
            remove_unneeded(ctx, project)


def _reuse(ctx: Context, held: ExitStack, project: str, key: str) -> Worktree | None:
    """Take the worktree of an earlier check, and put it back to how `setup` left it."""
    for each in WORKTREES.select(ctx.store, "project = ? AND kind = 'check' AND setup_key = ?", project, key):
        with ExitStack() as attempt:
            if not (attempt.enter_context(ctx.locks.attempt(each.id)) and WORKTREES.get(ctx.store, each.id) == each):
                continue
            with suppress(OSError, RostraError):
                if not prepared_edits.has_edits(ctx, each):
                    taken = prepared_edits.note_in_use(ctx, each)
                    leftovers.end_leftovers(taken, "validate")
                    for folder, place in _list_folders(ctx, taken):
                        folder_state.restore(folder, place)
                    held.push(attempt.pop_all())
                    return taken
            WORKTREES.update(ctx.store, each, setup_key=None)
    return None


def _create(ctx: Context, held: ExitStack, project: str, commit: str, since: str | None, key: str | None) -> Worktree:
    # What later checks will use is set up from the target's code where that serves, and not from one change's.
    start = since if key and since and setup_keys.compute_key(ctx, project, since) == key else commit
    planned = replace(creation.plan_worktree(ctx, project, "validate", start, detached=True), kind="check")
    held.enter_context(ctx.locks.hold(planned.id))
    scratch = creation.create_worktree(ctx, planned, since=since)
    if not scratch.setup_key:
        if start == commit:
            return scratch
        # Its `setup` cannot be reused, so it must run on the commit itself.
        return _create(ctx, held, project, commit, since, None)
    tracked = worktrees.open_git(ctx, scratch.path).list_entries("HEAD")
    files = {path for path, (mode, _) in tracked.items() if mode != GITLINK}
    WORKTREES.update(ctx.store, scratch, setup_key=None)
    try:
        for (folder, place), uncopied in zip(_list_folders(ctx, scratch), (files, ()), strict=True):
            folder_state.save(folder, place, uncopied)
    except OSError as error:
        ctx.warnings["setup_not_reused"] = f"What `setup` made could not be kept for the next check: {error}"
        return scratch
    return WORKTREES.update(ctx.store, scratch, setup_key=scratch.setup_key)


def _list_folders(ctx: Context, scratch: Worktree) -> list[tuple[str, str]]:
    """Return the worktree's folder and git's own for it, each with the place where its state is saved."""
    if not (admin := worktrees.open_git(ctx, scratch.project).find_admin_folder(scratch.path)):
        raise FileNotFoundError(f"Git no longer knows {scratch.path}.")
    place = removal.locate_saved_state(ctx, scratch)
    return [(scratch.path, os.path.join(place, "tree")), (admin, os.path.join(place, "git"))]


def _move_to(ctx: Context, scratch: Worktree, commit: str, since: str | None) -> None:
    git = worktrees.open_git(ctx, scratch.path)
    git.run("reset", "--hard", "--quiet", "--no-recurse-submodules", commit)
    if since:
        creation.widen_sparse_checkout(git, since)
    submodules.fill_in(ctx, scratch)


def remove_unneeded(ctx: Context, project: str) -> None:
    """Remove the worktrees of checks that have ended, but for the last few that the next check can use."""
    found = WORKTREES.select(ctx.store, "kind = 'check' AND project = ? ORDER BY ready_at DESC", project)
    kept = [each for each in found if each.setup_key and each.state == "ready"][: count_slots()]
    spares.drop_unused(ctx, [each for each in found if each not in kept and not ctx.locks.held(each.id)])
