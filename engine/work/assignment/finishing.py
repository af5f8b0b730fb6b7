"""Finishes a member's assignment with a submission, a failure or a review's verdict."""

from rostra.engine.context import Context
from rostra.engine.errors import NotPermitted, Refused
from rostra.engine.hosts import leases
from rostra.engine.work.assignment import assignment_mail, assignments, claims
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import sending_back
from rostra.engine.work.run import runs
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import open_operations


def require_own_assignment(ctx: Context, *, or_submitted: bool = False) -> Assignment:
    """Return the caller's assignment, which must be under way. With `or_submitted`, its result may wait to land."""
    assignment = ctx.caller and assignments.of_member(ctx, ctx.caller.id)
    if assignment is None:
        who = f"{ctx.caller.name} has none" if ctx.caller else "you are the operator"
        message = f"Only the member that holds an assignment can finish it, and {who}."
        raise NotPermitted("not_assignee", f"{message} See `rostra task cancel` and `rostra task recover`.")
    if assignment.state not in ("starting", "working") and not (or_submitted and _can_be_replaced(assignment)):
        raise refuse_finished(assignment)
    return assignment


def _can_be_replaced(assignment: Assignment) -> bool:
    return assignment.state == "submitted" and not assignment.integrated


def refuse_finished(assignment: Assignment) -> Refused:
    how = "has landed" if assignment.integrated else f"is already {assignment.state}"
    message = f"Your assignment {how}. There is nothing more to do; end your turn."
    return Refused("already_finished", message, next_action="none", assignment_id=assignment.id)


def require_clean_tip(ctx: Context, assignment: Assignment) -> str | None:
    """Return the commit to submit, or None without a worktree. Uncommitted changes are refused."""
    if (path := assignment.worktree) is None:
        return None
    tip = worktrees.tip(ctx, path)
    leases.require_all_home(ctx, assignment.member_id)
    open_operations.require_none_but_merge(worktrees.open_git(ctx, path))
    if not worktrees.is_clean(ctx, path):
        files = worktrees.dirty_files(ctx, path)
        what = f"uncommitted changes: {', '.join(files[:10])}" if files else "a merge that is not committed"
        message = f"The worktree has {what}. Commit first: `rostra workspace commit --message TEXT -x`."
        raise Refused("worktree_dirty", message, next_action="commit_first", files=files[:200])
    return tip


def submit_result(ctx: Context, assignment: Assignment, result: str | None, summary: str) -> tuple[Task, Assignment]:
    with ctx.store.transaction():
        assignment = _reload_working(ctx, assignment)
        assignment = assignments.update(ctx, assignment, "submitted", state="submitted", result=result, summary=summary)
        task = tasks.change_state(
            ctx, tasks.get(ctx, assignment.task_id), "submitted", "submitted", by=assignment.member_id
        )
        assignment_mail.send_finished(ctx, task, assignment)
    return task, assignment


def record_failure(ctx: Context, assignment: Assignment, summary: str) -> tuple[Task, Assignment]:
    with ctx.store.transaction():
        task, assignment = claims.end_assignment(ctx, _reload_working(ctx, assignment), "failed", summary=summary)
        assignment_mail.send_finished(ctx, task, assignment)
    return task, assignment


def record_verdict(ctx: Context, review: Assignment, summary: str, *, approve: bool) -> tuple[Task, Assignment]:
    """Approve or reject a result. A rejection sends the task back to its worker, unless the result has landed."""
    work = assignments.get(ctx, review.reviews or "")
    with assignments.hold_lock(ctx, work.id):
        with ctx.store.transaction():
            task, review = claims.end_assignment(
                ctx, _reload_working(ctx, review), "approved" if approve else "rejected", summary=summary
            )
            work = assignments.get(ctx, work.id)
            if back := not approve and not work.integrated:
                sending_back.send_back(ctx, work.member_id, summary, work)
                task = tasks.get(ctx, task.id)
            assignment_mail.send_finished(ctx, task, review)
        if back:
            sending_back.resume_worker(ctx, work)
    return task, review


def _reload_working(ctx: Context, assignment: Assignment) -> Assignment:
    """Read the assignment again inside the transaction, and check that it is still working.

    Since the plan, its spawn may have been confirmed or its task canceled. A result that it had submitted is withdrawn.
    """
    runs.get_active(ctx, assignment.run_id)
    now = claims.confirm_started(ctx, assignment.id)
    if assignment.state == "submitted" and _can_be_replaced(now):
        now = assignments.update(ctx, now, "withdrawn", state="working")
        tasks.change_state(ctx, tasks.get(ctx, now.task_id), "in_progress", "withdrawn", by=now.member_id)
        claims.cancel_reviews(ctx, now.task_id)
    if now.state != "working":
        raise Refused("already_finished", f"Your assignment became {now.state} meanwhile.", next_action="none")
    return now
