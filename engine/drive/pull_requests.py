"""Lands the autopilot's results through pull requests: check, push, send back what comes back, and merge."""

from functools import partial

from rostra.engine.context import Context
from rostra.engine.drive import budgets, result_steps, steps, target_check
from rostra.engine.drive.failed_attempts import FAILED_ATTEMPTS, Kind
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.drive.state import Obstacle
from rostra.engine.drive.verb_runner import WORKERS_FAULT, StepRefused, VerbRunner
from rostra.engine.errors import Refused
from rostra.engine.forge import feedback, records, tending, view
from rostra.engine.forge.records import Pull
from rostra.engine.work.result import submissions
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.landing import pipeline, remote_branch


def is_merged(ctx: Context, job: ClaimedTask) -> bool:
    """Return whether the forge has merged a task's present result."""
    work = job.assignment
    merged = ctx.store.value("SELECT landed_elsewhere FROM worktrees WHERE id = ?", work.worktree_id)
    if not (merged and work.result):
        return False
    return bool(merged == work.result or worktrees.is_ancestor(ctx, work.project, work.result, merged))


def land_results(this: Round, ready: list[ClaimedTask]) -> None:
    """Start the next step for each result that may land."""
    for job in ready:
        pull = records.find_latest(this.ctx, job.assignment.worktree_id)
        push = remote_branch.PUSHES.get(this.ctx.store, job.assignment.worktree_id)
        pushed = push is not None and push.pushed == job.assignment.result
        if pull is None or not pushed or pull.state in ("opening", "merged") or pull.facts is None:
            this.take(job.task, "propose", partial(_propose, job=job))
        elif pull.state == "closed":
            _report(this, job, pull, "pull_request_closed", "was closed. Reopen it, or cancel or reopen the task.")
        else:
            _follow(this, job, pull)


def _follow(this: Round, job: ClaimedTask, pull: Pull) -> None:
    """Act on what the forge last said about a pull request that has the task's result."""
    ctx, (need, why) = this.ctx, view.find_need(this.ctx, pull)
    if not pull.tended:
        _report(this, job, pull, "pull_request_untended", "is not tended.", "pr create", tend=True)
    elif view.is_stale(ctx, pull):
        problem = records.get_repository(ctx, pull).problem or "The forge has not been asked lately."
        _report(this, job, pull, "forge_stale", f"is STALE. {problem}")
    elif pull.head == pull.replaced_head:
        this.moving = True
    elif need == "halted":
        _report(this, job, pull, "pull_request_halted", f"needs you. {why}", "pr create", tend=True)
    elif feedback.list_unsent(pull):
        if excess := budgets.find_task_excess(this, job.task):
            this.take(job.task, "park", partial(steps.park, task=job.task, evidence=excess))
        elif not this.spent:
            this.take(job.task, "send back", partial(_pass_feedback, pull=pull))
    elif need is None:
        this.moving = True
    elif need != "ready":
        _report(this, job, pull, f"pull_request_{need}", f"is {need}. {why}")
    elif pull.head != job.assignment.result:
        _report(this, job, pull, "pull_request_ready", "has commits that someone else pushed, so merging is up to you.")
    elif not this.policy.drive.merge:
        _report(this, job, pull, "pull_request_ready", f"waits to be merged. {why}", "pr merge")
    elif this.is_running("merge"):
        this.moving = True
        this.wanted.add(f"merge {job.task.id}")
    else:
        this.take(job.task, "merge", partial(_merge, job=job))


def _report(
    this: Round, job: ClaimedTask, pull: Pull, code: str, words: str, verb: str = "pr show", **more: bool
) -> None:
    message = f"Pull request #{pull.number}, of task {job.task.number}, {words}"
    arguments = {"target": pull.worktree_id, **more}
    this.report(Obstacle(reason_code=code, message=message, task_id=job.task.id, verb=verb, arguments=arguments))


def _pass_feedback(runner: VerbRunner, pull: Pull) -> None:
    tending.return_task(runner.ctx, pull)


def _propose(runner: VerbRunner, job: ClaimedTask) -> None:
    """Check a result, push it, and open its pull request unless it has one."""
    if not _passes_check(runner, job):
        return
    try:
        runner.do("pr create", assignment=job.assignment.id, tend=True)
    except StepRefused as refused:
        if refused.receipt["reason_code"] != "remote_has_other_commits":
            raise
        cause = f"{job.assignment.id} pushed {refused.receipt['remote_commit']}"
        told = FAILED_ATTEMPTS.get(runner.ctx.store, cause)
        if told and told.at < job.assignment.updated_at:
            raise
        steps.record(runner, job.task, "integration_conflict", cause, feedback.FOREIGN_COMMITS, counted=False)
        runner.do("task reopen", task=job.task.id, reason=feedback.FOREIGN_COMMITS)


def _merge(runner: VerbRunner, job: ClaimedTask) -> None:
    """Merge a ready pull request, after checking its result again if the base has moved."""
    if _passes_check(runner, job):
        runner.do("pr merge", target=job.assignment.worktree_id, head=job.assignment.result)


def _passes_check(runner: VerbRunner, job: ClaimedTask) -> bool:
    """Combine a result with the fetched target and validate that. Return whether it passes and is still to land.

    One that conflicts or fails goes back to its worker.
    """
    ctx, submission = runner.ctx, submissions.read_task_result(runner.ctx, job.assignment)
    worktree, result = submission.worktree, submission.result
    git = worktrees.open_git(ctx, worktree.project)
    tip = remotes.fetch_branch(ctx, worktree.project, remotes.require_upstream(git, worktree.target))
    try:
        combined = pipeline.combine_with_target(ctx, git, submission, "rebase", onto=tip)
        if combined.commit == tip:
            worktrees.record_landed_elsewhere(ctx, worktree, result)
            return False
        if runner.drive.validate:
            steps.require_validate(ctx, worktree.project)
            validate, last = checking.find_validate(ctx, worktree.project), worktree.last_check
            assert validate
            wanted = ("passed", git.resolve(result, "tree"), tip, validate.command)
            if not last or (last.verdict, last.tree, last.target_commit, last.command) != wanted:
                checking.check_commit(ctx, git, worktree, result, tip, combined.commit, validate)
    except Refused as error:
        if error.reason_code not in WORKERS_FAULT:
            raise
        _send_back(runner, job, error, tip)
        return False
    return True


def _send_back(runner: VerbRunner, job: ClaimedTask, error: Refused, tip: str) -> None:
    """Send back a conflict or a failed check. It uses an attempt only if the worker had the target's tip."""
    ctx, work, failed = runner.ctx, job.assignment, error.reason_code == "validate_failed"
    if failed and (check := target_check.check_target(runner, work.project)) and not check.passed:
        raise StepRefused({"reason_code": "target_fails", "message": check.describe_failure()}, tried=True)
    kind: Kind = "validate_failed" if failed else "integration_conflict"
    earlier = result_steps.find_told_tip(runner, job, kind)
    git, result = worktrees.open_git(ctx, work.project), work.result or ""
    behind = not git.is_ancestor(tip, result)
    excused = behind and (not earlier or git.is_ancestor(earlier, result))
    report = f"{error.fields['failure']}\n{error.fields['output']}".rstrip() if failed else error.message
    report += "\nThe target has moved: call `workspace_sync` first." * behind
    cause = f"{work.id} {work.rounds} {kind}"
    steps.record(runner, job.task, kind, cause, report, counted=not excused, target_commit=tip if excused else earlier)
    result_steps.reopen_or_park(runner, job, report)
