"""Runs `validate` on a project's target by itself, so that no worker is blamed for a target that already fails."""

import time
from functools import partial

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.drive import steps
from rostra.engine.drive.failed_attempts import quote_last_line
from rostra.engine.drive.round import Round
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.drive.state import Drive, Obstacle
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.errors import Refused
from rostra.engine.store.table import Table
from rostra.engine.work.result import outgoing
from rostra.engine.work.run import runs
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.checks import checking

RECHECK_SECONDS = 600
"""How soon a target that fails is checked again though it has not moved. The cause may have been the network."""


class TargetCheck(Struct, kw_only=True):
    run_id: str
    project: str
    commit: str
    command: str
    passed: bool
    output: str
    seconds: float
    at: float
    """When the check began."""
    mended_at: float = 0
    """When the target last went from failing to passing. A result that failed before then gets another try."""

    def describe_failure(self) -> str:
        last = quote_last_line(self.output)
        return f"The target of {self.project} fails `validate` by itself, at {self.commit[:12]}.{last}"


TARGET_CHECKS = Table("target_checks", TargetCheck, key="project")


def find_latest(ctx: Context, run_id: str, project: str) -> TargetCheck | None:
    return TARGET_CHECKS.first(ctx.store, "run_id = ? AND project = ?", run_id, project)


def find_tip(ctx: Context, run_id: str, project: str) -> str | None:
    """Return the tip of the run's target in a project, or None if it has no such branch."""
    target = next((each.target for each in runs.projects(ctx, run_id) if each.root == project), None)
    if outgoing.lands_by_pull_request(ctx, run_id):
        upstream = remotes.find_upstream(worktrees.open_git(ctx, project), target)
        return worktrees.resolve_commit(ctx, project, upstream.ref) if upstream else None
    return target and worktrees.resolve_commit(ctx, project, f"refs/heads/{target}")


def validate_commit(ctx: Context, run_id: str, project: str, commit: str, seconds: float | None = None) -> TargetCheck:
    """Run the project's `validate` on a commit, for `seconds` at most, and return the verdict without storing it."""
    steps.require_validate(ctx, project)
    validate, began = checking.find_validate(ctx, project), time.time()
    assert validate
    validate = validate._replace(timeout_seconds=min(validate.timeout_seconds, seconds or validate.timeout_seconds))
    try:
        passed, output = True, checking.run_validate(ctx, project, commit, validate)
    except Refused as error:
        if error.reason_code != "validate_failed":
            raise
        passed, output = False, error.fields["output"]
    about = {"run_id": run_id, "project": project, "commit": commit, "command": validate.command}
    return TargetCheck(**about, passed=passed, output=output, seconds=time.time() - began, at=began, mended_at=0)


def check_target(runner: VerbRunner, project: str) -> TargetCheck | None:
    """Check the project's target and store the verdict. Return None if there is no target."""
    ctx, run_id = runner.ctx, runner.drive.run_id
    if not (tip := find_tip(ctx, run_id, project)):
        return None
    check = validate_commit(ctx, run_id, project, tip)
    with ctx.store.transaction():
        if before := find_latest(ctx, run_id, project):
            check.mended_at = time.time() if check.passed and not before.passed else before.mended_at
        TARGET_CHECKS.delete(ctx.store, "run_id = ? AND project = ?", run_id, project)
        TARGET_CHECKS.insert(ctx.store, check)
    return check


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
    if check and check.passed and check.commit == tip:
        return True
    if check and check.commit == tip and check.at > max(this.drive.started_at, time.time() - RECHECK_SECONDS):
        this.report(_for_failing_target(check, this.drive))
    elif all(lane.key != key for lane in this.running.values()):
        this.take(task, "check target", partial(_run_check, project=project), key)
    return False


def _for_failing_target(check: TargetCheck, drive: Drive) -> Obstacle:
    way = "No worker starts until it passes. To have a task mend it, start that one with `rostra spawn`."
    message = f"{check.describe_failure()} {way}"
    return Obstacle(reason_code="target_fails", message=message, verb="run drive", arguments=drive.arguments)
