"""Stores each attempt to land or propose a result, and resolves those that were interrupted."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import overwriting, worktrees
from rostra.engine.workspace.change import landed, stacks
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.checks import scratch
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.landing import advancing
from rostra.engine.workspace.worktrees import ALL_WORKTREES

QUEUE_SECONDS = 3600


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
    """`rebase` or `merge` for the local branch, and `remote` for a push or a pull request."""
    started_at: float
    stage: Literal["building", "landing", "done"] = "building"
    """`landing` is stored just before the target moves from `before` to `commit`."""
    before: str | None = None
    commit: str | None = None
    checkout: str | None = None
    outcome: str | None = None
    """`integrated`, `already_in_target`, `proposed`, `interrupted`, or the reason code of the refusal."""
    message: str | None = None
    files: list[str] = []
    """The files that landed, or those that blocked the landing."""
    verdict_id: str | None = None
    # The next three are read from that verdict.
    validated: bool = False
    failure: str | None = None
    output: str | None = None
    finished_at: float | None = None

    @property
    def landed(self) -> bool:
        return self.outcome in ("integrated", "already_in_target")

    @property
    def refused(self) -> bool:
        return self.stage == "done" and not self.landed and self.outcome != "proposed"


_OF_VERDICT = ("validated", "failure", "output")
INTEGRATIONS = Table("integrations", Integration, json=["files"], view="integrations_with_verdict", joined=_OF_VERDICT)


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


@contextmanager
def wait_for_turn(ctx: Context, project: str) -> Iterator[None]:
    """Hold the project's integration queue, after settling any integration that was cut off."""
    ctx.progress("Waiting for other integrations")
    with ctx.locks.hold(queue_lock(project), QUEUE_SECONDS, "an integration"):
        resolve_interrupted(ctx, project)
        landed.forget_undone(ctx)
        yield


def draft_attempt(ctx: Context, submission: Submission, strategy: str) -> Integration:
    worktree = submission.worktree
    return Integration(
        id=new_id("ig"),
        project=submission.project,
        worktree_id=worktree and worktree.id,
        assignment_id=submission.assignment_id,
        task_id=worktree.task_id if worktree and submission.assignment_id else None,
        operation_id=ctx.operation_id,
        result=submission.result,
        target=submission.target,
        strategy=strategy,
        started_at=time.time(),
    )


def save_attempt(ctx: Context, attempt: Integration) -> None:
    with ctx.store.transaction():
        INTEGRATIONS.delete(ctx.store, "id = ?", attempt.id)
        INTEGRATIONS.insert(ctx.store, attempt)


def record_outcome(ctx: Context, attempt: Integration, outcome: str, **changes: Any) -> Integration:
    """Store how an attempt ended. One at a remote is stored only for a task, whose next step depends on it."""
    done = replace(attempt, stage="done", outcome=outcome, finished_at=time.time(), **changes)
    if done.strategy == "remote" and not done.assignment_id:
        return done
    worktree = ALL_WORKTREES.get(ctx.store, done.worktree_id)
    if worktree and done.landed and done.before and done.commit:
        stacks.record_brought_along(ctx, worktree, done.result, done.target, done.before, done.commit)
        stacks.move_children(ctx, worktree, done.target)
    with ctx.store.transaction():
        save_attempt(ctx, done)
        facts: dict[str, Any] = {"task_id": done.task_id, "assignment_id": done.assignment_id}
        facts["run_id"] = worktree.run_id if worktree and done.assignment_id else None
        if worktree and done.landed and done.commit:
            if outcome == "integrated":
                ALL_WORKTREES.update(ctx.store, worktree, landings=[*worktree.landings, done.commit])
            worktrees.record_landing(ctx, worktree, done.result, done.target, done.commit)
            kind = "assignment.integrated" if done.assignment_id else "worktree.integrated"
            facts |= {"state": "submitted"} if done.assignment_id else {"path": worktree.path}
            events.record(ctx.store, kind, member_id=worktree.member_id, integrated_commit=done.commit, **facts)
        elif done.refused:
            events.record(ctx.store, "integration.failed", outcome=outcome, **facts)
        return done


def has_moved_target(ctx: Context, attempt: Integration) -> bool:
    """Ask git whether an attempt that began to move its target did so."""
    began = attempt.stage == "landing" and os.path.isdir(attempt.project)
    return began and worktrees.is_ancestor(ctx, attempt.project, attempt.commit or "", f"refs/heads/{attempt.target}")


def record_refusal(ctx: Context, attempt: Integration, error: RostraError) -> RostraError:
    """Store why an attempt did not land, and return the error to raise. A half-written checkout is restored."""
    cut_off = attempt.stage == "landing" and error.reason_code in ("git_failed", "interrupted")
    if cut_off and attempt.before and attempt.commit and attempt.checkout and os.path.isdir(attempt.checkout):
        git = worktrees.open_git(ctx, attempt.checkout)
        copies = overwriting.locate_copies(ctx, attempt.id)
        if left := advancing.restore_checkout(git, attempt.target, attempt.before, attempt.commit, copies):
            remedy = f"These files in {attempt.checkout} still differ; see `git status`: {name_files(left)}."
            error = error.restate(remedy=remedy, files=list_files(left))
    files = error.fields.get("files", [])
    record_outcome(ctx, attempt, error.reason_code, message=error.message, files=files)
    return error.restate(integration_id=attempt.id, assignment_id=attempt.assignment_id, files=files)


def resolve_interrupted(ctx: Context, project: str) -> None:
    """Resolve the project's unfinished attempts. Call this with the queue lock held, so that none is running."""
    for attempt in INTEGRATIONS.select(ctx.store, "stage != 'done' AND project = ?", project):
        with ctx.locks.hold(git_lock(project), 600, attempt.target):
            if has_moved_target(ctx, attempt):
                record_outcome(ctx, attempt, "integrated")
            else:
                cause = f"The integration was cut off, and {attempt.target} did not move."
                record_refusal(ctx, attempt, RostraError("interrupted", cause))
    scratch.remove_unneeded(ctx, project)
