"""Chooses the next step for a result that lands through a pull request. What fails goes back as any result does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rostra.engine.drive import budgets, steps
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import ClaimedTask
from rostra.engine.drive.verb_runner import StepRefused, VerbRunner
from rostra.engine.forge import feedback, moving, records, view
from rostra.engine.forge.records import Pull
from rostra.engine.work.run.drives import Obstacle
from rostra.engine.work.task import closing
from rostra.engine.workspace.landing import pushing


def land_results(this: Round, ready: list[ClaimedTask], must_wait: Callable[[ClaimedTask], bool]) -> None:
    """Start the next step for each result that may land. One that `must_wait` for another is not merged yet."""
    for job in ready:
        pull = records.find_latest(this.ctx, job.assignment.worktree_id)
        push = pushing.PUSHES.get(this.ctx.store, job.assignment.worktree_id)
        if not (push and push.source == job.assignment.result and pull and pull.facts) or pull.state in (
            "opening",
            "merged",
        ):
            _propose(this, job)
        elif pull.state == "closed":
            _report(this, job, pull, "pull_request_closed", "was closed. Reopen it, or cancel or reopen the task.")
        else:
            _follow(this, job, pull, push.pushed, must_wait(job))


def _follow(this: Round, job: ClaimedTask, pull: Pull, pushed: str | None, must_wait: bool) -> None:
    """Act on what the forge last said about a pull request that has the task's result, as the commit `pushed`."""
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
    elif pull.conflicts:
        # The attempt stores the conflict, which then goes back as a local one does.
        _propose(this, job)
    elif feedback.list_unsent(pull):
        if excess := budgets.find_task_excess(this, job.task):
            this.take(job.task, "park", partial(steps.park, task=job.task, evidence=excess))
        elif not this.spent:
            this.take(
                job.task, "send back", lambda runner: runner.do("pr forward", target=pull.worktree_id, feedback=True)
            )
    elif need is None:
        this.moving = True
    elif need not in ("ready", "behind"):
        _report(this, job, pull, f"pull_request_{need}", f"is {need}. {why}")
    elif pull.head != pushed:
        _report(this, job, pull, "pull_request_ready", "has commits that someone else pushed, so merging is up to you.")
    elif not this.policy.drive.merge:
        _report(this, job, pull, "pull_request_ready", f"waits to be merged. {why}", "pr merge")
    elif (
        must_wait or this.is_running("merge") or (need == "behind" and not moving.is_next(ctx, pull, after_ready=False))
    ):
        this.moving = True
        this.wanted.add(f"merge {job.task.id}")
    else:
        this.take(job.task, "merge", partial(_send, job=job, verb="pr merge", target=pull.worktree_id, head=pushed))


def _report(
    this: Round, job: ClaimedTask, pull: Pull, code: str, words: str, verb: str = "pr show", **more: bool
) -> None:
    message = f"Pull request #{pull.number}, of task {job.task.number}, {words}"
    arguments = {"target": pull.worktree_id, **more}
    this.report(Obstacle(reason_code=code, message=message, task_id=job.task.id, verb=verb, arguments=arguments))


def _propose(this: Round, job: ClaimedTask) -> None:
    this.take(job.task, "propose", partial(_send, job=job, verb="pr create", assignment=job.assignment.id, tend=True))


def _send(runner: VerbRunner, job: ClaimedTask, verb: str, **arguments: Any) -> None:
    """Propose or merge a result, if it passes on the fetched base. A failure is stored, and read in a later round."""
    if runner.drive.validate:
        steps.require_validate(runner.ctx, job.assignment.project)
    try:
        runner.do(verb, check="validate" if runner.drive.validate else "merge", **arguments)
    except StepRefused as refused:
        if refused.receipt["reason_code"] != "nothing_to_push" or not closing.is_landed(runner.ctx, job.assignment):
            raise
