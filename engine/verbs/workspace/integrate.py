from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.system.text import count
from rostra.engine.work import assignments, worktree_lookup
from rostra.engine.workspace import integration
from rostra.engine.workspace.combining import Strategy


class Request(Struct):
    assignment: assignments.AssignmentRef
    strategy: Annotated[Strategy, arg("Put its commits on top of the target, or add a merge commit.")] = "rebase"
    no_validate: Annotated[bool, arg("Skip [workspace] validate. Only the operator may.")] = False


class Integrated(Result, kw_only=True):
    assignment_id: str
    task_id: str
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


@mutation(
    Request,
    Integrated,
    "workspace:integrate",
    settle=lambda ctx, request: None,
    examples=["rostra workspace integrate --assignment 3 -x", "rostra workspace integrate --assignment as-01J -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Integrated]:
    """Land a submitted result on the target branch, if the two combine and pass `validate`.

    The result is built and checked away from your checkout. A refusal names the files and changes nothing.
    """
    if request.no_validate:
        ctx.require(OPERATOR)
    assignment = assignments.get(ctx, request.assignment)
    result, target = integration.submission(ctx, assignment)
    validate = not request.no_validate
    about = Integrated(
        assignment_id=assignment.id,
        task_id=assignment.task_id,
        target_branch=target,
        result=result,
        strategy=request.strategy,
    )

    def execute() -> Integrated:
        attempt = integration.integrate(ctx, assignment, request.strategy, validate=validate)
        commit = assignments.get(ctx, assignment.id).integrated_commit or ""
        done = replace(about, next_action="close_task", commit=commit)
        if attempt is None:
            return replace(done, reason_code="already_integrated", message=f"It had already landed, as {commit[:12]}.")
        moved = attempt.outcome == "integrated"
        landed = f"Landed {count(len(attempt.files), 'file')} on {target}, now at {commit[:12]}."
        checked = " `validate` passed." if attempt.validated else " No `validate` was run."
        return replace(
            done,
            reason_code=attempt.outcome or "",
            message=landed + checked if moved else f"{target} already holds this work, and stays at {commit[:12]}.",
            integration_id=attempt.id,
            before=attempt.before,
            files=attempt.files,
            validated=attempt.validated,
            target_mutated=moved,
        )

    # A real run makes its checks when its turn in the queue has come, and stores what they find.
    if assignment.integrated or (ctx.operation_id and ctx.locks.held(ctx.operation_id)):
        return Plan("change nothing, since the result has already landed", about, execute)
    built = integration.preview(ctx, assignment, request.strategy, validate=validate)
    first = "run `validate` on the combined result, then " if built.validate else ""
    what = (
        f"{first}land {worktree_lookup.named(built.files)} on {target}"
        if built.files
        else f"record that {target} has this work"
    )
    unchecked = "No `validate` will check it first." if built.files and not built.validate else ""
    return Plan(
        what, replace(about, message=unchecked, before=built.before, files=worktree_lookup.listed(built.files)), execute
    )
