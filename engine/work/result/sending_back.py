"""Sends work back to whoever did it. Every check, conflict, review and comment goes back this way."""

import re
from contextlib import AbstractContextManager, nullcontext

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.errors import Refused, RostraError, Usage
from rostra.engine.fleet import members, observe
from rostra.engine.lifecycle import resume
from rostra.engine.work.assignment import assignments, claims
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import run_opening, runs
from rostra.engine.work.spawn import prompts
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import landed

_COMMENT = re.compile(r"(\S.*?):(\d+(?:-\d+)?):\s*(\S.*)")


def parse_comments(text: str) -> list[str]:
    """Parse lines of `path:line: text`. An indented line continues the comment above it."""
    comments: list[str] = []
    for number, line in enumerate(text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n"), 1):
        if comments and line[:1].isspace() and line.strip():
            comments[-1] += "\n" + line.rstrip()
        elif found := _COMMENT.fullmatch(line.strip()):
            comments.append(f"{found[1]}:{found[2]}: {found[3]}")
        elif line.strip():
            message = f"Line {number} of the comments is not `path:line: text`. Indent it to continue the one above."
            raise Usage("invalid_comments", message)
    return comments


def require_returnable(ctx: Context, task: Task) -> Assignment:
    """Return the task's submitted work, if that can be sent back."""
    landed.forget_undone(ctx)
    run_opening.require_active_run(ctx, task.run_id)
    tasks.require_state(task, "submitted", hint="Only a submission can be sent back.")
    if (work := assignments.get(ctx, task.assignment_id or "")).integrated:
        message = f"The result of task {task.number} has landed. Close the task, and create another for what is left."
        raise Refused("already_integrated", message, next_action="close_task", task_id=task.id)
    if work.worktree:
        worktrees.require_folder(ctx, work.worktree)
    return work


def send_back(
    ctx: Context, member_id: str, report: str, work: Assignment | None, key: str | None = None, ttl: float | None = None
) -> QueueItem:
    """Queue a report for a member. If it is about the submitted `work`, put that task back in progress with it.

    Resume the member afterwards if it has ended, and do both inside `hold_task`. A waiting prompt with the same `key`
    is replaced.
    """
    with ctx.store.transaction():
        if work:
            runs.get_active(ctx, work.run_id)
            again = {"state": "working", "rounds": work.rounds + 1, "reported_launch": 0}
            work = assignments.update(ctx, work, "returned", report=report, **again)
            task = tasks.change_state(ctx, tasks.get(ctx, work.task_id), "in_progress", "reopened", by=work.member_id)
            claims.cancel_reviews(ctx, task.id)
            sender = ctx.caller.name if ctx.caller else "Rostra" if ctx.supervisor else "the operator"
            report = prompts.for_rework(work, task, sender, report)
            member_id, key, ttl = work.member_id, "rostra:sent-back", None
        return prompt_queue.enqueue(ctx, members.get(ctx.store, member_id), report, key=key, ttl=ttl)


def hold_task(ctx: Context, work: Assignment | None) -> AbstractContextManager[None]:
    return assignments.hold_lock(ctx, work.id) if work else nullcontext()


def resume_worker(ctx: Context, assignment: Assignment) -> bool:
    """Resume the assignment's worker if it has ended, and return whether it was resumed.

    A failure is only a warning, since the prompt stays queued.
    """
    member = observe.look_at_member(ctx, assignment.member_id).member
    if not member.ended:
        return False
    try:
        resume.resume(ctx, member)
    except RostraError as error:
        way = f"`rostra task recover --assignment {assignment.id} --reason TEXT -x` gives the task to a new worker."
        ctx.warnings["worker_not_resumed"] = f"{member.name} has ended and was not resumed: {error.message} {way}"
        return False
    return True
