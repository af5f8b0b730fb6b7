"""Races: one prompt in several worktrees. This finds a race, checks its entries and ranks them."""

from contextlib import suppress

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, RostraError
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import submissions
from rostra.engine.workspace import listing, race_entries, turns
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checks import verdicts
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.race_entries import ENTRIES, PRESENT, RaceEntry
from rostra.engine.workspace.worktrees import WORKTREES


class EntryView(Struct, kw_only=True):
    rank: int = 0
    name: str
    """The name of its member and its worktree."""
    backend: str
    model: str | None
    state: str | None
    """Its member's state."""
    check: str | None
    """`passed` or `failed`. Null until its files have been checked as they are now."""
    added: int | None
    removed: int | None
    conflicts: list[str] = []
    worktree: str
    kept: bool = False


def list_names(ctx: Context) -> list[str]:
    """Return the project's undecided races, oldest first."""
    return list(dict.fromkeys(each.race for each in race_entries.list_open(ctx) if each.project == ctx.project))


def find_entries(ctx: Context, name: str) -> list[RaceEntry]:
    """Return the entries of a race whose worktrees are still there. A race of this project goes first."""
    found = ENTRIES.select(ctx.store, f"race = ? AND {PRESENT} ORDER BY rowid", name)
    found = [each for each in found if each.project == ctx.project] or found
    if len(projects := sorted({each.project for each in found})) > 1:
        raise Refused("ambiguous_target", f"Several projects have a race `{name}`. Go to one of {', '.join(projects)}.")
    if not found:
        there = f"There are: {', '.join(names)}." if (names := list_names(ctx)) else "See `rostra race start --help`."
        raise NotFound("race_not_found", f"There is no race `{name}`. {there}")
    return found


def rank_entries(ctx: Context, entries: list[RaceEntry], *, cached: bool = False) -> list[EntryView]:
    """Describe the entries, the best first: by their check, then by size. One that changed nothing is not small."""
    read = listing.list_cached if cached else listing.list_worktrees
    worktrees = {each.id: each for each in read(ctx, entries[0].project)}
    views = [
        EntryView(
            name=seen.name,
            backend=entry.backend,
            model=entry.model,
            state=seen.member_state,
            check=seen.check,
            added=seen.added,
            removed=seen.removed,
            conflicts=seen.conflicts,
            worktree=seen.path,
            kept=entry.kept,
        )
        for entry in entries
        if (seen := worktrees.get(entry.worktree_id))
    ]

    def order(view: EntryView) -> tuple[int, bool, int]:
        size = (view.added or 0) + (view.removed or 0)
        return ["passed", None, "failed"].index(view.check), size == 0, size

    views.sort(key=order)
    for rank, view in enumerate(views, 1):
        view.rank = rank
    return views


def check_if_due(ctx: Context, entry: RaceEntry) -> None:
    """Check an entry whose files have a newer checkpoint than its last check, unless a turn is running."""
    last, worktree = checkpoints.find_last(ctx, entry.worktree_id), WORKTREES.get(ctx.store, entry.worktree_id)
    if not (last and worktree and last.number > entry.checked):
        return
    if any(turns.is_in_turn(ctx, member) for member in turns.list_members(ctx, worktree)):
        return
    if not verdicts.find_of_work(ctx, worktree.id, last.tree):
        # A failure is stored as a verdict, and the listing shows a conflict.
        with suppress(RostraError):
            place = worktree_lookup.Place(worktree.path, worktree.project, worktree.target, worktree, None)
            pipeline.try_out(ctx, submissions.find_work_to_check(ctx, place), pipeline.Options())
    race_entries.mark_checked(ctx, entry, last.number)
