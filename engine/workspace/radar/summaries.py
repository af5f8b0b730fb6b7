"""What was last read of each worktree, stored so that a screen can list them without running git."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.store.table import Table


class Summary(Struct, kw_only=True):
    worktree_id: str
    added: int | None = None
    removed: int | None = None
    uncommitted: bool | None = None
    tree: str | None = None
    """The files that these figures describe."""
    target_tip: str | None = None
    conflicts: list[str] = []
    conflicts_with: list[str] = []
    problem: str | None = None
    has_changes: bool = True
    """Whether its target lacks anything of it."""
    stamp: str | None = None
    """For a worktree in which no one works, what tells that it is still as it was read."""


SUMMARIES = Table("worktree_summaries", Summary, key="worktree_id", json=["conflicts", "conflicts_with"])


def read_all(ctx: Context) -> dict[str, Summary]:
    return {each.worktree_id: each for each in SUMMARIES.select(ctx.store)}


def save_changed(ctx: Context, found: list[Summary]) -> None:
    """Store the summaries that differ from the stored ones. With none, nothing is written."""
    stored = read_all(ctx)
    if changed := [each for each in found if stored.get(each.worktree_id) != each]:
        with ctx.store.transaction():
            for each in changed:
                SUMMARIES.delete(ctx.store, "worktree_id = ?", each.worktree_id)
                SUMMARIES.insert(ctx.store, each)
            SUMMARIES.delete(ctx.store, "worktree_id NOT IN (SELECT id FROM present_worktrees)")
