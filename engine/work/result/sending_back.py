"""Sends a submission back to its worker."""

import re

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import Refused, RostraError, Usage
from rostra.engine.fleet import members, observe
from rostra.engine.work.assignment import assignments, claims
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import runs
from rostra.engine.work.spawn import prompts
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import Task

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


def require_unlanded(task: Task, assignment: Assignment) -> None:
    if assignment.integrated:
        message = f"The result of task {task.number} has landed. Close the task, and create another for what is left."
        raise Refused("already_integrated", message, next_action="close_task", task_id=task.id)


def send_back(ctx: Context, task: Task, assignment: Assignment, report: str) -> tuple[Task, Assignment]:
    """Put the task back in progress and queue its worker's prompt, in one transaction.

    Call `resume_worker` afterwards, and do both inside `assignments.hold_lock`.
    """
    with ctx.store.transaction():
        runs.get_active(ctx, task.run_id)
        again = {"state": "working", "rounds": assignment.rounds + 1, "mourned": 0}
        assignment = assignments.update(ctx, assignment, "returned", report=report, **again)
        task = tasks.change_state(ctx, task, "in_progress", "reopened", by=assignment.member_id)
        claims.cancel_reviews(ctx, task.id)
        prompt = prompts.for_rework(assignment, task, ctx.caller.name if ctx.caller else "the operator", report)
        prompt_queue.enqueue(ctx, members.get(ctx.store, assignment.member_id), prompt, key="rostra:sent-back")
    return task, assignment


def resume_worker(ctx: Context, assignment: Assignment) -> bool:
    """Resume the assignment's worker if it has ended, and return whether it was resumed.

    A failure is only a warning, since the prompt stays queued.
    """
    from rostra.engine.lifecycle import resume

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
