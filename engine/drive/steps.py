"""What the autopilot's steps have in common. Each step can be interrupted at any point and taken again."""

import time
from contextlib import suppress

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.drive import failed_attempts
from rostra.engine.drive.failed_attempts import FailedAttempt, Kind
from rostra.engine.drive.run_snapshot import TaskSummary
from rostra.engine.drive.verb_runner import VerbRunner
from rostra.engine.errors import Refused, RostraError
from rostra.engine.store.operation_log import OPERATIONS
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import submissions
from rostra.engine.work.task import tasks
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change.inspection import describe_findings, read_findings
from rostra.engine.workspace.checks.checking import ValidateCommand
from rostra.engine.workspace.checks.verdicts import VERDICTS
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import pipeline


def require_validate(ctx: Context, project: str) -> ValidateCommand:
    """Return the project's `validate` command, which must be set and trusted.

    This is repeated before each landing, since a landed result may have removed it from the project's file.
    """
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not settings.validate:
        message = (
            f"{project} has no [workspace] validate, so nothing would check what lands. Set one in rostra.toml and "
            "run `rostra config trust -x`, or accept that with `rostra run drive --no-validate -x`."
        )
        raise Refused("validate_required", message, next_action="set_validate")
    if not trusted:
        message = f"The [workspace] of {project} is not trusted, so `validate` cannot run. See `rostra config trust`."
        raise Refused("validate_untrusted", message, next_action="trust_config")
    return ValidateCommand(settings.validate, settings.timeout_seconds)


def record(
    runner: VerbRunner,
    task: TaskSummary,
    kind: Kind,
    cause: str,
    evidence: str,
    *,
    counted: bool = True,
    target_commit: str | None = None,
) -> FailedAttempt:
    return failed_attempts.record_attempt(
        runner.ctx, runner.drive.run_id, task.id, kind, cause, evidence, counted=counted, target_commit=target_commit
    )


def park(runner: VerbRunner, task: TaskSummary, evidence: str) -> None:
    """Park a task, and record that it was the autopilot that did so."""
    record(runner, task, "parked", f"{task.id} parked {time.time()}", evidence, counted=False)
    runner.do("task edit", task=task.id, park=evidence)


def park_if_exhausted(runner: VerbRunner, task: TaskSummary) -> bool:
    """Park the task if its attempts are used up, and return whether it was parked."""
    if len(spent := failed_attempts.list_counted(runner.ctx, task.id)) < runner.attempts:
        return False
    cause = _diagnose_work(runner, task) if spent[-1].kind in ("idle", "died") else ""
    park(runner, task, failed_attempts.format_attempts(spent, cause))
    return True


def _diagnose_work(runner: VerbRunner, task: TaskSummary) -> str:
    """Say whether the files that a worker has left conflict, fail the check or are uncommitted, with any output."""
    ctx = runner.ctx
    with suppress(RostraError):
        place = worktree_lookup.find_place(ctx, None, tasks.get(ctx, task.id).assignment_id or "")
        if unmerged := [each.path for each in worktrees.open_git(ctx, place.path).status() if each.unmerged]:
            return f"It has left conflicts in {name_files(unmerged)}."
        if refusal := _describe_refused_commit(ctx, place.assignment):
            return refusal
        try:
            work = submissions.find_work_to_check(ctx, place)
            tried, verdict = pipeline.try_out(ctx, work, pipeline.Options()) if runner.drive.validate else (None, None)
        except Refused as error:
            if error.reason_code == "integration_conflict":
                return f"Its work conflicts with {place.target} in {name_files(error.fields['files'])}."
            raise
        if verdict and not verdict.passed:
            output = verdict.output or ""
            return _quote_output("Its work fails `validate`.", output)
        if tried and not tried.files:
            return "Its work changes no file."
        if tried and tried.change.uncommitted:
            return f"It has not committed {name_files(worktrees.dirty_files(ctx, place.path))}."
    return ""


def _describe_refused_commit(ctx: Context, work: Assignment | None) -> str:
    """Say why a worker's last commit was refused, if a hook or the inspection did that."""
    where = "caller = ? AND verb = 'workspace commit' ORDER BY seq DESC"
    last = work and OPERATIONS.first(ctx.store, where, work.member_id)
    if not (work and last):
        return ""
    if last.body.get("reason_code") == "inspection_stopped":
        return f"Its commit was refused: {describe_findings(read_findings(last.body))}."
    if last.body.get("reason_code") != "hook_failed":
        return ""
    hook = VERDICTS.first(ctx.store, "worktree_id = ? AND kind = 'hook' ORDER BY rowid DESC", work.worktree_id)
    return _quote_output("Its commit was refused: a git hook failed.", (hook and hook.output) or "")


def _quote_output(sentence: str, output: str) -> str:
    """Return the sentence with the line of the output that names the fault, and below it the whole output."""
    return f"{(sentence + failed_attempts.quote_failure(output)).removesuffix('.')}.\n{output}"


def unpark(runner: VerbRunner, task: TaskSummary) -> None:
    runner.do("task edit", task=task.id, unpark=True)
