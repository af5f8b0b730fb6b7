from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused, join_sentences
from rostra.engine.forge import merging, polling, readiness, records
from rostra.engine.forge.base import Method
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing, submissions
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import changes
from rostra.engine.workspace.landing import pipeline, pushing
from rostra.engine.workspace.landing.pipeline import Options, Prepared
from rostra.engine.workspace.landing.remote_branch import CheckFirst, RemoteDestination

_WOULD = {
    "merged": "merge #{number} at {head} into {base}",
    "already_merged": "change nothing, since #{number} is merged into {base}",
    "merge_queued": "put #{number} at {head} in the merge queue of {base}",
    "branch_updated": "first bring #{number} up to date with {base}, as the forge demands, and not merge it yet",
}
_DONE = {
    "merged": "#{number} is merged into {base}.",
    "already_merged": "#{number} was already merged into {base}.",
    "merge_queued": "#{number} is in the merge queue of {base}, and not merged yet.",
    "branch_updated": "#{number} had to be brought up to date with {base}. Merge it once its checks have passed again.",
}


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    method: Annotated[Method | None, arg("By default `[forge] merge_method`, or else the repository's.")] = None
    head: Annotated[str | None, arg("Refuse unless this is the commit that would be merged.", metavar="COMMIT")] = None
    base: Annotated[str | None, arg("Refuse unless this is the branch that it would join.", metavar="BRANCH")] = None
    anyway: Annotated[bool, arg("Merge although a check is red or running, if the forge's rules allow that.")] = False
    check: CheckFirst = None


class Merged(Result, kw_only=True):
    name: str
    number: int | None
    url: str | None
    head: str
    base: str | None = None
    commit: str | None = None
    """The commit that the merge made on the base."""
    merged: bool = False


@mutation(
    Request,
    Merged,
    "forge:merge",
    dangerous=True,
    settle=lambda ctx, request: None,
    examples=["rostra pr merge search -x", "rostra pr merge search --method squash -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Merged]:
    """Merge a worktree's pull request, at the head that Rostra last pushed or showed.

    If the head is another, a check is red or running, or the forge refuses, this exits 5. It never overrides the
    forge's rules. Where they ask for it, this joins the merge queue or first updates the branch, and `merged` is false.
    """
    if request.anyway:
        ctx.require(OPERATOR)
    worktree = worktree_lookup.require_worktree(place := worktree_lookup.find_place(ctx, request.target))
    worktree_lookup.require_in_charge(ctx, worktree)
    pull = records.require_latest(ctx, worktree)
    head = pull.known_head
    if request.head and not head.startswith(request.head):
        message = f"Rostra last pushed or showed {head[:12]}, not {request.head[:40]}. See `rostra pr show`."
        raise Refused("head_changed", message, next_action="inspect_pull_request", head=head)
    source = pushing.find_source(ctx, worktree, head)
    if not worktrees.is_ancestor(ctx, worktree.project, worktrees.tip(ctx, worktree.path), source):
        ctx.warnings["unpushed_commits"] = (
            f"{worktree.name} has commits that are not in #{pull.number}. They stay there."
        )
    outgoing.warn_if_uncommitted(ctx, worktree, pull.number)
    order = merging.Order(head, request.base or pull.base, request.method, request.anyway)
    what, work = "", place.assignment
    if ctx.dry_run:
        lock = ctx.locks.hold(records.lock_name(worktree.id), 20, f"#{pull.number}")
        with lock, polling.use_forge(ctx, records.get_repository(ctx, pull)) as forge:
            pull = merging.read_settled(ctx, forge, pull)
        order = order._replace(base=request.base or pull.base)
        what = _WOULD[merging.choose_step(ctx, pull, order)].format(number=pull.number, head=head[:12], base=order.base)
        _warn_of_surprises(ctx, pull)
    url = pull.facts.url if pull.facts else None
    preview = Merged(name=worktree.name, number=pull.number, url=url, head=head, base=order.base)

    def merge(_: Prepared | None = None) -> Merged:
        children = [each.number for each in records.list_based_on(ctx, pull)]
        done, step = merging.merge_pull(ctx, pull, order)
        assert done.facts
        merged, base = done.state == "merged", done.facts.base_branch
        moved = [f"#{number} is now based on {base}." for number in children if _is_based_on(ctx, done, number, base)]
        if merged:
            _warn_of_surprises(ctx, done)
            remotes.warn_if_behind(ctx, worktree.project, worktree.target)
        return replace(
            preview,
            status="ok" if merged else "warning",
            reason_code=step,
            next_action="inspect_pull_request"
            if not merged
            else "close_task"
            if worktree.assigned
            else "clean_worktree",
            message=join_sentences(_DONE[step].format(number=done.number, base=base), *moved),
            head=done.known_head if step == "branch_updated" else done.head,
            commit=done.facts.merge_commit,
            merged=merged,
        )

    if request.check is None:
        return Plan(what, preview, merge)
    if work and work.state == "submitted" and work.result == source:
        submission = submissions.read_task_result(ctx, work)
    else:
        submission = changes.submit_worktree(worktree, head)
    to, options = RemoteDestination(None, merge), Options(check=request.check)
    if ctx.dry_run:
        pipeline.preview(ctx, submission, to, options)
    return Plan(
        f"check it on the fetched base, then {what}", preview, lambda: pipeline.run(ctx, submission, to, options)[1]
    )


def _is_based_on(ctx: Context, parent: records.Pull, number: int | None, base: str) -> bool:
    where = "repository_id = ? AND number = ? AND json_extract(facts, '$.base_branch') = ?"
    return bool(records.PULLS.count(ctx.store, where, parent.repository_id, number, base))


def _warn_of_surprises(ctx: Context, pull: records.Pull) -> None:
    """Warn of what --anyway passes over, and of a base that is itself a pull request."""
    if (found := readiness.find_obstacle(ctx, pull)) and found.reason_code == "not_green":
        ctx.warnings["not_green"] = f"#{pull.number} is not green. {found.words}"
    if (parent := readiness.find_parent(ctx, pull)) and parent.facts and parent.state == "open":
        ctx.warnings["base_is_pull_request"] = (
            f"It joins #{parent.number}, and does not reach {parent.facts.base_branch} yet."
        )
