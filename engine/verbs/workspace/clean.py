import os

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Plan, Result, mutation
from rostra.engine.errors import RostraError
from rostra.engine.system import processes
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import cleaning
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class CleanupRow(Struct):
    name: str
    path: str
    branch: str | None
    reason: str
    why: str
    files: list[str]
    """For a kept worktree, the files that keep it. For a removed one, the ignored files removed with it."""


class Cleaned(Result, kw_only=True):
    removed: list[CleanupRow]
    """The worktrees that were removed, or in a dry run would be."""
    kept: list[CleanupRow]


@mutation(
    Nothing,
    Cleaned,
    "workspace:clean",
    dangerous=True,
    settle=lambda ctx, request: None,
    columns={"removed": ("name", "path", "why"), "kept": ("name", "branch", "path", "why")},
    examples=["rostra workspace clean", "rostra workspace clean -x"],
)
def verb(ctx: Context, request: Nothing) -> Plan[Cleaned]:
    """Remove the worktrees and branches that Rostra made, if they are unused, clean and landed."""
    ours = [
        each
        for root in worktree_lookup.list_projects(ctx)
        for each in WORKTREES.select(ctx.store, "project = ? AND NOT made_by_hand", root)
    ]
    used = {os.path.realpath(ctx.cwd), *processes.working_folders(), *processes.open_files()} if ours else set()

    def execute() -> Cleaned:
        done = _build_result([_remove_if_safe(ctx, worktree, used) for worktree in ours])
        done.reason_code = "worktrees_removed" if done.removed else "nothing_to_clean"
        told = f"Removed {format_count(len(done.removed), 'worktree')} and kept {len(done.kept)}."
        done.message = f"{told} {done.message}".strip()
        return done

    preview = _build_result(
        [_assess_worktree(ctx, worktree, used, free=not ctx.locks.held(worktree.id)) for worktree in ours]
    )
    what = f"remove {format_count(len(preview.removed), 'worktree')} and keep {len(preview.kept)}"
    return Plan(what if ours else "change nothing, since Rostra has no worktree here", preview, execute)


def _build_result(entries: list[CleanupRow]) -> Cleaned:
    removed = [entry for entry in entries if entry.reason == cleaning.REMOVABLE]
    kept = [entry for entry in entries if entry.reason != cleaning.REMOVABLE]
    unwanted = any(entry.reason in ("dirty", "not_landed") for entry in kept)
    return Cleaned(removed=removed, kept=kept, message=cleaning.DISCARD_HINT if unwanted else "")


def _assess_worktree(ctx: Context, worktree: Worktree, used: set[str], *, free: bool) -> CleanupRow:
    reason, files = cleaning.assess_removal(ctx, worktree, used) if free else cleaning.RemovalVerdict("in_use")
    if reason == cleaning.REMOVABLE:
        files = cleaning.list_ignored_files(ctx, worktree)
        why = "nothing is left to land" + (f"; ignored files go too: {name_files(files)}" if files else "")
    else:
        why = f"kept: {cleaning.KEEP_REASONS[reason]}" + (f" ({name_files(files)})" if files else "")
    return CleanupRow(worktree.name, worktree.path, worktree.branch, reason, why, list_files(files[:20]))


def _remove_if_safe(ctx: Context, worktree: Worktree, used: set[str]) -> CleanupRow:
    """Check the worktree again, since removing the others took time, and remove it if nothing would be lost."""
    ctx.progress(f"Checking {worktree.name}")
    with ctx.locks.attempt(worktree.id, 5) as free:
        entry = _assess_worktree(ctx, worktree, used, free=free)
        if entry.reason != cleaning.REMOVABLE:
            cleaning.save_verdict(ctx, worktree, cleaning.RemovalVerdict(entry.reason))
            return entry
        try:
            cleaning.remove_worktree(ctx, worktree)
        except (RostraError, OSError) as error:
            entry.reason, entry.why = "remove_failed", f"kept: {error}"
            ctx.warnings["remove_failed"] = "Not every worktree could be removed."
        return entry
