from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import RostraError, Usage
from rostra.engine.system.git import escape_undecodable
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment import assignments
from rostra.engine.work.result import submissions, wrapping_up
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.landing.pipeline import Submission
from rostra.engine.workspace.lifetime import removal, removed
from rostra.engine.workspace.lifetime.removed import REMOVALS
from rostra.engine.workspace.worktrees import ALL_WORKTREES


class Request(Struct):
    target: Annotated[
        str | None, arg("A member, or a worktree's name, branch or path.", positional=True, kind="worktree")
    ] = None
    assignment: worktree_lookup.AssignmentOption = None
    onto: worktree_lookup.Onto = None
    strategy: Annotated[Strategy, arg("Put its commits on top of the target, or add a merge commit.")] = "rebase"
    no_validate: Annotated[bool, arg("Skip [workspace] validate. Only the operator may.")] = False
    commit: Annotated[bool, arg("First commit whatever is uncommitted.")] = False
    message: Annotated[
        str | None,
        arg("That commit's message; by default the start of the agent's prompt.", kind="prose", metavar="TEXT"),
    ] = None
    clean: Annotated[bool, arg("Afterwards stop its members and remove the worktree.")] = False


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
    committed: list[str] = []
    """The files that --commit committed, or in a dry run would."""
    commit_message: str | None = None
    stopped: list[str] = []
    removed: bool = False
    ignored: list[str] = []
    """The ignored files that go for good with the worktree."""


def _find_submission(ctx: Context, request: Request) -> tuple[Submission, wrapping_up.WrapUp]:
    if request.target is None and request.assignment is None:
        raise Usage("invalid_arguments", "Name a TARGET or --assignment. See `rostra workspace list`.")
    if request.message is not None and not (request.commit and request.message.strip()):
        raise Usage("invalid_arguments", "--message goes with --commit, and must say what the commit does.")
    if request.assignment and not (request.target or request.onto or request.commit or request.clean):
        return submissions.read_task_result(ctx, assignments.get(ctx, request.assignment)), wrapping_up.WrapUp()
    place = worktree_lookup.find_place(ctx, request.target, request.assignment)
    steps = wrapping_up.plan_steps(ctx, place, commit=request.commit, message=request.message, clean=request.clean)
    if steps.message:
        return submissions.read_worktree_tip(ctx, place, request.onto), steps
    return submissions.find_submission(ctx, place, request.onto), steps


def _settle(ctx: Context, request: Request) -> Integrated | None:
    """Report a run that got as far as removing the worktree. Any earlier step is safe to repeat."""
    removal.finish_interrupted(ctx)
    begun = REMOVALS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    if not (begun and (worktree := ALL_WORKTREES.get(ctx.store, begun.worktree_id))):
        return None
    return Integrated(
        reason_code="integrated",
        message=f"It has landed on {worktree.target}, and its worktree was removed.",
        name=worktree.name,
        worktree=worktree.path,
        assignment_id=None,
        task_id=None,
        target_branch=worktree.target or "",
        result=worktree.landed_result or "",
        strategy=request.strategy,
        commit=worktree.landed_commit,
        target_mutated=True,
        removed=True,
        ignored=begun.ignored,
    )


@mutation(
    Request,
    Integrated,
    "workspace:integrate",
    settle=_settle,
    examples=[
        "rostra workspace integrate search --commit --clean -x",
        "rostra workspace integrate search -x",
        "rostra workspace integrate --assignment 3 -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Integrated]:
    """Land a worktree's commits on its target branch, if the two combine and pass `validate`.

    For a task, this lands the submitted result. It is built and checked away from your checkout.
    A refusal names the files, and leaves the target as it was. --commit and --clean are refused during a turn.
    """
    if request.no_validate or request.onto:
        ctx.require(OPERATOR)
    (submission, steps), validate = _find_submission(ctx, request), not request.no_validate
    worktree, target = submission.worktree, submission.target
    remotes.warn_if_behind(ctx, worktree.project, target)
    about = Integrated(
        name=worktree.name,
        worktree=worktree.path,
        assignment_id=submission.assignment_id,
        task_id=worktree.task_id if submission.assignment_id else None,
        target_branch=target,
        result=submission.result,
        strategy=request.strategy,
        committed=list_files(steps.files),
        commit_message=steps.message,
        ignored=[escape_undecodable(name) for name in steps.cleanup.ignored] if steps.cleanup else [],
    )

    def execute() -> Integrated:
        result = wrapping_up.commit_files(ctx, worktree, steps.message) if steps.message else submission.result
        first = f"Committed {format_count(len(steps.files), 'file')} in {worktree.name}. " if steps.message else ""
        try:
            done = replace(land(submission._replace(result=result)), result=result)
        except RostraError as error:
            if first:
                error.message = first + error.message.replace("Nothing was changed.", "Nothing was landed.")
            elif error.reason_code == "validate_failed" and (left := ctx.warnings.get("uncommitted_work")):
                error.message += f" {left} Add --commit to include them."
            raise
        done.message = first + done.message
        if steps.cleanup:
            done.stopped, done.removed = wrapping_up.clean_up(ctx, steps.cleanup, result)
            done.message += f" Stopped {', '.join(done.stopped)}." if done.stopped else ""
            if not done.removed:
                return replace(done, ignored=[])
            done.message += f" Removed the worktree; {removed.describe_restore(ctx, worktree.name)}"
            done.next_action = "none"
        return done

    def land(submission: Submission) -> Integrated:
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
    if ctx.operation_id and ctx.locks.held(ctx.operation_id):
        return Plan("land it", about, execute)
    foreseen = submissions.add_uncommitted(ctx, submission) if steps.message else submission
    if submissions.is_landed(ctx, foreseen):
        what = wrapping_up.describe_steps(steps, []) or "change nothing"
        return Plan(f"{what}, since the result has already landed", about, execute)
    built = pipeline.preview_integration(ctx, foreseen, request.strategy, validate=validate)
    # A sentence of several steps has no room for the files' names.
    files = format_count(len(built.files), "file") if request.commit or request.clean else name_files(built.files)
    landing = ["run `validate` on the combined result"] if built.validate else []
    landing.append(f"land {files} on {target}" if built.files else f"record that {target} has this work")
    unchecked = "No `validate` will check it first." if built.files and not built.validate else ""
    preview = replace(about, message=unchecked, before=built.before, files=list_files(built.files))
    return Plan(wrapping_up.describe_steps(steps, landing), preview, execute)
