"""Lands several results with one run of `validate` and one move of the target."""

from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.workspace import submodules, worktrees
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import attempts, pipeline
from rostra.engine.workspace.landing.attempts import INTEGRATIONS, Integration
from rostra.engine.workspace.landing.local_branch import LocalBranch
from rostra.engine.workspace.landing.pipeline import Options


def land_together(ctx: Context, submissions: Sequence[Submission], *, again: bool) -> dict[str | None, RostraError]:
    """Land results of one target, inside `wait_for_turn`. Return the refusal of each that did not, by assignment.

    A batch that fails is split in halves, until the result that is at fault is tried alone.
    """
    stacked = _stack_results(ctx, submissions) if submissions[1:] else []
    chosen = {attempt.assignment_id for attempt in stacked} if stacked[1:] else set()
    batch = [each for each in submissions if each.assignment_id in chosen]
    refused: dict[str | None, RostraError] = {}
    if batch and not _land_stack(ctx, batch, stacked, again):
        for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
            refused |= land_together(ctx, half, again=again)
    for each in submissions:
        try:
            if each.assignment_id not in chosen:
                pipeline.run(ctx, each, LocalBranch(), Options(again=again))
        except RostraError as error:
            refused[each.assignment_id] = error
    return refused


def _stack_results(ctx: Context, submissions: Sequence[Submission]) -> list[Integration]:
    """Put each result on top of the one before. One that is refused or adds nothing is left out."""
    project, target = submissions[0].project, submissions[0].target
    git, tip, stacked = worktrees.open_git(ctx, project), worktrees.tip(ctx, project, target), []
    for each in submissions:
        try:
            prepared = pipeline.prepare(ctx, git, each, LocalBranch(in_batch=True), Options(), tip)
            if each.worktree:
                submodules.keep_commits(git, each.worktree, [each.result])
        except RostraError:
            continue
        if prepared.built.commit != tip:
            attempt = attempts.draft_attempt(ctx, each, "rebase")
            attempt.stage, attempt.before, attempt.commit = "landing", tip, prepared.built.commit
            attempt.files, tip = list_files(prepared.files), prepared.built.commit
            stacked.append(attempt)
    return stacked


def _land_stack(ctx: Context, batch: list[Submission], stacked: list[Integration], again: bool) -> bool:
    """Validate the top of the stack and move the target there. Return whether it moved.

    Each result's attempt is stored first, so after a kill git tells for each whether it landed.
    """
    first, top, title = stacked[0], stacked[-1].commit or "", f"Land {len(stacked)} results"
    whole = Submission(first.project, title, first.target, top, title, base=first.before, own_making=True)
    try:
        validate = checking.find_validate(ctx, first.project)
        verdict = validate and checking.check_commit(ctx, first.project, top, validate, since=first.before, again=again)
        if (verdict and not verdict.passed) or worktrees.tip(ctx, first.project, first.target) != first.before:
            return False
        for each in batch:
            each.require_current()
        with ctx.store.transaction():
            for attempt in stacked:
                attempt.verdict_id = verdict.id if verdict else None
                attempts.save_attempt(ctx, attempt)
        pipeline.run(ctx, whole, LocalBranch(), Options(tries=1))
    except RostraError:
        pass
    if not attempts.has_moved_target(ctx, stacked[-1]):
        INTEGRATIONS.delete(ctx.store, f"id IN ({', '.join('?' * len(stacked))})", *(each.id for each in stacked))
        return False
    for attempt in stacked:
        attempts.record_outcome(ctx, attempt, "integrated")
    return True
