"""What the radar last saw, for screens and advice. Nothing here runs git."""

from typing import Any, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.fleet.members import LIVE
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.work.assignments import OPEN
from rostra.engine.workspace.worktrees import WORKTREES


class Live(NamedTuple):
    """A worktree whose work is still to land: of an open assignment, or of a running member that has none."""

    id: str
    project: str
    target: str | None
    branch: str
    name: str
    member_id: str | None
    task_id: str | None
    state: str | None
    state_since: float | None


class Conflict(Struct, kw_only=True):
    id: str
    project: str
    one: str
    """A member's name."""
    other: str
    """Another's, or the target branch."""
    worktree_ids: list[str]
    member_ids: list[str]
    task_ids: list[str]
    with_target: bool
    paths: list[str]
    since: float


CONFLICTS = Table("conflicts", Conflict, json=["worktree_ids", "member_ids", "task_ids", "paths"])
_LIVE = f"""
SELECT w.id, w.project, coalesce(a.target, w.target), w.branch, coalesce(m.name, w.name), w.member_id, a.task_id,
       m.state, m.state_since
FROM worktrees w
LEFT JOIN members m ON m.id = w.member_id
LEFT JOIN assignments a ON a.member_id = w.member_id AND a.worktree = w.path
WHERE w.state = 'ready' AND w.kind = 'work' AND CASE WHEN a.id IS NULL THEN m.{LIVE}
    ELSE a.{OPEN} AND NOT (a.state = 'submitted' AND coalesce(a.integrated_result = a.result, 0)) END
ORDER BY w.id"""


def live(ctx: Context) -> list[Live]:
    return [Live(*row) for row in ctx.store.rows(_LIVE)]


def current(ctx: Context) -> list[Conflict]:
    """Of every project, oldest first."""
    stored = CONFLICTS.select(ctx.store, "1 ORDER BY since, id")
    ids = {each.id for each in live(ctx)} if stored else set()
    return [conflict for conflict in stored if ids.issuperset(conflict.worktree_ids)]


def touched(ctx: Context) -> list[tuple[Live, list[str]]]:
    """Who is touching what: each live worktree with the paths in which it differs from its target."""
    return [(each, worktree.touched) for each in live(ctx) if (worktree := WORKTREES.get(ctx.store, each.id))]


def keep(ctx: Context, found: list[Conflict]) -> None:
    """Make the table say this. A conflict that goes on keeps its `since`, and is announced once."""
    with ctx.store.transaction():
        stored = {conflict.id: conflict for conflict in CONFLICTS.select(ctx.store)}
        for conflict in found:
            if old := stored.pop(conflict.id, None):
                CONFLICTS.update(ctx.store, old, one=conflict.one, other=conflict.other, paths=conflict.paths)
                continue
            CONFLICTS.insert(ctx.store, conflict)
            task_id = next(iter(conflict.task_ids), None)
            run_id = ctx.store.value("SELECT run_id FROM assignments WHERE task_id = ?", task_id)
            facts: dict[str, Any] = {"one": conflict.one, "other": conflict.other, "paths": conflict.paths[:10]}
            events.record(ctx.store, "workspace.conflict", run_id=run_id, task_id=task_id, **facts)
        for gone in stored:
            CONFLICTS.delete(ctx.store, "id = ?", gone)
