"""Merges a pull request, at the head that Rostra last pushed or showed and at no other."""

from rostra.engine.context import Context
from rostra.engine.errors import OutcomeUnknown, Refused, Unavailable
from rostra.engine.forge import opening, polling, records
from rostra.engine.forge.base import Method, RateLimited
from rostra.engine.forge.records import Pull
from rostra.engine.work.result import task_trailer


def require_mergeable(pull: Pull, head: str, name: str) -> None:
    """Check a pull request as it was last read."""
    if pull.state == "closed":
        raise Refused("pull_request_closed", f"#{pull.number} is closed. Reopen it on the forge first.")
    if pull.head != head:
        way = f"Look at it with `rostra pr show {name}`, then merge again."
        message = f"The head of #{pull.number} is {pull.head[:12]}, but Rostra last pushed or showed {head[:12]}. {way}"
        raise Refused("head_changed", message, next_action="inspect_pull_request", head=pull.head)


def require_live_base(ctx: Context, pull: Pull) -> None:
    """Refuse to merge into the branch of a parent whose own pull request has ended, since that leads nowhere."""
    where = "repository_id = ? AND json_extract(facts, '$.head_branch') = ? AND number != ? ORDER BY number DESC"
    base = pull.facts and pull.facts.base_branch
    parent = records.PULLS.first(ctx.store, where, pull.repository_id, base, pull.number)
    if parent and parent.facts and parent.state in ("merged", "closed"):
        cause = f"#{pull.number} is based on {base}, whose #{parent.number} is {parent.state}."
        remedy = f"On the forge, change its base to {parent.facts.base_branch}."
        raise Refused("base_has_ended", cause, remedy=remedy, next_action="inspect_pull_request")


def merge_pull(ctx: Context, pull: Pull, head: str, method: Method | None) -> tuple[Pull, bool]:
    """Merge a pull request at `head`. Return it, and whether this call merged it. It is safe to repeat."""
    worktree = records.get_worktree(ctx, pull)
    lock = ctx.locks.hold(records.lock_name(worktree.id), opening.LOCK_SECONDS, f"#{pull.number}")
    with lock, polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge:
        pull = polling.refresh_pull(ctx, forge, records.reload_pull(ctx, pull))
        if pull.state == "merged":
            return pull, False
        require_mergeable(pull, head, worktree.name)
        require_live_base(ctx, pull)
        assert pull.facts
        trailer = task_trailer.format_trailer(worktree.task_id) if worktree.task_id else None
        try:
            forge.merge_pull(pull.facts, head, method or ctx.config.forge.merge_method, trailer)
            pull = polling.refresh_pull(ctx, forge, pull)
        except RateLimited:
            raise
        except Unavailable as error:
            message = f"#{pull.number} may or may not be merged. {error.message} See `rostra pr show {worktree.name}`."
            raise OutcomeUnknown("merge_unknown", message) from None
        if pull.state != "merged":
            raise OutcomeUnknown(
                "merge_unknown", f"The forge took the merge, but shows #{pull.number} as {pull.state}."
            )
        return pull, True
