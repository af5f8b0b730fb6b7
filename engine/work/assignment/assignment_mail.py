"""The mail that tells whoever spawned a member how its assignment went."""

from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.mail import sending
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import runs
from rostra.engine.work.run.drives import DRIVES
from rostra.engine.work.task.tasks import Task

QUOTED = 8000


def _send(ctx: Context, assignment: Assignment, text: str, sender_id: str | None, finished: str | None = None) -> None:
    """Mail the member's spawner.

    If the spawner has ended, a running lead gets the mail instead. If it was deleted, that lead or the operator
    does.
    """
    recipient = MEMBERS.get(ctx.store, assignment.spawner_id)
    if assignment.spawner_id and (recipient is None or recipient.ended):
        lead = MEMBERS.get(ctx.store, runs.get(ctx, assignment.run_id).lead_id)
        recipient = lead if lead and not lead.ended else recipient
    sending.send(
        ctx, recipient and recipient.id, text, sender_id=sender_id, run_id=assignment.run_id, finished_task_id=finished
    )


def _report(
    ctx: Context, task: Task, assignment: Assignment, text: str, sender_id: str | None, finished: str | None = None
) -> None:
    """Mail how an assignment ended, but not to the operator if the autopilot takes the next step.

    The mail is stored in any case, since it proves that an interrupted `finish` took effect.
    """
    run = runs.get(ctx, assignment.run_id)
    driven = (drive := DRIVES.get(ctx.store, run.id)) and drive.on
    asked_for = assignment.spawner_id or (assignment.reviews and not runs.policy(run).drive.review)
    if driven and not asked_for and not task.parked:
        sending.send(ctx, sending.AUTOPILOT, text, sender_id=sender_id, run_id=run.id)
    else:
        _send(ctx, assignment, text, sender_id, finished)


def _describe_parked(task: Task) -> str:
    return f"The task is parked. Next: `rostra task edit {task.number} --unpark -x`." if task.parked else ""


def send_finished(ctx: Context, task: Task, assignment: Assignment) -> None:
    attempt = assignment.reviews or assignment.id
    landing = f"Next: `workspace integrate` the assignment {attempt} and `task close` the task, or `task reopen` it."
    rejected = "It went back to its worker." if task.state == "in_progress" else "It had already landed, so it stays."
    done, then = {
        "submitted": ("finished", landing if assignment.result != assignment.base else "It has no commits to land."),
        "failed": ("gave up", "The task is open again, and the work is kept."),
        "approved": ("approved", landing),
        "rejected": ("rejected", rejected),
    }[assignment.state]
    head = f"{assignment.member_name} {done} task {task.number} ({task.id}, assignment {assignment.id}): {task.title}"
    text = f"{head}\n{_describe_parked(task) or then}\n\n{(assignment.summary or '')[:QUOTED]}"
    _report(ctx, task, assignment, text, assignment.member_id, task.id)


def send_died(ctx: Context, task: Task, assignment: Assignment, member: Member) -> None:
    lost = " --acknowledge-lost" if member.state == "lost" else ""
    ways = (
        f"To try again with a new member: `rostra task recover --assignment {assignment.id} --reason TEXT{lost} -x`. "
        f"To go on with this one: `rostra resume {member.name} -x`."
    )
    text = (
        f"{member.name} ended ({member.state}: {member.reason}) before it finished task {task.number} ({task.id}): "
        f"{task.title}\nIts files are kept. {_describe_parked(task) or ways}"
    )
    _report(ctx, task, assignment, text, None)


def send_spawn_interrupted(ctx: Context, task: Task, assignment: Assignment) -> None:
    text = f"The spawn of {assignment.member_name} for task {task.number} ({task.id}) was cut off. Spawn it again."
    _report(ctx, task, assignment, text, None)


def send_question(ctx: Context, task: Task, assignment: Assignment, question: str) -> None:
    text = (
        f"{assignment.member_name} asks about task {task.number} ({task.id}): {task.title}\n"
        f"It waits for `rostra task answer {task.number} --answer TEXT -x`.\n\n{question[:QUOTED]}"
    )
    _send(ctx, assignment, text, assignment.member_id, task.id)


def send_idle(ctx: Context, task: Task, assignment: Assignment, how: str) -> None:
    text = (
        f"{assignment.member_name} went idle without finishing task {task.number} ({task.id}): {task.title}\n"
        f"Tell it how to go on: `rostra task answer {task.number} --answer TEXT -x`.\n\n{how}"
    )
    _send(ctx, assignment, text.rstrip(), None)
