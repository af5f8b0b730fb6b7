"""Lands a worktree's commits on its target branch: combines them, validates the result, and advances the branch."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system.git import Git
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import overwriting, remotes, submodules, worktrees
from rostra.engine.workspace.change import copied_files, hooks, landed, snapshots
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.checks.checking import ValidateCommand
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import attempts, combining, local_branch
from rostra.engine.workspace.landing.attempts import INTEGRATIONS, Integration
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.worktrees import Worktree

QUEUE_SECONDS = 3600


class Submission(NamedTuple):
    """A commit of a worktree that is meant for a branch."""

    worktree: Worktree
    result: str
    target: str
    title: str
    """The message of a merge commit, or of commits that must land as one."""
    assignment_id: str | None = None


class CombinedCommit(NamedTuple):
    """The commit that the target would become."""

    before: str
    commit: str
    files: list[str]
    validate: ValidateCommand | None = None


def combine_with_target(
    ctx: Context, git: Git, submission: Submission, strategy: Strategy, *, sign: bool = False, onto: str | None = None
) -> CombinedCommit:
    """Build the combined commit from objects alone, on the target's tip or on `onto`. Refuses a conflict."""
    before = onto or worktrees.tip(ctx, submission.worktree.project, submission.target)
    result = landed.remove_dropped(git, submission.worktree, before, submission.result)
    # What the work took from the target's upstream keeps its ids, or the next push would be rejected.
    start = remotes.skip_upstream_commits(git, submission.target, before, result)
    # But the upstream may still have a commit that the operator has dropped here.
    if start != before and landed.find_dropped(git, submission.worktree, before, result).below:
        start = before
    joined = landed.join_landed(git, submission.worktree, start, result)
    copied_files.require_none_committed(ctx, git, submission.worktree, joined, result)
    commit = combining.build_commit(git, start, joined, result, strategy, submission.title, sign=sign)
    return CombinedCommit(before, commit, git.changed(before, commit) if commit != before else [])


def preview_integration(ctx: Context, submission: Submission, strategy: Strategy, *, validate: bool) -> CombinedCommit:
    """Make every check but `validate` itself, and leave nothing in the repository."""
    with (
        snapshots.scratch_git(worktrees.open_git(ctx, submission.worktree.project)) as (aside, _),
        _add_remedy(submission),
    ):
        return _prepare_landing(ctx, aside, submission, strategy, validate)


def _prepare_landing(
    ctx: Context, git: Git, submission: Submission, strategy: Strategy, validate: bool, *, sign: bool = False
) -> CombinedCommit:
    combined = combine_with_target(ctx, git, submission, strategy, sign=sign)
    if combined.commit == combined.before:
        return combined
    if validate:
        combined = combined._replace(validate=checking.find_validate(ctx, submission.worktree.project))
    local_branch.require_can_advance(ctx, git, submission.target, combined.before, combined.commit)
    return combined


def check_submission(
    ctx: Context, submission: Submission, validate: ValidateCommand | None
) -> tuple[CombinedCommit, str | None]:
    """Combine and validate without landing. Returns the combined commit and the output of `validate`."""
    git = worktrees.open_git(ctx, submission.worktree.project)
    with _add_remedy(submission):
        combined = combine_with_target(ctx, git, submission, "rebase")
        submodules.keep_commits(git, submission.worktree, [submission.result])
        return combined, _validate(ctx, git, submission, combined._replace(validate=validate))


def _validate(ctx: Context, git: Git, submission: Submission, combined: CombinedCommit) -> str | None:
    return combined.validate and checking.check_commit(
        ctx, git, submission.worktree, submission.result, combined.before, combined.commit, combined.validate
    )


@contextmanager
def _add_remedy(submission: Submission) -> Iterator[None]:
    """Add to a conflict or a failed check what mends it, which depends on whether a task owns the work."""
    try:
        yield
    except RostraError as error:
        if error.reason_code in ("integration_conflict", "validate_failed"):
            conflict = error.reason_code == "integration_conflict"
            if submission.assignment_id:
                error.next_action = "reopen_task"
                after = "; its worker resolves this after `workspace sync`" if conflict else ""
                error.message += f" Send it back with `rostra task reopen`{after}."
            elif conflict:
                error.next_action = "sync_worktree"
                error.message += f" Run `rostra workspace sync {submission.worktree.name} -x`, resolve it and commit."
            else:
                error.next_action = "inspect_output"
                error.message += " Mend it in the worktree, then try again."
        raise


@contextmanager
def wait_for_turn(ctx: Context, project: str) -> Iterator[None]:
    """Hold the project's integration queue, after settling any integration that was cut off."""
    ctx.progress("Waiting for other integrations")
    with ctx.locks.hold(attempts.queue_lock(project), QUEUE_SECONDS, "an integration"):
        attempts.resolve_interrupted(ctx, project)
        yield


def draft_attempt(ctx: Context, submission: Submission, strategy: Strategy) -> Integration:
    worktree = submission.worktree
    return Integration(
        id=new_id("ig"),
        project=worktree.project,
        worktree_id=worktree.id,
        assignment_id=submission.assignment_id,
        task_id=worktree.task_id if submission.assignment_id else None,
        operation_id=ctx.operation_id,
        result=submission.result,
        target=submission.target,
        strategy=strategy,
        started_at=time.time(),
    )


def integrate_submission(ctx: Context, submission: Submission, strategy: Strategy, *, validate: bool) -> Integration:
    """Land a submission, inside `wait_for_turn`. The attempt is stored, also when it is refused."""
    attempt = draft_attempt(ctx, submission, strategy)
    INTEGRATIONS.insert(ctx.store, attempt)
    try:
        with _add_remedy(submission):
            return _land(ctx, attempt, submission, strategy, validate)
    except RostraError as error:
        ended = attempts.record_outcome_from_git(ctx, INTEGRATIONS.get(ctx.store, attempt.id) or attempt, error)
        if ended.landed:
            return ended
        error.message = ended.message or error.message
        error.fields |= {"integration_id": ended.id, "assignment_id": submission.assignment_id, "files": ended.files}
        raise


def _land(
    ctx: Context, attempt: Integration, submission: Submission, strategy: Strategy, validate: bool
) -> Integration:
    ctx.progress(f"Combining the result with {attempt.target}")
    repository = worktrees.open_git(ctx, attempt.project)
    settings = hooks.read_settings(ctx, attempt.project)
    combined = _prepare_landing(ctx, repository, submission, strategy, validate, sign=settings.sign)
    submodules.keep_commits(repository, submission.worktree, [submission.result])
    before, commit = combined.before, combined.commit
    attempt = INTEGRATIONS.update(ctx.store, attempt, before=before, commit=commit, files=list_files(combined.files))
    if commit == before:
        return attempts.record_outcome(ctx, attempt, "already_in_target")
    if combined.validate:
        output = _validate(ctx, repository, submission, combined)
        attempt = INTEGRATIONS.update(ctx.store, attempt, validated=True, output=output)
    checkout = local_branch.require_can_advance(ctx, repository, attempt.target, before, commit)
    attempt = INTEGRATIONS.update(ctx.store, attempt, stage="landing", checkout=checkout)
    git = worktrees.open_git(ctx, checkout or attempt.project)
    lock = ctx.path("locks", attempts.git_lock(attempt.project))
    copies = overwriting.locate_copies(git, attempt.id) if checkout else None
    local_branch.advance_branch(ctx, git, attempt.target, before, commit, copies=copies, lock=lock)
    if not repository.is_ancestor(commit, f"refs/heads/{attempt.target}"):
        raise local_branch.target_moved_refusal(attempt.target)
    # A submission with no folder is a batch or a revert, whose commits Rostra made.
    if commit != submission.result or not submission.worktree.path:
        hooks.warn_of_skipped_signing(ctx, repository, settings)
    if strategy == "merge":
        hooks.warn_of_skipped_merge_hook(ctx, git)
    return attempts.record_outcome(ctx, attempt, "integrated")
