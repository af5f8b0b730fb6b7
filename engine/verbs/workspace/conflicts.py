import tempfile

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace.radar import conflicts
from rostra.engine.workspace.radar.conflict_radar import Radar


class Conflicts(Result, kw_only=True):
    conflicts: list[conflicts.Conflict]
    checked: int
    unchecked: list[str]
    """The members whose worktrees git could not read."""


@query(
    Nothing,
    Conflicts,
    "workspace:read",
    columns={"conflicts": ("one", "other", "paths")},
    examples=["rostra workspace conflicts"],
)
def verb(ctx: Context, request: Nothing) -> Conflicts:
    """List the live worktrees that would not merge with each other or with the target.

    These are real trial merges of the files as they are now, committed or not. No index or ref is touched.
    """
    everyone, found, checked = conflicts.list_live_worktrees(ctx), [], 0
    unchecked: dict[str, str] = {}
    for project in worktree_lookup.list_projects(ctx):
        if live := [each for each in everyone if each.project == project]:
            ctx.progress(f"Comparing {format_count(len(live), 'worktree')}")
            with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
                radar = Radar(ctx, project, folder)
                found += radar.sweep(live, radar.git.branches())
            checked += len(radar.tracks)
            unchecked |= {each.name: radar.unchecked[each.id] for each in live if each.id in radar.unchecked}
    known = {each.id: each.since for each in conflicts.list_current(ctx)}
    for conflict in found:
        conflict.since = known.get(conflict.id, conflict.since)
    if unchecked:
        ctx.warnings["worktree_unreadable"] = " ".join(
            f"{name} was not checked: {why}" for name, why in unchecked.items()
        )
    message = f"{format_count(len(found), 'conflict')} among {format_count(checked, 'live worktree')}."
    return Conflicts(message=message, conflicts=found, checked=checked, unchecked=list(unchecked))
