"""Stores assignments. An assignment is one member's attempt at a task, or its review of an attempt."""

import time
from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal, final

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.work.run import runs
from rostra.engine.work.task import tasks
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import ALL_WORKTREES

AssignmentState = Literal[
    "starting", "working", "submitted", "closed", "failed", "recovered", "canceled", "aborted", "approved", "rejected"
]
NAMED = "a unique prefix of its id, its task's number or key, or its member's name"
AssignmentRef = Annotated[str, arg(f"The assignment: {NAMED}.", metavar="ID", kind="assignment")]
OPEN_STATES = ("starting", "working", "submitted")
OPEN = f"state IN {OPEN_STATES}"
ID_VARIABLE = "ROSTRA_ASSIGNMENT"
"""Marks every process that an assignment's member starts, so that they can be ended with it."""


@final
class Assignment(Struct, kw_only=True):
    id: str
    run_id: str
    task_id: str
    member_id: str
    member_name: str
    """The member's name at the start. It may have been renamed or deleted since."""
    role: str
    kind: Literal["work", "review"] = "work"
    reviews: str | None = None
    """For a review, the id of the assignment under review. A review has that one's base, and no branch."""
    spawner_id: str | None = None
    """The member to tell when it finishes or dies, or None for the operator."""
    operation_id: str | None = None
    project: str
    worktree_id: str | None = None
    """None outside git, and for a role without a worktree."""
    state: AssignmentState = "starting"
    """`starting` is stored before the launch, under the member's lock. `aborted` never reached `working`."""
    summary: str | None = None
    report: str | None = None
    """Why it was sent back or retired. The next attempt is given it."""
    rounds: int = 0
    """How often it was sent back. For a review, how often the reviewed attempt had been sent back."""
    reported_launch: int = 0
    """The number of the member's launch whose death was last mailed."""
    released: bool = False
    """Whether it has ended and its member was stopped, so that it needs no more watching."""
    idle_told_at: float = 0
    """When its spawner was last told that it had gone idle."""
    created_at: float
    updated_at: float

    # The rest are read from its worktree, which owns them.
    worktree: str | None = None
    branch: str | None = None
    base: str | None = None
    target: str | None = None
    result: str | None = None
    """The commit that was submitted, or that is being reviewed."""
    integrated_result: str | None = None
    integrated_commit: str | None = None

    @property
    def open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def integrated(self) -> bool:
        return self.integrated_commit is not None and self.integrated_result == self.result


_OF_WORKTREE = ("worktree", "branch", "base", "target", "result", "integrated_result", "integrated_commit")
ASSIGNMENTS = Table("assignments", Assignment, view="assignments_with_worktree", joined=_OF_WORKTREE)


def get(ctx: Context, ref: str) -> Assignment:
    """Return the assignment that a user named. A member sees only the assignments of its own run."""
    found = ASSIGNMENTS.select(ctx.store, "id >= ? AND id < ? LIMIT 6", ref, ref + "~") if ref[:3] == "as-" else []
    found = [
        each
        for each in found or _find_by_task_or_member(ctx, ref)
        if not ctx.caller or ctx.caller.run_id == each.run_id
    ]
    if len(found) > 1:
        listed = ", ".join(f"{each.id} ({each.member_name})" for each in found)
        raise Refused("ambiguous_target", f"`{ref}` fits more than one assignment, such as {listed}.")
    if not found:
        raise NotFound("assignment_not_found", f"There is no assignment `{ref[:80]}`. Give {NAMED}.")
    return found[0]


def _find_by_task_or_member(ctx: Context, ref: str) -> list[Assignment]:
    """Return the latest attempt at the task `ref`, and the latest assignment of the member `ref`."""
    if not (ref and (run := runs.current(ctx))):
        return []
    task = tasks.find(ctx, run.id, ref)
    attempt = task and ASSIGNMENTS.first(ctx.store, "task_id = ? AND kind = 'work' ORDER BY rowid DESC", task.id)
    where = "run_id = ? AND member_id IN (SELECT id FROM members WHERE name = ?) ORDER BY rowid DESC"
    found = (attempt, ASSIGNMENTS.first(ctx.store, where, run.id, ref))
    if task and not any(found):
        raise NotFound("assignment_not_found", f"No worker has taken task {task.number} yet, so it has no assignment.")
    return list({each.id: each for each in found if each}.values())


def of_member(ctx: Context, member_id: str) -> Assignment | None:
    """Return the member's latest assignment, which may have ended: see `Assignment.open`."""
    return ASSIGNMENTS.first(ctx.store, "member_id = ? ORDER BY rowid DESC", member_id)


def find_in_worktree(ctx: Context, worktree_id: str) -> Assignment | None:
    return ASSIGNMENTS.first(ctx.store, "worktree_id = ? ORDER BY rowid DESC", worktree_id)


def of_task(ctx: Context, task_id: str) -> list[Assignment]:
    """Return the task's attempts and reviews, oldest first."""
    return ASSIGNMENTS.select(ctx.store, "task_id = ? ORDER BY rowid", task_id)


def lock_name(assignment_id: str) -> str:
    """Return the name of the lock held while a result is integrated, replaced, sent back, closed or canceled."""
    return assignment_id


def hold_lock(ctx: Context, assignment_id: str) -> AbstractContextManager[None]:
    """Lock the assignment, so that it is not integrated or reported dead meanwhile."""
    return ctx.locks.hold(lock_name(assignment_id), what="this task")


def require_state(assignment: Assignment, *states: AssignmentState) -> None:
    if assignment.state not in states:
        way = f"See `rostra assignment show {assignment.id}`."
        message = f"The assignment of {assignment.member_name} is {assignment.state}, not {states[-1]}. {way}"
        raise Refused("wrong_assignment_state", message, next_action="inspect_task", state=assignment.state)


def update(ctx: Context, assignment: Assignment, kind: str, **changes: Any) -> Assignment:
    """Change an assignment and record the event `kind`. A `result` or `integrated_commit` goes to its worktree.

    Refuses if another command has changed its state or result since it was read.
    """
    with ctx.store.transaction():
        stored = get(ctx, assignment.id)
        if any(getattr(stored, name) != getattr(assignment, name) for name in ("state", "result", "integrated_commit")):
            message = f"The assignment changed meanwhile. See `rostra assignment show {stored.id}`."
            raise Refused("assignment_changed", message, next_action="inspect_task", assignment_id=stored.id)
        commits = {name: changes.pop(name) for name in ("result", "integrated_commit") if name in changes}
        new = ASSIGNMENTS.update(ctx.store, stored, updated_at=time.time(), **changes)
        if worktree := ALL_WORKTREES.get(ctx.store, new.worktree_id):
            worktrees.set_assigned(ctx, worktree.id, new.open)
            if "result" in commits:
                worktrees.set_result(ctx, worktree.id, commits["result"])
            if "integrated_commit" in commits and worktree.result:
                worktrees.record_landing(ctx, worktree, worktree.result, worktree.target, commits["integrated_commit"])
            new = get(ctx, new.id)
        record_event(ctx, new, kind, **{name: commit for name, commit in commits.items() if commit})
        return new


def record_event(ctx: Context, assignment: Assignment, kind: str, **data: Any) -> None:
    ids = {"run_id": assignment.run_id, "task_id": assignment.task_id, "member_id": assignment.member_id}
    events.record(ctx.store, f"assignment.{kind}", **ids, assignment_id=assignment.id, state=assignment.state, **data)
