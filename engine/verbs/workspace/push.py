from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.forge import opening
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing
from rostra.engine.workspace import remotes
from rostra.engine.workspace.landing import remote_branch
from rostra.engine.workspace.lifetime import handmade


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    remote: Annotated[str | None, arg("The remote; by default the one that the target follows.")] = None
    branch: Annotated[str | None, arg("The branch's name there; by default its own.")] = None


class Pushed(Result, kw_only=True):
    name: str
    remote: str
    branch: str
    commit: str
    before: str | None = None
    """The remote branch's tip before the push."""
    remote_mutated: bool = False


@mutation(
    Request,
    Pushed,
    "remote:push",
    settle=lambda ctx, request: None,
    supervised=False,
    examples=["rostra workspace push search -x", "rostra workspace push search --remote fork --branch search -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Pushed]:
    """Push a worktree's commits to a git remote, with your credentials.

    After an amend or a rebase it replaces what Rostra pushed before, but never a commit that someone else pushed.
    """
    if request.remote or request.branch:
        ctx.require(OPERATOR)
    worktree, commit = outgoing.find_commit_to_push(ctx, worktree_lookup.find_place(ctx, request.target))
    planned = opening.plan_push(ctx, worktree, request.remote, request.branch)
    preview = Pushed(name=worktree.name, remote=planned.remote, branch=planned.branch, commit=commit)
    remotes.warn_if_behind(ctx, worktree.project, worktree.target)
    if bypassed := opening.find_bypassed_pull(ctx, worktree, planned):
        ctx.warnings["pull_request_elsewhere"] = (
            f"This is a copy: #{bypassed.number} and later pushes keep their branch."
        )

    def execute() -> Pushed:
        stored = handmade.store_worktree(ctx, worktree)
        push = remote_branch.push_copy if bypassed else opening.push_and_note
        before = push(ctx, stored, replace(planned, worktree_id=stored.id), commit).before
        if before == commit:
            message = f"{planned.destination} is already at {commit[:12]}."
            return replace(preview, reason_code="already_pushed", message=message, before=before)
        message = f"Pushed {commit[:12]} to {planned.destination}."
        return replace(preview, reason_code="pushed", message=message, before=before, remote_mutated=True)

    return Plan(f"push {commit[:12]} of {worktree.name} to {planned.destination}", preview, execute)
