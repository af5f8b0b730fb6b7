from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.forge import merging, records, view
from rostra.engine.forge.base import Method
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing, submissions
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import changes
from rostra.engine.workspace.landing import pipeline, pushing
from rostra.engine.workspace.landing.pipeline import Options, Prepared
from rostra.engine.workspace.landing.remote_branch import CheckFirst, RemoteDestination


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    method: Annotated[Method | None, arg("By default `[forge] merge_method`, or else the repository's.")] = None
    head: Annotated[str | None, arg("Refuse unless this is the commit that would be merged.", metavar="COMMIT")] = None
    check: CheckFirst = None


class Merged(Result, kw_only=True):
    name: str
    number: int | None
    url: str | None
    head: str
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

    If the head is another, or the forge refuses, this exits 5. It never overrides the forge's rules.
    """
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
    _warn_unless_green(ctx, pull)
    preview = Merged(name=worktree.name, number=pull.number, url=pull.facts.url if pull.facts else None, head=head)

    def merge(_: Prepared | None = None) -> Merged:
        done, now = merging.merge_pull(ctx, pull, head, request.method)
        assert done.facts
        _warn_unless_green(ctx, done)
        remotes.warn_if_behind(ctx, worktree.project, worktree.target)
        return replace(
            preview,
            reason_code="merged" if now else "already_merged",
            next_action="close_task" if worktree.assigned else "clean_worktree",
            message=f"#{done.number} {'is merged' if now else 'was already merged'} into {done.facts.base_branch}.",
            head=done.head,
            commit=done.facts.merge_commit,
            merged=True,
        )

    into = f" into {pull.facts.base_branch}" if pull.facts else ""
    what, work = f"merge #{pull.number} at {head[:12]}{into}", place.assignment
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


def _warn_unless_green(ctx: Context, pull: records.Pull) -> None:
    """Warn of what speaks against the merge as last read. The forge stops only what its rules forbid."""
    ctx.warnings.pop("not_green", None)
    if pull.facts:
        running = "Checks are still running." * (pull.facts.check_state == "pending")
        found = ("It is closed." * (pull.state == "closed"), view.describe_trouble(pull), running)
        if any(found):
            ctx.warnings["not_green"] = " ".join([f"#{pull.number} is not green.", *filter(None, found)])
