import os

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Plan, Result, mutation
from rostra.engine.errors import RostraError
from rostra.engine.system import processes
from rostra.engine.system.text import count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import cleaning
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class Entry(Struct):
    name: str
    path: str
    branch: str | None
    reason: str
    why: str
    files: list[str]
    """Of one that is kept, the files that keep it. Of one that goes, the ignored files that go with it."""


class Cleaned(Result, kw_only=True):
    removed: list[Entry]
    """In a dry run, those that would be."""
    kept: list[Entry]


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
    """Remove Rostra's worktrees, with their branches, where they are unused, clean and landed."""
    ours = [
        each
        for root in worktree_lookup.list_projects(ctx)
        for each in WORKTREES.select(ctx.store, "project = ? AND NOT made_by_hand", root)
    ]
    used = {os.path.realpath(ctx.cwd), *processes.working_folders(), *processes.open_files()} if ours else set()

    def execute() -> Cleaned:
        done = _sorted([_clean(ctx, worktree, used) for worktree in ours])
        done.reason_code = "worktrees_removed" if done.removed else "nothing_to_clean"
        told = f"Removed {count(len(done.removed), 'worktree')} and kept {len(done.kept)}."
        done.message = f"{told} {done.message}".strip()
        return done

    preview = _sorted([_judged(ctx, worktree, used, free=not ctx.locks.held(worktree.id)) for worktree in ours])
    what = f"remove {count(len(preview.removed), 'worktree')} and keep {len(preview.kept)}"
    return Plan(what if ours else "change nothing, since Rostra has no worktree here", preview, execute)


def _sorted(entries: list[Entry]) -> Cleaned:
    removed = [entry for entry in entries if entry.reason == cleaning.REMOVABLE]
    kept = [entry for entry in entries if entry.reason != cleaning.REMOVABLE]
    unwanted = any(entry.reason in ("dirty", "not_landed") for entry in kept)
    return Cleaned(removed=removed, kept=kept, message=cleaning.GIVING_UP if unwanted else "")


def _judged(ctx: Context, worktree: Worktree, used: set[str], *, free: bool) -> Entry:
    reason, files = cleaning.judge(ctx, worktree, used) if free else cleaning.Verdict("in_use")
    if reason == cleaning.REMOVABLE:
        files = cleaning.ignored(ctx, worktree)
        why = "nothing is left to land" + (f"; ignored files go too: {name_files(files)}" if files else "")
    else:
        why = f"kept: {cleaning.KEPT[reason]}" + (f" ({name_files(files)})" if files else "")
    return Entry(worktree.name, worktree.path, worktree.branch, reason, why, list_files(files[:20]))


def _clean(ctx: Context, worktree: Worktree, used: set[str]) -> Entry:
    """Judged again at the last moment, since removing the others took time."""
    ctx.progress(f"Checking {worktree.name}")
    with ctx.locks.attempt(worktree.id, 5) as free:
        entry = _judged(ctx, worktree, used, free=free)
        if entry.reason != cleaning.REMOVABLE:
            cleaning.note(ctx, worktree, cleaning.Verdict(entry.reason))
            return entry
        try:
            cleaning.remove(ctx, worktree)
        except (RostraError, OSError) as error:
            entry.reason, entry.why = "remove_failed", f"kept: {error}"
            ctx.warnings["remove_failed"] = "Not every worktree could be removed."
        return entry
