"""Watches the members of assignments: reports one that dies or goes idle, and stops one whose assignment has ended."""

import signal
import time
from collections.abc import Sequence

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet import members
from rostra.engine.fleet.members import ENDED, MEMBERS
from rostra.engine.lifecycle import stopping
from rostra.engine.system import processes
from rostra.engine.work.assignment import assignment_mail, assignments, claims, idle_workers, questions
from rostra.engine.work.assignment.assignments import ASSIGNMENTS, OPEN, OPEN_STATES, Assignment
from rostra.engine.work.run import runs
from rostra.engine.work.task import tasks

STOP_SECONDS = 5
FINAL_TURN_SECONDS = 30
"""How long a member that has called `finish` may go on with that turn."""
_WATCHED = """
SELECT a.id, a.state, a.reported_launch, a.updated_at, m.state AS member_state, m.launch,
    a.spawner_id IS NOT NULL AND a.state = 'working' AND m.state = 'idle' AS idle_for_a_member
FROM assignments a INDEXED BY assignments_watched LEFT JOIN members m ON m.id = a.member_id WHERE NOT released
"""


def check_assignments(ctx: Context) -> bool:
    """Handle interrupted spawns, dead workers and ended assignments. Return whether any still needs watching."""
    alert, done, failures = False, [], []
    for row in ctx.store.rows(_WATCHED):
        gone, age = row["member_state"] in (None, *ENDED), abs(time.time() - row["updated_at"])
        try:
            if row["state"] == "starting":
                _resolve_spawn(ctx, assignments.get(ctx, row["id"]))
            elif row["state"] == "working" and gone and row["reported_launch"] != row["launch"]:
                _report_death(ctx, assignments.get(ctx, row["id"]))
            elif row["state"] not in OPEN_STATES:
                if gone or age > (FINAL_TURN_SECONDS if row["member_state"] in ("busy", "starting") else 2):
                    done.append(assignments.get(ctx, row["id"]))
            elif row["idle_for_a_member"]:
                _report_idleness(ctx, assignments.get(ctx, row["id"]))
            elif gone:
                continue
        except Exception as error:
            failures.append(error)
        else:
            alert = True
    release(ctx, done)
    if failures:
        raise ExceptionGroup("some assignments could not be tended", failures)
    return alert


def _resolve_spawn(ctx: Context, assignment: Assignment) -> None:
    with ctx.locks.attempt(members.lock_name(assignment.member_id)) as got:
        cut = got and assignments.get(ctx, assignment.id).state == "starting"
        if cut and claims.resolve_interrupted_spawn(ctx, assignment).state == "aborted":
            assignment_mail.send_spawn_interrupted(ctx, tasks.get(ctx, assignment.task_id), assignment)


def _report_death(ctx: Context, assignment: Assignment) -> None:
    """Mail the spawner that a worker died, once for each launch."""
    with ctx.locks.attempt(assignments.lock_name(assignment.id)) as got, ctx.store.transaction():
        assignment, member = assignments.get(ctx, assignment.id), members.get(ctx.store, assignment.member_id)
        if got and assignment.state == "working" and member.ended and assignment.reported_launch != member.launch:
            ASSIGNMENTS.update(ctx.store, assignment, reported_launch=member.launch)
            if runs.get(ctx, assignment.run_id).state == "active":
                assignments.record_event(ctx, assignment, "orphaned", member_state=member.state)
                assignment_mail.send_died(ctx, tasks.get(ctx, assignment.task_id), assignment, member)


def _report_idleness(ctx: Context, assignment: Assignment) -> None:
    """Mail the member that spawned a worker or reviewer that it has gone idle, once for each idle spell."""
    member = members.get(ctx.store, assignment.member_id)
    since = idle_workers.idle_since(ctx, assignment, member)
    if since is None or assignment.idle_told_at > since or questions.find_open(ctx, assignment.id):
        return
    run, idle = runs.get(ctx, assignment.run_id), time.time() - since
    if run.state != "active" or idle < runs.policy(run).drive.idle_seconds:
        return
    if idle < idle_workers.BACKGROUND_SECONDS and idle_workers.waits_for_background(ctx, member):
        return
    ending = idle_workers.read_ending(ctx, member)
    how = f"Its turn ended with an error: {ending.error}" if ending.errors else ending.quote().strip()
    with ctx.store.transaction():
        ASSIGNMENTS.update(ctx.store, assignment, idle_told_at=time.time())
        assignment_mail.send_idle(ctx, tasks.get(ctx, assignment.task_id), assignment, how)


def release(ctx: Context, ended: Sequence[Assignment]) -> None:
    """Stop the members of ended assignments and whatever they left running, and close their panes.

    A member that is still being spawned, or does not exit, is left for later.
    """
    free = [each for each in ended if not ctx.locks.held(members.lock_name(each.member_id))]
    found = [member for each in free if (member := MEMBERS.get(ctx.store, each.member_id)) and not member.ended]
    if found:
        stopping.stop(ctx, found, STOP_SECONDS, force=True)
    for assignment in free:
        member = MEMBERS.get(ctx.store, assignment.member_id)
        if member and assignment.state not in ("aborted", "recovered"):
            # The pane of one that crashed stays, for its last words.
            stopping.close_pane(ctx, member)
        if member is None or member.ended:
            _end_leftovers(assignment)
            with ctx.store.transaction():
                ASSIGNMENTS.update(ctx.store, assignment, released=True)
                _drop_prompts(ctx, assignment.member_id)
                if member and member.state == "lost":
                    members.give_up_lost(ctx.store, member)


def _end_leftovers(assignment: Assignment) -> None:
    """End the processes that outlived the assignment's member, such as a server started with `nohup`."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        if not (left := processes.find_by_variable(assignments.ID_VARIABLE, assignment.id)):
            return
        for process in left:
            process.send(number)
        processes.wait_for_exit(left, STOP_SECONDS)


def _drop_prompts(ctx: Context, member_id: str) -> None:
    """Cancel Rostra's own waiting prompts for the member. A person's prompts stay, for a resume."""
    for item in prompt_queue.open_items(ctx, member_id):
        if item.stage == "waiting" and (item.key or "").startswith("rostra:"):
            prompt_queue.finish(ctx, item, "canceled")


def release_task(ctx: Context, task_id: str) -> None:
    """Stop the members of the task's ended assignments now, so that `workspace clean` can follow.

    If the caller is one of them, the supervisor stops it later.
    """
    where = f"task_id = ? AND NOT released AND NOT {OPEN} AND member_id != ?"
    release(ctx, ASSIGNMENTS.select(ctx.store, where, task_id, ctx.caller_id))
