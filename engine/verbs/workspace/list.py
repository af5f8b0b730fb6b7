from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.fleet import freshness
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import listing


class Worktrees(Result, kw_only=True):
    worktrees: list[listing.WorktreeView]


COLUMNS = ("name", "branch", "target", "member", "task", "added", "removed", "uncommitted", "check", "conflicts")


@query(Nothing, Worktrees, "workspace:read", columns={"worktrees": COLUMNS}, examples=["rostra workspace list"])
def verb(ctx: Context, request: Nothing) -> Worktrees:
    """List the project's worktrees, with their changes, last check and conflicts.

    A worktree stays listed after its member is deleted. One that you made by hand is listed once a member works in it.
    """
    freshness.refresh(ctx, probe=False)
    found = [each for root in worktree_lookup.list_projects(ctx) for each in listing.list_worktrees(ctx, root)]
    if unread := [f"{each.name} was not read: {each.problem}" for each in found if each.problem]:
        ctx.warnings["worktree_unreadable"] = " ".join(unread)
    none = "There are no worktrees here. Start a member in one with `rostra member create NAME --worktree -x`."
    return Worktrees(message=f"{format_count(len(found), 'worktree')}." if found else none, worktrees=found)
