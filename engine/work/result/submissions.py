"""Which commit of a worktree is checked or landed: a task's submitted result, or else what the worktree holds."""

from contextlib import nullcontext
from functools import partial

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.work import worktree_lookup
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import holds, steering
from rostra.engine.work.run import run_opening, target_branch
from rostra.engine.work.task.tasks import TASKS
from rostra.engine.work.worktree_lookup import Place
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import changes, landed, open_operations, stacks
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.landing import attempts, pipeline
from rostra.engine.workspace.landing.attempts import Integration
from rostra.engine.workspace.landing.combining import Strategy
from rostra.engine.workspace.landing.local_branch import LocalBranch
from rostra.engine.workspace.landing.pipeline import Options, Prepared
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
    about = changes.submit_worktree(worktree, worktree.result)._replace(title=title, assignment_id=assignment.id)
    return about._replace(require_current=partial(steering.require_final, ctx, assignment))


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
    submission = changes.submit_worktree(worktree, worktrees.tip(ctx, worktree.path))
    return submission._replace(target=target, parent=stacks.find_passed_parent(ctx, worktree, target))


def find_submission(ctx: Context, place: Place, onto: str | None) -> Submission:
    """Return what `workspace integrate` lands. While a task owns the worktree, that is its submitted result."""
    if (assignment := place.assignment) and (assignment.open or place.by_assignment):
        if onto:
            raise Refused("task_target", f"A task's result lands on its run's target. {target_branch.CHANGE}")
        return read_task_result(ctx, assignment)
    submission = read_worktree_tip(ctx, place, onto)
    worktree = submission.get_worktree()
    name, path = worktree.name, worktree.path
    commit = worktrees.format_commit_command(name)
    open_operations.require_none_but_merge(worktrees.open_git(ctx, path))
    if worktrees.resolve_commit(ctx, path, "MERGE_HEAD"):
        message = f"A merge is open in {name}. Resolve it, then run {commit}."
        raise Refused("merge_in_progress", message, next_action="commit_first")
    dirty = worktrees.dirty_files(ctx, path)
    if submission.result == worktree.base and not worktree.made_by_hand:
        way = f" Its changes to {name_files(dirty)} are not committed: run {commit}." if dirty else ""
        raise Refused("nothing_to_integrate", f"{name} has no commit to land.{way}", next_action="commit_first")
    if dirty:
        ctx.warnings["uncommitted_work"] = f"Not committed, and so left in the worktree: {name_files(dirty)}."
    return submission


def find_work_to_check(ctx: Context, place: Place, onto: str | None = None) -> Submission:
    """Return a task's submitted result, or else the worktree with its uncommitted files."""
    if place.assignment and place.assignment.state == "submitted":
        return find_submission(ctx, place, onto)
    submission = read_worktree_tip(ctx, place, onto)
    open_operations.require_none_but_merge(worktrees.open_git(ctx, place.path))
    return submission._replace(with_files=True)


def store_worktree(ctx: Context, submission: Submission) -> Submission:
    """Return the submission with its worktree as it is stored. One that the user made is stored first."""
    worktree = handmade.store_worktree(ctx, submission.get_worktree())
    stored = ALL_WORKTREES.get(ctx.store, worktree.id) or worktree
    return submission._replace(worktree=replace(stored, branch=worktree.branch))


def is_repeat(ctx: Context, submission: Submission) -> bool:
    """Return whether Rostra has landed this very result before, and the target still has it."""
    worktree = replace(submission.get_worktree(), target=submission.target)
    same = worktree.landed_result == submission.result and not submission.with_files
    return same and landed.has_landed(worktrees.open_git(ctx, worktree.project), worktree, submission.result)


def integrate(
    ctx: Context, asked: Submission, strategy: Strategy, options: Options
) -> tuple[Prepared, Integration] | None:
    """Land a submission when its turn comes. Return None if it had landed before."""
    task_lock = assignments.hold_lock(ctx, asked.assignment_id) if asked.assignment_id else nullcontext()
    with attempts.wait_for_turn(ctx, asked.project), task_lock:
        submission = reread_task_result(ctx, asked) if asked.assignment_id else store_worktree(ctx, asked)
        return None if is_repeat(ctx, submission) else pipeline.run(ctx, submission, LocalBranch(strategy), options)
