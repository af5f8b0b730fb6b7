"""Lands several results with one run of `validate` and one move of the target."""

from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system.ids import new_id
from rostra.engine.workspace import submodules, worktrees
from rostra.engine.workspace.change import hooks
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.file_lists import list_files
from rostra.engine.workspace.landing import attempts, pipeline
from rostra.engine.workspace.landing.attempts import INTEGRATIONS, Integration
from rostra.engine.workspace.landing.pipeline import Submission
from rostra.engine.workspace.worktrees import Worktree


def describe_loose_commit(project: str, target: str, base: str, commit: str, title: str) -> Submission:
    """Return a submission for a commit that Rostra built itself, on top of `base`, and that no worktree has."""
    nowhere = Worktree(
        id=new_id("wt"),
        project=project,
        name=title,
        path="",
        branch=None,
        base=base,
        target=target,
        port=0,
        created_at=0,
    )
    return Submission(nowhere, commit, target, title)


def land_together(ctx: Context, submissions: Sequence[Submission]) -> dict[str, RostraError]:
    """Land results of one target, inside `wait_for_turn`. Return the refusal of each that did not, by worktree id.

    A batch that fails is split in halves, until the result that is at fault is tried alone.
    """
    stacked = _stack_results(ctx, submissions) if submissions[1:] else []
    chosen = {attempt.worktree_id for attempt in stacked} if stacked[1:] else set()
    batch = [each for each in submissions if each.worktree.id in chosen]
    refused: dict[str, RostraError] = {}
    if batch and not _land_stack(ctx, stacked):
        for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]):
            refused |= land_together(ctx, half)
    for each in submissions:
        try:
            if each.worktree.id not in chosen:
                pipeline.integrate_submission(ctx, each, "rebase", validate=True)
        except RostraError as error:
            refused[each.worktree.id] = error
    return refused


def _stack_results(ctx: Context, submissions: Sequence[Submission]) -> list[Integration]:
    """Put each result on top of the one before. One that conflicts or adds nothing is left out."""
    project, target = submissions[0].worktree.project, submissions[0].target
    git, tip = worktrees.open_git(ctx, project), worktrees.tip(ctx, project, target)
    sign, validated = hooks.read_settings(ctx, project).sign, bool(checking.find_validate(ctx, project))
    stacked = []
    for each in submissions:
        try:
            combined = pipeline.combine_with_target(ctx, git, each, "rebase", sign=sign, onto=tip)
            submodules.keep_commits(git, each.worktree, [each.result])
        except RostraError:
            continue
        if combined.commit != tip:
            attempt = pipeline.draft_attempt(ctx, each, "rebase")
            attempt.stage, attempt.before, attempt.commit = "landing", tip, combined.commit
            attempt.files, attempt.validated, tip = list_files(combined.files), validated, combined.commit
            stacked.append(attempt)
    return stacked


def _land_stack(ctx: Context, stacked: list[Integration]) -> bool:
    """Validate the top of the stack and move the target there. Return whether it moved.

    Each result's attempt is stored first, so after a kill git tells for each whether it landed.
    """
    first, top = stacked[0], stacked[-1].commit or ""
    with ctx.store.transaction():
        for attempt in stacked:
            INTEGRATIONS.insert(ctx.store, attempt)
    whole = describe_loose_commit(first.project, first.target, first.before or "", top, f"Land {len(stacked)} results")
    try:
        pipeline.integrate_submission(ctx, whole, "rebase", validate=True)
    except RostraError:
        with ctx.store.transaction():
            for attempt in stacked:
                INTEGRATIONS.delete(ctx.store, "id = ?", attempt.id)
        return False
    ended = [attempts.record_outcome_from_git(ctx, attempt) for attempt in stacked]
    return ended[-1].landed
