"""The autopilot's steps that land a result, send it back or close its task."""

from contextlib import suppress

from rostra.engine.drive import failed_attempts, steps, target_check
from rostra.engine.drive.failed_attempts import FAILED_ATTEMPTS, Kind
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.drive.verb_runner import StepRefused, VerbRunner
from rostra.engine.forge.feedback import FOREIGN_COMMITS
from rostra.engine.work.result import holds, steering
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.pushing import PUSHES
from rostra.engine.workspace.worktrees import WORKTREES

CONFIRMATION = (
    "Your result changes no file. If the task needs a change, make it and commit it. If it really needs none, call "
    "`finish` again and say why in the `summary`."
)


def inspect_result(runner: VerbRunner, job: ClaimedTask) -> None:
    holds.store_inspection(runner.ctx, holds.inspect_result(runner.ctx, job.assignment))


def ask_to_confirm(runner: VerbRunner, job: ClaimedTask) -> None:
    steps.record(runner, job.task, "no_change", f"{job.assignment.id} no change", CONFIRMATION, counted=False)
    runner.do("task reopen", task=job.task.id, reason=CONFIRMATION)


def ask_for_later_work(runner: VerbRunner, job: ClaimedTask) -> None:
    runner.do("task reopen", task=job.task.id, reason=steering.CHANGED_SINCE)


def land_results(runner: VerbRunner, jobs: list[ClaimedTask]) -> None:
    """Land submitted results of one target. A failed check or a conflict is stored, and read in a later round."""
    work, validate = jobs[0].assignment, runner.drive.validate
    if validate:
        steps.require_validate(runner.ctx, work.project)
    if validate and jobs[1:]:
        runner.do("task land", task=[job.task.id for job in jobs])
    else:
        runner.do("workspace integrate", assignment=work.id, no_validate=not validate)


def close_task(runner: VerbRunner, job: ClaimedTask) -> None:
    inspection = holds.find(runner.ctx, job.assignment)
    if inspection and not inspection.files:
        summary = f"No change, as {job.member.name} confirmed."
    else:
        summary = f"Done by {job.member.name}, and closed by the autopilot."
    flags = holds.format_flags(inspection.flags if inspection else ())
    runner.do("task close", task=job.task.id, summary=f"{summary} {flags}".strip())
    # One that cannot go now is left to `workspace clean`, which advice then suggests.
    for worktree in WORKTREES.select(runner.ctx.store, "task_id = ?", job.task.id):
        with suppress(StepRefused):
            runner.do("workspace clean", target=worktree.id)


def find_told_tip(runner: VerbRunner, job: ClaimedTask, kind: Kind) -> str | None:
    """Return the target's tip when this worker was last sent back for the same kind of failure."""
    earlier = failed_attempts.find_latest(runner.ctx, job.task.id, kind, job.assignment.created_at)
    return earlier.target_commit if earlier else None


def send_back_conflict(runner: VerbRunner, job: ClaimedTask, tried: Integration) -> None:
    """Send a conflict to its worker. It uses an attempt only if the worker left an earlier one unresolved."""
    git, told = worktrees.open_git(runner.ctx, tried.project), find_told_tip(runner, job, "integration_conflict")
    unresolved = bool(told and git.resolve(told) and git.merge_trees(told, tried.result)[1])
    report = f"The result conflicts with {tried.target} in {name_files(tried.files)}."
    tip = target_check.find_tip(runner.ctx, runner.drive.run_id, tried.project)
    steps.record(runner, job.task, "integration_conflict", tried.id, report, counted=unresolved, target_commit=tip)
    reopen_or_park(runner, job, report)


def send_back_foreign_commits(runner: VerbRunner, job: ClaimedTask, tried: Integration) -> None:
    """Ask a worker to merge what someone else pushed. It uses an attempt only if it was asked that before."""
    push = PUSHES.get(runner.ctx.store, tried.worktree_id)
    told = steps.record(
        runner,
        job.task,
        "foreign_commits",
        f"{job.assignment.id} pushed {push and push.theirs}",
        FOREIGN_COMMITS,
        counted=False,
    )
    if told.at < job.assignment.updated_at:
        steps.record(runner, job.task, "foreign_commits", tried.id, FOREIGN_COMMITS)
    reopen_or_park(runner, job, FOREIGN_COMMITS)


def send_back_failure(runner: VerbRunner, job: ClaimedTask, tried: Integration) -> None:
    """Send a failed check to its worker, unless the target fails by itself.

    It uses no attempt if the result passes alone, and fails only with what has landed since its worker began.
    """
    ctx, run_id = runner.ctx, runner.drive.run_id
    if not (failure := FAILED_ATTEMPTS.get(ctx.store, tried.id)):
        check = target_check.find_latest(ctx, run_id, tried.project)
        # The target may have been mended since, so what counts is the commit that the result failed with.
        is_of_other = check and check.passed and tried.before not in (None, check.target_commit)
        if runner.drive.validate and (not check or check.at < tried.started_at or is_of_other):
            check = target_check.check_target(runner, tried.project, tried.before)
        if runner.drive.validate and check and not check.passed:
            return
        git, told = worktrees.open_git(ctx, tried.project), find_told_tip(runner, job, "validate_failed")
        tip = target_check.find_tip(ctx, run_id, tried.project) or tried.result
        behind = not git.is_ancestor(tip, tried.result) and (not told or git.is_ancestor(told, tried.result))
        excused = (
            behind
            and runner.drive.validate
            and checking.check_commit(
                ctx, tried.project, tried.result, steps.require_validate(ctx, tried.project)
            ).passed
        )
        why = (
            f" It passes without what has landed on {tried.target} since: call `workspace_sync` first."
            if excused
            else ""
        )
        report = f"{tried.failure}{why}\n{tried.output or ''}".rstrip()
        failure = steps.record(
            runner,
            job.task,
            "validate_failed",
            tried.id,
            report,
            counted=not excused,
            target_commit=tip if excused else told,
        )
    reopen_or_park(runner, job, failure.evidence)


def reopen_or_park(runner: VerbRunner, job: ClaimedTask, report: str) -> None:
    if not steps.park_if_exhausted(runner, job.task):
        runner.do("task reopen", task=job.task.id, reason=report)
