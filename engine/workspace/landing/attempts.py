"""Stores each attempt to integrate a result, and resolves those that were interrupted."""

import os
import time
from typing import Any, Literal

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.workspace import overwriting, worktrees
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import local_branch
from rostra.engine.workspace.worktrees import ALL_WORKTREES


class Integration(Struct, kw_only=True):
    id: str
    project: str
    worktree_id: str | None = None
    assignment_id: str | None
    """This and the next are None if no task owns the work."""
    task_id: str | None
    operation_id: str | None
    result: str
    target: str
    strategy: str
    started_at: float
    stage: Literal["building", "landing", "done"] = "building"
    """`landing` is stored just before the target moves from `before` to `commit`."""
    before: str | None = None
    commit: str | None = None
    checkout: str | None = None
    validated: bool = False
    outcome: str | None = None
    """`integrated`, `already_in_target`, `interrupted`, or the reason code of the refusal."""
    message: str | None = None
    failure: str | None = None
    """How a check failed, in one sentence and without the advice that `message` adds."""
    files: list[str] = []
    """The files that landed, or those that blocked the landing."""
    output: str | None = None
    """The output of `validate`, or of the `setup` that failed before it."""
    finished_at: float | None = None

    @property
    def landed(self) -> bool:
        return self.outcome in ("integrated", "already_in_target")


INTEGRATIONS = Table("integrations", Integration, json=["files"])


def find_landing(ctx: Context, worktree_id: str, result: str) -> Integration | None:
    """Return the attempt that moved the target for this result of a worktree, if one did."""
    where = "worktree_id = ? AND result = ? AND outcome = 'integrated' ORDER BY rowid DESC"
    return INTEGRATIONS.first(ctx.store, where, worktree_id, result)


def of_task(ctx: Context, task_id: str) -> list[Integration]:
    return INTEGRATIONS.select(ctx.store, "task_id = ? ORDER BY rowid", task_id)


def queue_lock(project: str) -> str:
    """Return the name of the lock that is held for a whole integration."""
    return worktrees.project_lock("integrate", project)


def git_lock(project: str) -> str:
    """Return the name of the lock held by the git process that moves the target, which may outlive Rostra."""
    return worktrees.project_lock("landing", project)


def record_outcome(ctx: Context, attempt: Integration, outcome: str, **changes: Any) -> Integration:
    with ctx.store.transaction():
        done = INTEGRATIONS.update(
            ctx.store, attempt, stage="done", outcome=outcome, finished_at=time.time(), **changes
        )
        worktree = ALL_WORKTREES.get(ctx.store, done.worktree_id)
        facts: dict[str, Any] = {"task_id": done.task_id, "assignment_id": done.assignment_id}
        facts["run_id"] = worktree.run_id if worktree and done.assignment_id else None
        if worktree and done.landed and done.commit:
            if outcome == "integrated":
                ALL_WORKTREES.update(ctx.store, worktree, landings=[*worktree.landings, done.commit])
            worktrees.record_landing(ctx, worktree, done.result, done.target, done.commit)
            kind = "assignment.integrated" if done.assignment_id else "worktree.integrated"
            facts |= {"state": "submitted"} if done.assignment_id else {"path": worktree.path}
            events.record(ctx.store, kind, member_id=worktree.member_id, integrated_commit=done.commit, **facts)
        elif not done.landed:
            events.record(ctx.store, "integration.failed", outcome=outcome, **facts)
        return done


def record_outcome_from_git(ctx: Context, attempt: Integration, error: RostraError | None = None) -> Integration:
    """Ask git whether an unfinished attempt landed, and store that. A partly updated checkout is restored.

    `error` is why it did not land, if that is known.
    """
    left: list[str] = []
    if attempt.stage == "landing" and attempt.before and attempt.commit and os.path.isdir(attempt.project):
        if worktrees.is_ancestor(ctx, attempt.project, attempt.commit, f"refs/heads/{attempt.target}"):
            return record_outcome(ctx, attempt, "integrated")
        if attempt.checkout and os.path.isdir(attempt.checkout) and (not error or error.reason_code == "git_failed"):
            git = worktrees.open_git(ctx, attempt.checkout)
            left = local_branch.restore_checkout(
                git, attempt.target, attempt.before, attempt.commit, overwriting.locate_copies(git, attempt.id)
            )
    message = error.message if error else f"The integration was cut off, and {attempt.target} did not move."
    fields = error.fields if error else {}
    if left:
        message += f" These files in {attempt.checkout} still differ; see `git status`: {name_files(left)}."
    return record_outcome(
        ctx,
        attempt,
        error.reason_code if error else "interrupted",
        message=message,
        failure=fields.get("failure"),
        files=list_files(left) or fields.get("files", []),
        output=fields.get("output", attempt.output),
    )


def resolve_interrupted(ctx: Context, project: str) -> None:
    """Resolve the project's unfinished attempts. Call this with the queue lock held, so that none is running."""
    for attempt in INTEGRATIONS.select(ctx.store, "stage != 'done' AND project = ?", project):
        with ctx.locks.hold(git_lock(project), 600, attempt.target):
            record_outcome_from_git(ctx, attempt)
    checking.remove_scratch_worktrees(ctx, project)
