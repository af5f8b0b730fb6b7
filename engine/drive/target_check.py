"""Runs `validate` on a project's target by itself, so that no worker is blamed for a target that already fails."""

import time
from functools import partial

from rostra.engine.context import Context
from rostra.engine.drive import steps
from rostra.engine.drive.failed_attempts import quote_last_line
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.work.result import outgoing
from rostra.engine.work.run import runs
from rostra.engine.work.run.drives import Drive, Obstacle
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.checks.verdicts import VERDICTS, Verdict

RECHECK_SECONDS = 600
"""How soon a target that fails is checked again though it has not moved. The cause may have been the network."""


def describe_failure(check: Verdict) -> str:
    last = quote_last_line(check.output or "")
    return f"The target of {check.project} fails `validate` by itself, at {(check.target_commit or '')[:12]}.{last}"


def find_latest(ctx: Context, run_id: str, project: str) -> Verdict | None:
    return VERDICTS.first(ctx.store, "run_id = ? AND project = ? ORDER BY rowid DESC", run_id, project)


def read_mended_at(ctx: Context, run_id: str, project: str) -> float:
    """Return when the target last went from failing to passing. A result that failed before then gets another try."""
    checks = "FROM verdicts WHERE run_id = ?1 AND project = ?2"
    sql = f"SELECT min(at + seconds) {checks} AND rowid > (SELECT max(rowid) {checks} AND NOT passed)"
    return float(ctx.store.value(sql, run_id, project) or 0)


def find_tip(ctx: Context, run_id: str, project: str) -> str | None:
    """Return the tip of the run's target in a project, or None if it has no such branch."""
    target = next((each.target for each in runs.projects(ctx, run_id) if each.root == project), None)
    if outgoing.lands_by_pull_request(ctx, run_id):
        upstream = remotes.find_upstream(worktrees.open_git(ctx, project), target)
        return worktrees.resolve_commit(ctx, project, upstream.ref) if upstream else None
    return target and worktrees.resolve_commit(ctx, project, f"refs/heads/{target}")


def check_target(runner: VerbRunner, project: str, at: str | None = None) -> Verdict | None:
    """Check the project's target, now or as it was `at` a commit, even if that has passed. None if there is none."""
    ctx, run_id = runner.ctx, runner.drive.run_id
    if not (tip := at or find_tip(ctx, run_id, project)):
        return None
    validate = steps.require_validate(ctx, project)
    return checking.check_commit(ctx, project, tip, validate, again=True, run_id=run_id, target_commit=tip)


def _run_check(runner: VerbRunner, project: str) -> None:
    check_target(runner, project)


def allows_spawns(this: Round, task: TaskSummary) -> bool:
    """Return whether the task's target passes `validate`. If a check is due, start it; if it failed, report that."""
    ctx, project, key = this.ctx, task.project, f"check {task.project}"
    if not this.drive.validate:
        return True
    check = find_latest(ctx, this.run.id, project)
    if check and check.passed and check.at > this.drive.started_at:
        return True
    if not (tip := find_tip(ctx, this.run.id, project)):
        return True
    if check and check.passed and check.target_commit == tip:
        return True
    if check and check.target_commit == tip and check.at > max(this.drive.started_at, time.time() - RECHECK_SECONDS):
        this.report(_for_failing_target(check, this.drive))
    elif all(running.key != key for running in this.running.values()):
        this.take(task, "check target", partial(_run_check, project=project), key)
    return False


def _for_failing_target(check: Verdict, drive: Drive) -> Obstacle:
    way = "No worker starts until it passes. To have a task mend it, start that one with `rostra spawn`."
    message = f"{describe_failure(check)} {way}"
    return Obstacle(reason_code="target_fails", message=message, verb="run drive", arguments=drive.arguments)
