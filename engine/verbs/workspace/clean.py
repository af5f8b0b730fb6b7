import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import RostraError, Usage, join_sentences
from rostra.engine.system.git import escape_undecodable
from rostra.engine.system.text import format_bytes, format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import leftovers
from rostra.engine.workspace.change import stacks
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import restacking
from rostra.engine.workspace.lifetime import (
    cleaning,
    ignored_files,
    kept_space,
    moved_projects,
    removal,
    removed,
    spares,
)
from rostra.engine.workspace.lifetime.removed import REMOVALS, RemovedView
from rostra.engine.workspace.worktrees import ALL_WORKTREES, PREPARED, WORKTREES, Worktree


class Request(Struct):
    target: Annotated[
        str | None,
        arg("A member, or a worktree's name, branch or path. By default all.", positional=True, kind="worktree"),
    ] = None
    purge: Annotated[bool, arg("Also delete all removed worktrees for good, to free their space. Operator only.")] = (
        False
    )


class CleanupRow(Struct):
    name: str
    path: str
    branch: str | None
    reason: str
    why: str
    files: list[str]
    """For a kept worktree, the files that keep it. For a removed one, the caches that go, the largest first."""


class Cleaned(Result, kw_only=True):
    removed: list[CleanupRow]
    """The worktrees that were removed, or in a dry run would be."""
    kept: list[CleanupRow]
    purged: list[str] = []
    """With --purge, the worktrees that can no longer be restored."""


def _settle(ctx: Context, request: Request) -> Cleaned | None:
    """Report a run that removed its TARGET, which can no longer be named. Any other run is safe to repeat."""
    removal.finish_interrupted(ctx)
    begun = REMOVALS.first(ctx.store, "operation_id = ?", ctx.operation_id) if request.target else None
    if not (begun and (worktree := ALL_WORKTREES.get(ctx.store, begun.worktree_id))):
        return None
    message = f"Removed {worktree.name}. {removed.describe_restore(ctx, worktree.name)}"
    row = _describe_removable(worktree, begun.ignored)
    return Cleaned(reason_code="worktrees_removed", message=message, removed=[row], kept=[])


@mutation(
    Request,
    Cleaned,
    "workspace:clean",
    dangerous=True,
    full_disk="use_spare",
    settle=_settle,
    columns={"removed": ("name", "path", "why"), "kept": ("name", "branch", "path", "why")},
    examples=["rostra workspace clean", "rostra workspace clean -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Cleaned]:
    """Remove the worktrees and branches that Rostra made, if they are unused, clean and landed.

    `workspace restore` brings back everything but caches and what `setup` made, so only --purge frees all their space.
    """
    if request.purge:
        ctx.require(OPERATOR)
        if request.target:
            raise Usage("invalid_arguments", "--purge is for the whole project, and takes no TARGET.")
    moved_projects.warn_if_moved(ctx)
    ours = _find_worktrees(ctx, request.target)
    used = {os.path.realpath(ctx.cwd), *leftovers.list_used_paths(files=True)} if ours else set()
    assessed = [_assess_worktree(ctx, worktree, used, free=not ctx.locks.held(worktree.id)) for worktree in ours]

    def execute() -> Cleaned:
        # On a full disk, this makes the room that the removals need.
        purged = _purge(ctx) if request.purge else []
        removal.finish_interrupted(ctx)
        children = [child for worktree in ours for child in stacks.list_children(ctx, worktree)]
        done = _build_result([_remove_if_safe(ctx, worktree, used) for worktree in ours])
        done.reason_code = "worktrees_removed" if done.removed else "nothing_to_clean"
        told = f"Removed {format_count(len(done.removed), 'worktree')} and kept {len(done.kept)}."
        way = removed.describe_restore(ctx, *(each.name for each in done.removed))
        if purged := purged + (_purge(ctx) if request.purge else []):
            done.reason_code, done.purged, way = (
                "worktrees_removed",
                [each.name for each in purged],
                _describe_purge(purged),
            )
        moved = restacking.rebase_children(ctx, children)
        return replace(done, message=join_sentences(told, way, moved, "" if purged else _hint_at_discard(done.kept)))

    preview = _build_result([entry for entry, _ in assessed])
    what = f"remove {format_count(len(preview.removed), 'worktree')} and keep {len(preview.kept)}"
    if request.purge and ((gone := _list_kept(ctx)) or preview.removed):
        preview.purged = [each.name for each in gone] + [each.name for each in preview.removed]
        held = format_bytes(sum(each.bytes or 0 for each in gone))
        preview.message = f"Then these can no longer be restored: {name_files(preview.purged)}."
        return Plan(f"{what}, and free the {held} that removed ones hold", preview, execute)
    return Plan(what if ours else "change nothing, since Rostra has no worktree here", preview, execute)


def _list_kept(ctx: Context) -> list[RemovedView]:
    """Return the removed worktrees that a purge deletes. One whose restore has begun comes back instead."""
    spared = {each.worktree_id for each in REMOVALS.select(ctx.store, "stage = 'restoring'")}
    roots = worktree_lookup.list_projects(ctx)
    return [each for root in roots for each in kept_space.list_measured(ctx, root) if each.id not in spared]


def _purge(ctx: Context) -> list[RemovedView]:
    for root in worktree_lookup.list_projects(ctx):
        spares.drop_prepared(ctx, root)
    kept = _list_kept(ctx)
    purged = kept_space.purge(ctx, [each.id for each in kept])
    return [each for each in kept if each.id in purged]


def _describe_purge(gone: list[RemovedView]) -> str:
    names = name_files(list(dict.fromkeys(each.name for each in gone)))
    return f"Freed {format_bytes(sum(each.bytes or 0 for each in gone))}. These can no longer be restored: {names}."


def _find_worktrees(ctx: Context, target: str | None) -> list[Worktree]:
    if target is not None:
        return [worktree_lookup.find_named_worktree(ctx, target)]
    roots = worktree_lookup.list_projects(ctx)
    where = f"project = ? AND NOT made_by_hand AND NOT {PREPARED}"
    return [each for root in roots for each in WORKTREES.select(ctx.store, where, root)]


def _build_result(entries: list[CleanupRow]) -> Cleaned:
    gone = [entry for entry in entries if entry.reason == cleaning.REMOVABLE]
    kept = [entry for entry in entries if entry.reason != cleaning.REMOVABLE]
    return Cleaned(removed=gone, kept=kept, message=_hint_at_discard(kept))


def _hint_at_discard(kept: list[CleanupRow]) -> str:
    unwanted = any(entry.reason not in ("assigned", "in_use", "asleep", "locked", "made_by_hand") for entry in kept)
    return cleaning.DISCARD_HINT if unwanted else ""


def _assess_worktree(ctx: Context, worktree: Worktree, used: set[str], *, free: bool) -> tuple[CleanupRow, list[str]]:
    """Return the worktree's row, and the ignored files that would go with it."""
    reason, files = cleaning.assess_removal(ctx, worktree, used) if free else cleaning.RemovalVerdict("in_use")
    if reason != cleaning.REMOVABLE:
        why = f"kept: {cleaning.KEEP_REASONS[reason]}" + (f" ({name_files(files)})" if files else "")
        return CleanupRow(worktree.name, worktree.path, worktree.branch, reason, why, list_files(files)), []
    ignored = ignored_files.list_ignored(ctx, worktree)
    return _describe_removable(worktree, ignored), ignored


def _describe_removable(worktree: Worktree, ignored: list[str]) -> CleanupRow:
    why = "nothing is left to land" + (f"; {ignored_files.describe_ignored(ignored)}" if ignored else "")
    names = [escape_undecodable(name) for name in ignored]
    return CleanupRow(worktree.name, worktree.path, worktree.branch, cleaning.REMOVABLE, why, names)


def _remove_if_safe(ctx: Context, worktree: Worktree, used: set[str]) -> CleanupRow:
    """Check the worktree again, since removing the others took time, and remove it if it holds no more work."""
    ctx.progress(f"Checking {worktree.name}")
    with ctx.locks.attempt(worktree.id, 5) as free:
        entry, ignored = _assess_worktree(ctx, worktree, used, free=free)
        if entry.reason != cleaning.REMOVABLE:
            cleaning.save_verdict(ctx, worktree, cleaning.RemovalVerdict(entry.reason))
            return entry
        try:
            removal.remove_worktree(ctx, worktree, ignored)
        except (RostraError, OSError) as error:
            entry.reason, entry.why, entry.files = "remove_failed", f"kept: {error}", []
            ctx.warnings["remove_failed"] = "Not every worktree could be removed."
        return entry
