"""Closes or cancels a task."""

import os
import time
from contextlib import suppress
from typing import Any, NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, RostraError
from rostra.engine.mail import sending
from rostra.engine.work.assignment import assignments, claims
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import holds
from rostra.engine.work.run import runs
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed


class ManualIntegration(NamedTuple):
    """An integration that the operator made without Rostra."""

    commit: str
    report: str


def is_landed(ctx: Context, assignment: Assignment) -> bool:
    """Ask git whether a result that was recorded as landed is still on its target."""
    if (worktree := worktrees.ALL_WORKTREES.get(ctx.store, assignment.worktree_id)) is None or not assignment.result:
        return False
    recorded = assignment.integrated or worktree.landed_elsewhere is not None
    return recorded and landed.has_landed(worktrees.open_git(ctx, worktree.project), worktree, assignment.result)


def require_landed(ctx: Context, task: Task, assignment: Assignment) -> None:
    if assignment.result != assignment.base and not is_landed(ctx, assignment):
        way = f"`rostra workspace integrate --assignment {assignment.id} -x`"
        message = f"Task {task.number} has commits that have not landed. First {way}, or see --override."
        facts: dict[str, Any] = {"task_id": task.id, "assignment_id": assignment.id, "result": assignment.result}
        raise Refused("integration_required", message, next_action="integrate_first", **facts)


def warn_of_later_work(ctx: Context, assignment: Assignment) -> None:
    """Warn if the worktree has changed since its result was submitted."""
    if (path := assignment.worktree) and os.path.isdir(path):
        with suppress(RostraError):
            if worktrees.tip(ctx, path) != assignment.result or not worktrees.is_clean(ctx, path):
                ctx.warnings["work_after_submission"] = f"{path} has changed since the submission. That stays there."


def resolve_commit(ctx: Context, assignment: Assignment, revision: str, flag: str) -> str:
    """Return the commit that `revision` names. `flag` is the option to blame in an error."""
    if assignment.base is None:
        raise Refused("no_worktree", f"{assignment.member_name} has no worktree, so its result has no commits.")
    if commit := worktrees.resolve_commit(ctx, assignment.project, revision):
        return commit
    raise NotFound("commit_not_found", f"{flag}: {assignment.project} has no commit `{revision[:80]}`.")


def require_result(ctx: Context, assignment: Assignment, revision: str, flag: str) -> None:
    """Check that `revision` names the submitted commit."""
    if resolve_commit(ctx, assignment, revision, flag) != assignment.result:
        message = f"{flag} is not the submitted result, which is {assignment.result}."
        raise Refused("result_mismatch", message, next_action="inspect_task", result=assignment.result)


def check_manual_integration(
    ctx: Context, assignment: Assignment, result: str, target: str, reason: str, evidence: str
) -> ManualIntegration:
    """Check the arguments of `task close --override`, and return the integration that they describe.

    Rostra does not verify that the target contains the result.
    """
    require_result(ctx, assignment, result, "--result")
    commit = resolve_commit(ctx, assignment, target, "--target")
    tip = worktrees.tip(ctx, assignment.project, assignment.target)
    if not worktrees.is_ancestor(ctx, assignment.project, commit, tip):
        message = f"--target must be a commit of {assignment.target}, and {commit[:12]} is not."
        raise Refused("target_mismatch", message, next_action="inspect_repository")
    return ManualIntegration(
        commit, f"Integrated outside Rostra, by the operator's word: {reason}\nEvidence: {evidence}"
    )


def close_task(ctx: Context, task: Task, assignment: Assignment, summary: str, made: ManualIntegration | None) -> Task:
    if not holds.find(ctx, assignment):
        # So that the run's report needs no git for it.
        holds.inspect_landing(ctx, assignment)
    with assignments.hold_lock(ctx, assignment.id), ctx.store.transaction():
        runs.get_active(ctx, task.run_id)
        more: dict[str, Any] = {}
        if made:
            more = {"integrated_commit": made.commit, "report": made.report}
        assignments.update(ctx, assignment, "overridden" if made else "closed", state="closed", **more)
        return _end_task(ctx, task, "closed", summary)


def cancel_task(ctx: Context, task: Task, reason: str | None) -> Task:
    with assignments.hold_lock(ctx, task.assignment_id or task.id), ctx.store.transaction():
        runs.get_active(ctx, task.run_id)
        task = _end_task(ctx, task, "canceled", reason)
        if task.assignment_id:
            assignments.update(ctx, assignments.get(ctx, task.assignment_id), "canceled", state="canceled")
        return task


def _end_task(ctx: Context, task: Task, state: tasks.TaskState, summary: str | None) -> Task:
    claims.cancel_reviews(ctx, task.id)
    sending.mark_reports_read(ctx, task.id)
    return tasks.change_state(ctx, task, state, state, summary=summary, closed_at=time.time(), parked=False)
