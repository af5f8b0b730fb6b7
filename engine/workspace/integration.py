"""Landing a submitted result on its target: build, validate, advance."""

import time
from typing import NamedTuple

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import Refused, RostraError
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.work import assignments, run_opening, target_branch, worktree_lookup
from rostra.engine.work.assignments import Assignment
from rostra.engine.workspace import combining, integration_attempts, landing, setup, snapshots, worktrees
from rostra.engine.workspace.combining import Strategy
from rostra.engine.workspace.integration_attempts import INTEGRATIONS, Integration

QUEUE_SECONDS = 3600


class Built(NamedTuple):
    before: str
    commit: str
    files: list[str]
    validate: str | None = None
    timeout_seconds: float = 0


def submission(ctx: Context, assignment: Assignment) -> tuple[str, str]:
    """Its result and its target, if it is one that can be integrated."""
    if assignment.kind != "work":
        raise Refused("not_submitted", f"{assignment.id} is a review. Integrate {assignment.reviews} instead.")
    if assignment.state != "submitted" and not assignment.integrated:
        message = f"{assignment.id} is {assignment.state}. Only a result that `finish` has submitted is integrated."
        raise Refused("not_submitted", message, next_action="inspect_task")
    if assignment.result is None or assignment.target is None:
        message = f"{assignment.id} has no commit to land. Run `rostra task close {assignment.task_id} --summary TEXT`."
        raise Refused("nothing_to_integrate", message, next_action="close_task")
    if not assignment.integrated:
        run_opening.changing(ctx, assignment.run_id)
    return assignment.result, assignment.target


def preview(ctx: Context, assignment: Assignment, strategy: Strategy, *, validate: bool) -> Built:
    """Every check but `validate` itself, with nothing left in the repository."""
    with snapshots.trial(worktrees.git(ctx, assignment.project)) as (aside, _):
        return _build(ctx, aside, assignment, strategy, validate)


def _build(ctx: Context, git: Git, assignment: Assignment, strategy: Strategy, validate: bool) -> Built:
    result, target = submission(ctx, assignment)
    target_branch.require(ctx, assignment.project, target)
    before = worktrees.tip(ctx, assignment.project, target)
    title = ctx.store.value("SELECT title FROM tasks WHERE id = ?", assignment.task_id) or assignment.task_id
    commit = combining.combine(git, before, result, strategy, title)
    if commit == before:
        return Built(before, commit, [])
    built = Built(before, commit, git.changed(before, commit))
    if validate:
        settings, trusted = layers.workspace(ctx, assignment.project)
        if not trusted and (settings.validate or ctx.config.workspace.validate):
            message = "The project's [workspace] is not trusted, so `validate` cannot run. See `rostra config trust`."
            raise Refused("validate_untrusted", message, next_action="trust_config")
        built = built._replace(validate=settings.validate, timeout_seconds=settings.timeout_seconds)
    landing.check(ctx, git, target, before, commit)
    return built


def integrate(ctx: Context, assignment: Assignment, strategy: Strategy, *, validate: bool) -> Integration | None:
    """The attempt that landed it; None if it had landed before. A refusal is stored, then raised."""
    project = assignment.project
    ctx.progress("Waiting for other integrations")
    with (
        ctx.locks.hold(integration_attempts.queue_lock(project), QUEUE_SECONDS, "an integration"),
        ctx.locks.hold(assignments.lock_name(assignment.id), what=assignment.id),
    ):
        integration_attempts.settle(ctx, project)
        asked, assignment = assignment.result, assignments.get(ctx, assignment.id)
        result, target = submission(ctx, assignment)
        if result != asked:
            message = f"Another result was submitted meanwhile. See `rostra assignment show {assignment.id}`."
            raise Refused("assignment_changed", message, next_action="inspect_task")
        if assignment.integrated:
            return None
        attempt = Integration(
            id=new_id("ig"),
            project=project,
            assignment_id=assignment.id,
            task_id=assignment.task_id,
            operation_id=ctx.operation_id,
            result=result,
            target=target,
            strategy=strategy,
            started_at=time.time(),
        )
        INTEGRATIONS.insert(ctx.store, attempt)
        try:
            return _carry_out(ctx, attempt, assignment, strategy, validate)
        except RostraError as error:
            if (
                ended := integration_attempts.conclude(ctx, INTEGRATIONS.get(ctx.store, attempt.id) or attempt, error)
            ).landed:
                return ended
            error.message = ended.message or error.message
            error.fields |= {"integration_id": ended.id, "assignment_id": assignment.id, "files": ended.files}
            raise


def _carry_out(
    ctx: Context, attempt: Integration, assignment: Assignment, strategy: Strategy, validate: bool
) -> Integration:
    ctx.progress(f"Combining the result with {attempt.target}")
    repository = worktrees.git(ctx, attempt.project)
    built = _build(ctx, repository, assignment, strategy, validate)
    before, commit = built.before, built.commit
    attempt = INTEGRATIONS.update(
        ctx.store, attempt, before=before, commit=commit, files=worktree_lookup.listed(built.files)
    )
    if commit == before:
        return integration_attempts.finish(ctx, attempt, "already_in_target")
    if built.validate:
        output = _validate(ctx, attempt.project, commit, built.validate, built.timeout_seconds)
        attempt = INTEGRATIONS.update(ctx.store, attempt, validated=True, output=output)
    checkout = landing.check(ctx, repository, attempt.target, before, commit)
    attempt = INTEGRATIONS.update(ctx.store, attempt, stage="landing", checkout=checkout)
    git, lock = (
        worktrees.git(ctx, checkout or attempt.project),
        ctx.path("locks", integration_attempts.git_lock(attempt.project)),
    )
    landing.advance(git, attempt.target, before, commit, checked_out=checkout is not None, lock=lock)
    if not repository.is_ancestor(commit, f"refs/heads/{attempt.target}"):
        raise landing.moved(attempt.target)
    return integration_attempts.finish(ctx, attempt, "integrated")


def _validate(ctx: Context, project: str, commit: str, command: str, seconds: float) -> str:
    """In a worktree of its own, furnished like a worker's, so nothing that a worker left uncommitted helps it pass."""
    check = worktrees.plan(ctx, project, "validate", commit, detached=True)
    check.kind = "check"
    try:
        check = worktrees.create(ctx, check, None)
        ctx.progress("Running validate")
        ran = setup.run(ctx, check, command, seconds)
    except Refused as error:
        if error.reason_code not in ("setup_failed", "setup_timeout"):
            raise
        timed_out = error.reason_code == "setup_timeout"
        raise _failed(f"`setup` {'timed out' if timed_out else 'failed'}", error.fields["output"], timed_out) from None
    finally:
        integration_attempts.drop_checks(ctx, project)
    if ran.exit_code != 0:
        raise _failed(f"`validate` {ran.ending}", ran.output, ran.exit_code is None)
    return ran.output


def _failed(what: str, output: str, timed_out: bool) -> Refused:
    message = f"{what} on the combined result. Nothing was changed. Send it back with `rostra task reopen`."
    return Refused("validate_failed", message, next_action="reopen_task", output=output, timed_out=timed_out)
