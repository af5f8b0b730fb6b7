from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.fleet import freshness
from rostra.engine.system.text import format_bytes, format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import listing
from rostra.engine.workspace.lifetime import kept_space, moved_projects
from rostra.engine.workspace.lifetime.removed import RemovedView


class Request(Struct):
    cached: Annotated[bool, arg("Run no git, and show what the supervisor last read.")] = False
    removed: Annotated[bool, arg("List the removed worktrees that can be restored instead.")] = False


class Worktrees(Result, kw_only=True):
    worktrees: list[listing.WorktreeView]
    removed: list[RemovedView] = []


COLUMNS = ("name", "branch", "target", "member", "task", "added", "removed", "uncommitted", "check", "conflicts")


@query(
    Request,
    Worktrees,
    "workspace:read",
    columns={"worktrees": COLUMNS, "removed": ("name", "branch", "removed_at", "restorable_until")},
    examples=["rostra workspace list"],
)
def verb(ctx: Context, request: Request) -> Worktrees:
    """List the project's worktrees, with their changes, last check and conflicts.

    A worktree stays listed after its member is deleted. One that you made by hand is listed once a member works in it.
    """
    if request.removed:
        gone = [each for root in worktree_lookup.list_projects(ctx) for each in kept_space.list_measured(ctx, root)]
        held = (
            f" That holds {format_bytes(sum(each.bytes or 0 for each in gone))}, which `workspace clean --purge` frees."
        )
        message = f"{format_count(len(gone), 'worktree')} can be restored.{held if gone else ''}"
        return Worktrees(message=message, worktrees=[], removed=gone)
    if not request.cached:
        freshness.refresh(ctx, probe=False)
        moved_projects.warn_if_moved(ctx)
    read = listing.list_cached if request.cached else listing.list_worktrees
    found = [each for root in worktree_lookup.list_projects(ctx) for each in read(ctx, root)]
    if unread := [f"{each.name} was not read: {each.problem}" for each in found if each.problem]:
        ctx.warnings["worktree_unreadable"] = " ".join(unread)
    if failed := [each.name for each in found if each.setup == "failed"]:
        way = f"`rostra workspace run {failed[0]} --setup -x` tries again."
        ctx.warnings["setup_failed"] = f"{', '.join(failed)} could not be made ready. {way}"
    if troubles := [each.checkpoint_trouble for each in found if each.checkpoint_trouble]:
        ctx.warnings["checkpoint_failed"] = " ".join(troubles)
    none = "There are no worktrees here. Start a member in one with `rostra member create NAME --worktree -x`."
    return Worktrees(message=f"{format_count(len(found), 'worktree')}." if found else none, worktrees=found)
