from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import join_sentences
from rostra.engine.forge import opening
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing, submissions
from rostra.engine.workspace import remotes
from rostra.engine.workspace.change.expectations import Expect
from rostra.engine.workspace.change.inspection import Allow
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import pipeline, pushing
from rostra.engine.workspace.landing.pipeline import Options, Prepared
from rostra.engine.workspace.landing.remote_branch import RemoteDestination


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    remote: Annotated[str | None, arg("The remote; by default the one that the target follows.")] = None
    branch: Annotated[str | None, arg("The branch's name there; by default its own.")] = None
    expect: Expect = None
    allow: Allow = []


class Pushed(Result, kw_only=True):
    name: str
    remote: str
    branch: str
    commit: str
    change_id: str | None = None
    files: list[str] = []
    withheld: list[str] = []
    """Files of which a commit held a version that is not pushed."""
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

    Only its own change goes, without commits of yours that the remote lacks.
    After an amend or a rebase it replaces what Rostra pushed before, but never a commit that someone else pushed.
    """
    if request.remote or request.branch:
        ctx.require(OPERATOR)
    submission = outgoing.find_submission(ctx, worktree_lookup.find_place(ctx, request.target))
    worktree, options = submission.get_worktree(), Options(request.expect, request.allow, check=None)
    planned = opening.plan_push(ctx, worktree, request.remote, request.branch)
    remotes.warn_if_behind(ctx, worktree.project, worktree.target)
    if bypassed := opening.find_bypassed_pull(ctx, worktree, planned):
        ctx.warnings["pull_request_elsewhere"] = (
            f"This is a copy: #{bypassed.number} and later pushes keep their branch."
        )

    def describe(prepared: Prepared, words: str = "") -> Pushed:
        return Pushed(
            message=join_sentences(words, prepared.describe_withheld()),
            name=worktree.name,
            remote=planned.remote,
            branch=planned.branch,
            commit=prepared.built.commit,
            change_id=prepared.change.id,
            files=list_files(prepared.files),
            withheld=list_files(prepared.withheld),
        )

    def push(prepared: Prepared) -> Pushed:
        commit = prepared.built.commit
        done = (
            pushing.push_copy(ctx, worktree, planned, commit)
            if bypassed
            else opening.push_and_note(ctx, planned, prepared)
        )
        if done.before == commit:
            words = f"{planned.destination} is already at {commit[:12]}."
            return replace(describe(prepared, words), reason_code="already_pushed", before=done.before)
        words = f"Pushed {commit[:12]} to {planned.destination}."
        return replace(describe(prepared, words), reason_code="pushed", before=done.before, remote_mutated=True)

    def execute() -> Pushed:
        return pipeline.run(ctx, submissions.store_worktree(ctx, submission), to, options)[1]

    to = RemoteDestination(planned, push)
    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    preview = describe(pipeline.preview(ctx, submission, to, options)[0])
    return Plan(f"push {preview.commit[:12]} of {worktree.name} to {planned.destination}", preview, execute)
