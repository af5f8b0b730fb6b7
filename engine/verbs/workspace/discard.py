from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import join_sentences
from rostra.engine.fleet import observe
from rostra.engine.lifecycle import discarding
from rostra.engine.system.git import escape_undecodable
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace.lifetime import ignored_files, removal, removed
from rostra.engine.workspace.lifetime.removed import REMOVALS
from rostra.engine.workspace.worktrees import ALL_WORKTREES, Worktree


class Request(Struct):
    target: worktree_lookup.NamedWorktree


class Discarded(Result, kw_only=True):
    name: str
    worktree: str
    branch: str | None
    stopped: list[str] = []
    files: list[str] = []
    """The caches, and what `setup` made, which go for good. The largest come first."""
    session_mutated: bool = False


def _report_done(ctx: Context, worktree: Worktree, files: list[str], stopped: list[str]) -> Discarded:
    first = f"Stopped {', '.join(stopped)} and removed" if stopped else "Removed"
    return Discarded(
        reason_code="worktree_discarded",
        message=f"{first} the worktree {worktree.name}. {removed.describe_restore(ctx, worktree.name)}",
        name=worktree.name,
        worktree=worktree.path,
        branch=worktree.branch,
        stopped=stopped,
        files=files,
        session_mutated=bool(stopped),
    )


def _settle(ctx: Context, request: Request) -> Discarded | None:
    removal.finish_interrupted(ctx)
    begun = REMOVALS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    worktree = begun and ALL_WORKTREES.get(ctx.store, begun.worktree_id)
    return _report_done(ctx, worktree, begun.ignored, []) if begun and worktree else None


@mutation(
    Request,
    Discarded,
    "worktree:discard",
    dangerous=True,
    full_disk="use_spare",
    settle=_settle,
    examples=["rostra workspace discard search -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Discarded]:
    """Stop the members in a worktree and remove it, with its work and the branch that Rostra made for it.

    `workspace restore` brings back everything but caches and what `setup` made.
    """
    observe.fleet(ctx)
    worktree = worktree_lookup.find_named_worktree(ctx, request.target)
    worktree_lookup.require_in_charge(ctx, worktree)
    planned = discarding.plan_discard(ctx, worktree)
    files, names = [escape_undecodable(name) for name in planned.ignored], [each.name for each in planned.members]

    def execute() -> Discarded:
        return _report_done(ctx, worktree, files, [each.name for each in discarding.discard_worktree(ctx, planned)])

    way = join_sentences(discarding.describe_effects(ctx, planned), removed.describe_restore(ctx, worktree.name))
    preview = replace(_report_done(ctx, worktree, files, names), message=way, session_mutated=False)
    first, lost = f"stop {', '.join(names)} and " if names else "", ignored_files.describe_ignored(planned.ignored)
    return Plan(f"{first}remove the worktree {worktree.name}{lost and f'; {lost}'}", preview, execute)
