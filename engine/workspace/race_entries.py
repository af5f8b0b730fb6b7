"""The worktrees that take part in a race, as they are stored."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.store.table import Table


class RaceEntry(Struct, kw_only=True):
    worktree_id: str
    project: str
    race: str
    prompt: str
    """The start of the prompt's first line."""
    backend: str
    model: str | None
    checked: int = 0
    """The number of the checkpoint at which it was last checked."""
    kept: bool = False


ENTRIES = Table("race_entries", RaceEntry, key="worktree_id")
PRESENT = "worktree_id IN (SELECT id FROM present_worktrees)"


def add(ctx: Context, entries: list[RaceEntry]) -> None:
    """Store a new race, in place of an ended one of the same name."""
    with ctx.store.transaction():
        ENTRIES.delete(ctx.store, "project = ? AND race = ?", entries[0].project, entries[0].race)
        for entry in entries:
            ENTRIES.insert(ctx.store, entry)


def mark_checked(ctx: Context, entry: RaceEntry, checkpoint: int) -> None:
    ENTRIES.update(ctx.store, entry, checked=checkpoint)


def mark_kept(ctx: Context, entry: RaceEntry) -> None:
    sql = "UPDATE race_entries SET kept = worktree_id = ? WHERE project = ? AND race = ?"
    ctx.store.change(sql, entry.worktree_id, entry.project, entry.race)


def list_open(ctx: Context) -> list[RaceEntry]:
    """Return the entries that still compete, of every project, oldest first."""
    return ENTRIES.select(ctx.store, f"{PRESENT} AND NOT kept ORDER BY rowid")


def map_races(ctx: Context) -> dict[str, str]:
    """Return the name of the race in which each worktree competes, by the worktree's id."""
    return {entry.worktree_id: entry.race for entry in list_open(ctx)}
