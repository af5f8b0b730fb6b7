"""Stores the conflicts that the radar last found, for screens and advice. Nothing here runs git."""

from typing import Any, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.fleet.members import ENDED, LIVE
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.workspace import race_entries, renames
from rostra.engine.workspace.worktrees import WORKTREES, Worktree


class LiveWorktree(NamedTuple):
    """A worktree whose work has yet to land: that of an open assignment, or of a running member without one."""

    worktree: Worktree
    name: str
    """Its member's name, which may have changed since the worktree was made."""
    state: str | None = None
    """Its member's state."""
    state_since: float | None = None
    race: str | None = None
    """Its race. Only one entry lands, so they do not conflict with each other."""

    @property
    def id(self) -> str:
        return self.worktree.id

    @property
    def is_stopped(self) -> bool:
        """Whether no member runs in it, and no task waits for its work to land."""
        worktree = self.worktree
        awaited = worktree.assigned and not (worktree.result and worktree.result == worktree.landed_result)
        return self.state in (None, *ENDED) and not awaited

    @property
    def project(self) -> str:
        return self.worktree.project

    @property
    def target(self) -> str | None:
        return self.worktree.target

    @property
    def member_id(self) -> str | None:
        return self.worktree.member_id

    @property
    def task_id(self) -> str | None:
        return self.worktree.task_id


class Conflict(Struct, kw_only=True):
    id: str
    project: str
    one: str
    """The name of the first member."""
    other: str
    """The name of the second member, or of the target branch."""
    worktree_ids: list[str]
    member_ids: list[str]
    task_ids: list[str]
    with_target: bool
    paths: list[str]
    since: float


CONFLICTS = Table("conflicts", Conflict, json=["worktree_ids", "member_ids", "task_ids", "paths"])
_LIVE = f"""state = 'ready' AND kind = 'work' AND CASE WHEN task_id IS NULL
    THEN member_id IN (SELECT id FROM members WHERE {LIVE})
    ELSE assigned AND NOT coalesce(landed_result = result, 0) END
ORDER BY id"""


def list_live_worktrees(ctx: Context) -> list[LiveWorktree]:
    return add_members(ctx, WORKTREES.select(ctx.store, _LIVE))


def list_ready_worktrees(ctx: Context) -> list[LiveWorktree]:
    """Return every worktree for work, also those in which no one works and those whose `setup` failed."""
    ready = WORKTREES.select(ctx.store, "state IN ('ready', 'failed') AND kind = 'work' ORDER BY id")
    return add_members(ctx, [renames.follow_rename(ctx, each) for each in ready])


def add_members(ctx: Context, found: list[Worktree]) -> list[LiveWorktree]:
    if not found:
        return []
    races = race_entries.map_races(ctx)
    sql = "SELECT id, name, state, state_since FROM members WHERE id IN (SELECT member_id FROM present_worktrees)"
    members = {row[0]: row[1:] for row in ctx.store.rows(sql)}
    return [
        LiveWorktree(each, *members.get(each.member_id, (each.name,)))._replace(race=races.get(each.id))
        for each in found
    ]


def list_current(ctx: Context) -> list[Conflict]:
    """Return the stored conflicts of every project's live worktrees, oldest first."""
    stored = CONFLICTS.select(ctx.store, "1 ORDER BY since, id")
    ids = {each.id for each in list_live_worktrees(ctx)} if stored else set()
    return [conflict for conflict in stored if ids.issuperset(conflict.worktree_ids)]


def list_touched_paths(ctx: Context) -> list[tuple[LiveWorktree, list[str]]]:
    """Return each live worktree with the paths in which it differs from its target."""
    return [(each, each.worktree.touched) for each in list_live_worktrees(ctx)]


def replace_all(ctx: Context, found: list[Conflict]) -> None:
    """Replace the stored conflicts with `found`. One that persists keeps its `since`, and gets no new event."""
    with ctx.store.transaction():
        stored = {conflict.id: conflict for conflict in CONFLICTS.select(ctx.store)}
        for conflict in found:
            if old := stored.pop(conflict.id, None):
                CONFLICTS.update(ctx.store, old, one=conflict.one, other=conflict.other, paths=conflict.paths)
                continue
            CONFLICTS.insert(ctx.store, conflict)
            task_id = next(iter(conflict.task_ids), None)
            run_id = ctx.store.value("SELECT run_id FROM task_numbers WHERE id = ?", task_id)
            facts: dict[str, Any] = {"one": conflict.one, "other": conflict.other, "paths": conflict.paths[:10]}
            events.record(ctx.store, "workspace.conflict", run_id=run_id, task_id=task_id, **facts)
        for gone in stored:
            CONFLICTS.delete(ctx.store, "id = ?", gone)
