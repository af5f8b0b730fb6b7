"""Which commit of a worktree is checked or landed: a task's submitted result, or else what the worktree holds."""

from contextlib import nullcontext

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import holds
from rostra.engine.work.run import run_opening, target_branch
from rostra.engine.work.task.tasks import TASKS
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed, open_operations, snapshots
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import pipeline
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.landing.pipeline import Submission
from rostra.engine.workspace.lifetime import handmade
from rostra.engine.workspace.worktrees import ALL_WORKTREES


def read_task_result(ctx: Context, assignment: Assignment) -> Submission:
    """Return an assignment's submitted result, if it is one that can be integrated."""
    if assignment.kind != "work":
        raise Refused("not_submitted", f"{assignment.id} is a review. Integrate {assignment.reviews} instead.")
    if assignment.state != "submitted" and not assignment.integrated:
        message = f"{assignment.id} is {assignment.state}. Only a result that `finish` has submitted is integrated."
        raise Refused("not_submitted", message, next_action="inspect_task")
    worktree = ALL_WORKTREES.get(ctx.store, assignment.worktree_id)
    if worktree is None or worktree.result is None or worktree.target is None:
        message = f"{assignment.id} has no commit to land. Run `rostra task close {assignment.task_id} --summary TEXT`."
        raise Refused("nothing_to_integrate", message, next_action="close_task")
    if not assignment.integrated:
        run_opening.require_active_run(ctx, assignment.run_id)
        target_branch.require_exists(ctx, worktree.project, worktree.target)
        holds.require_not_held(ctx, assignment)
    title = task.title if (task := TASKS.get(ctx.store, assignment.task_id)) else assignment.task_id
    return Submission(worktree, worktree.result, worktree.target, title, assignment.id)


def reread_task_result(ctx: Context, asked: Submission) -> Submission:
    """Read a task's result again under its assignment's lock, and check that it is still the one that was asked for."""
    submission = read_task_result(ctx, assignments.get(ctx, asked.assignment_id or ""))
    if submission.result != asked.result:
        message = f"Another result was submitted meanwhile. See `rostra assignment show {asked.assignment_id}`."
        raise Refused("assignment_changed", message, next_action="inspect_task")
    return submission


def read_worktree_tip(ctx: Context, place: Place, onto: str | None) -> Submission:
    """Return the commit that a worktree has checked out, for its target or for the branch `onto`."""
    worktree = worktree_lookup.require_worktree(place)
    worktree_lookup.require_in_charge(ctx, worktree)
    git, way = worktrees.open_git(ctx, worktree.path), "Name the branch to land on with --onto."
    if (target := onto or worktree.target) is None:
        raise Refused("no_target", f"{worktree.name} began at a detached commit, so it has no target branch. {way}")
    if git.resolve(f"refs/heads/{target}") is None:
        raise NotFound("branch_missing", f"{worktree.project} has no branch `{target}`. {way}")
    if git.branch() == target:
        raise Refused("no_target", f"{worktree.name} has `{target}` itself checked out. {way}")
    return Submission(worktree, worktrees.tip(ctx, worktree.path), target, f"Merge {worktree.name}")


def find_submission(ctx: Context, place: Place, onto: str | None) -> Submission:
    """Return what `workspace integrate` lands. While a task owns the worktree, that is its submitted result."""
    if (assignment := place.assignment) and (assignment.open or place.by_assignment):
        if onto:
            raise Refused("task_target", f"A task's result lands on its run's target. {target_branch.CHANGE}")
        return read_task_result(ctx, assignment)
    submission = read_worktree_tip(ctx, place, onto)
    name, path = submission.worktree.name, submission.worktree.path
    commit = f"`rostra workspace commit {name} --message TEXT -x`"
    open_operations.require_none_but_merge(worktrees.open_git(ctx, path))
    if worktrees.resolve_commit(ctx, path, "MERGE_HEAD"):
        message = f"A merge is open in {name}. Resolve it, then run {commit}."
        raise Refused("merge_in_progress", message, next_action="commit_first")
    dirty = worktrees.dirty_files(ctx, path)
    if submission.result == submission.worktree.base and not submission.worktree.made_by_hand:
        way = f" Its changes to {name_files(dirty)} are not committed: run {commit}." if dirty else ""
        raise Refused("nothing_to_integrate", f"{name} has no commit to land.{way}", next_action="commit_first")
    if dirty:
        ctx.warnings["uncommitted_work"] = f"Not committed, and so left in the worktree: {name_files(dirty)}."
    return submission


def find_work_to_check(ctx: Context, place: Place, onto: str | None) -> tuple[Submission, bool]:
    """Return what `workspace check` checks, and whether uncommitted files still have to be added to it."""
    assignment = place.assignment
    if assignment and assignment.state == "submitted":
        return find_submission(ctx, place, onto), False
    submission = read_worktree_tip(ctx, place, onto)
    open_operations.require_none_but_merge(worktrees.open_git(ctx, submission.worktree.path))
    return submission, True


def add_uncommitted(ctx: Context, submission: Submission) -> Submission:
    """Return the submission with the worktree's uncommitted files on top, as a commit that no branch points to."""
    worktree = submission.worktree
    return submission._replace(result=snapshots.commit_files(worktrees.open_git(ctx, worktree.path), worktree.copied))


def is_landed(ctx: Context, submission: Submission) -> bool:
    """Check whether Rostra has landed this very result before, and the target still holds that landing."""
    worktree = submission.worktree
    if worktree.landed_result != submission.result:
        return False
    git = worktrees.open_git(ctx, worktree.project)
    return landed.has_landed(git, worktree, submission.result, f"refs/heads/{submission.target}")


def integrate(ctx: Context, asked: Submission, strategy: Strategy, *, validate: bool) -> Integration | None:
    """Land a submission when its turn comes. Returns the attempt, or None if it had landed before."""
    worktree = handmade.store_worktree(ctx, asked.worktree)
    task_lock = assignments.hold_lock(ctx, asked.assignment_id) if asked.assignment_id else nullcontext()
    with pipeline.wait_for_turn(ctx, worktree.project), task_lock:
        landed.forget_undone(ctx)
        if asked.assignment_id:
            submission = reread_task_result(ctx, asked)
        else:
            stored = ALL_WORKTREES.get(ctx.store, worktree.id) or worktree
            submission = asked._replace(worktree=replace(stored, branch=worktree.branch))
        if is_landed(ctx, submission):
            return None
        return pipeline.integrate_submission(ctx, submission, strategy, validate=validate)
