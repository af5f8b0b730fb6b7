from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.text import format_count
from rostra.engine.work import assignments, submissions, worktree_lookup
from rostra.engine.workspace import integration, worktrees
from rostra.engine.workspace.combining import Strategy
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.integration import Submission
from rostra.engine.workspace.worktrees import ALL_WORKTREES


class Request(Struct):
    target: Annotated[
        str | None, arg("A member, or a worktree's name, branch or path.", positional=True, kind="worktree")
    ] = None
    assignment: worktree_lookup.AssignmentOption = None
    onto: worktree_lookup.Onto = None
    strategy: Annotated[Strategy, arg("Put its commits on top of the target, or add a merge commit.")] = "rebase"
    no_validate: Annotated[bool, arg("Skip [workspace] validate. Only the operator may.")] = False


class Integrated(Result, kw_only=True):
    name: str
    worktree: str
    assignment_id: str | None
    task_id: str | None
    target_branch: str
    result: str
    strategy: str
    integration_id: str | None = None
    before: str | None = None
    commit: str | None = None
    """The target's tip once the result had landed."""
    files: list[str] = []
    validated: bool = False
    target_mutated: bool = False


def _find_submission(ctx: Context, request: Request) -> Submission:
    if request.target is None and request.assignment is None:
        raise Usage("invalid_arguments", "Name a TARGET or --assignment. See `rostra workspace list`.")
    if request.assignment and not (request.target or request.onto):
        return submissions.read_task_result(ctx, assignments.get(ctx, request.assignment))
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    return submissions.find_submission(ctx, place, request.onto)


@mutation(
    Request,
    Integrated,
    "workspace:integrate",
    settle=lambda ctx, request: None,
    examples=["rostra workspace integrate search -x", "rostra workspace integrate --assignment 3 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Integrated]:
    """Land a worktree's commits on its target branch, if the two combine and pass `validate`.

    For a task, this lands the submitted result. It is built and checked away from your checkout.
    A refusal names the files and changes nothing.
    """
    if request.no_validate or request.onto:
        ctx.require(OPERATOR)
    submission, validate = _find_submission(ctx, request), not request.no_validate
    worktree, target = submission.worktree, submission.target
    about = Integrated(
        name=worktree.name,
        worktree=worktree.path,
        assignment_id=submission.assignment_id,
        task_id=worktree.task_id if submission.assignment_id else None,
        target_branch=target,
        result=submission.result,
        strategy=request.strategy,
    )

    def execute() -> Integrated:
        attempt = submissions.integrate(ctx, submission, request.strategy, validate=validate)
        done = replace(about, next_action="close_task" if submission.assignment_id else "clean_worktree")
        if attempt is None:
            stored = ALL_WORKTREES.get(ctx.store, worktree.id) or worktrees.find_by_path(ctx, worktree.path)
            commit = (stored and stored.landed_commit) or ""
            message = f"It had already landed, as {commit[:12]}."
            return replace(done, reason_code="already_integrated", commit=commit, message=message)
        moved, tip = attempt.outcome == "integrated", (attempt.commit or "")[:12]
        landed = f"Landed {format_count(len(attempt.files), 'file')} on {target}, now at {tip}."
        checked = " `validate` passed." if attempt.validated else " No `validate` was run."
        return replace(
            done,
            reason_code=attempt.outcome or "",
            message=landed + checked if moved else f"{target} already holds this work, and stays at {tip}.",
            integration_id=attempt.id,
            before=attempt.before,
            commit=attempt.commit,
            files=attempt.files,
            validated=attempt.validated,
            target_mutated=moved,
        )

    # A real run makes its checks when its turn in the queue has come, and stores what they find.
    if (ctx.operation_id and ctx.locks.held(ctx.operation_id)) or submissions.is_landed(ctx, submission):
        return Plan("change nothing, since the result has already landed", about, execute)
    built = integration.preview_integration(ctx, submission, request.strategy, validate=validate)
    first = "run `validate` on the combined result, then " if built.validate else ""
    what = (
        f"{first}land {name_files(built.files)} on {target}" if built.files else f"record that {target} has this work"
    )
    unchecked = "No `validate` will check it first." if built.files and not built.validate else ""
    return Plan(what, replace(about, message=unchecked, before=built.before, files=list_files(built.files)), execute)
