"""Stores tasks, and defines how their state may change."""

import difflib
import re
import time
from typing import Annotated, Any, Literal, final

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.work.run import runs

TaskState = Literal["open", "in_progress", "submitted", "closed", "canceled"]
TaskRef = Annotated[
    str, arg("A task: its number, its key, or a unique prefix of its id.", positional=True, metavar="ID", kind="task")
]
MOST_PRIORITY = 1000
Priority = Annotated[
    int | None, arg("Higher goes first; by default 0.", metavar="N", least=-MOST_PRIORITY, most=MOST_PRIORITY)
]
NEXT_STATES: dict[TaskState, tuple[TaskState, ...]] = {
    "open": ("in_progress", "canceled"),
    "in_progress": ("submitted", "open", "canceled"),
    "submitted": ("closed", "in_progress", "canceled"),
    "closed": ("open",),
    "canceled": (),
}
# Each is the condition of a partial index, which SQLite uses only when a query spells it the same way.
READY = "state = 'open' AND blockers = 0 AND NOT parked"
UNFINISHED = "state NOT IN ('closed', 'canceled')"


@final
class Task(Struct, kw_only=True):
    id: str
    run_id: str
    number: int
    """The number that people type for it, counted from 1 in each run."""
    key: str | None = None
    title: str
    group: str | None = None
    project: str
    """The root of the project in which it is done."""
    state: TaskState = "open"
    blockers: int = 0
    """How many of its dependencies are not closed."""
    parked: bool = False
    assignment_id: str | None = None
    """The attempt that holds it, or that it was closed with."""
    created_by: str
    operation_id: str | None = None
    created_at: float
    updated_at: float
    closed_at: float | None = None
    summary: str | None = None
    """Why it was closed or canceled."""
    evidence: str | None = None
    """Why it is parked."""
    description: str = ""
    backend: str | None = None
    """The backend that its worker must have, if any."""
    model: str | None = None
    preset: str | None = None
    priority: int = 0

    @property
    def ready(self) -> bool:
        return self.state == "open" and not self.blockers and not self.parked

    @property
    def finished(self) -> bool:
        return self.state in ("closed", "canceled")


TASKS = Table("tasks", Task)


def is_number(ref: str) -> bool:
    return re.fullmatch("#?[0-9]{1,12}", ref) is not None


def find(ctx: Context, run_id: str | None, ref: str) -> Task | None:
    """Return the task that `ref` names, or None. A key or a number is looked up in that run, and an id in any."""
    if is_number(ref):
        return TASKS.first(ctx.store, "run_id = ? AND number = ?", run_id, int(ref.removeprefix("#")))
    if task := TASKS.first(ctx.store, "run_id = ? AND key = ?", run_id, ref):
        return task
    found = TASKS.select(ctx.store, "id >= ? AND id < ? LIMIT 2", ref, ref + "~") if ref.startswith("tk-") else []
    if len(found) > 1:
        raise Refused("ambiguous_target", f"More than one task's id starts with `{ref}`. See `rostra task list`.")
    return found[0] if found else None


def get(ctx: Context, ref: str) -> Task:
    """Return the task that a user named. A member sees only the tasks of its own run."""
    run = runs.current(ctx) if ctx.caller or not ref.startswith("tk-") else None
    task = find(ctx, run and run.id, ref)
    if task is None or (ctx.caller and task.run_id != (run and run.id)):
        keys = ctx.store.rows("SELECT key FROM tasks WHERE run_id = ? AND key IS NOT NULL", run and run.id)
        near = difflib.get_close_matches(ref[:80], [row[0] for row in keys], n=1)
        hint = f"Did you mean `{near[0]}`?" if near else "See `rostra task list`."
        raise NotFound("task_not_found", f"There is no task `{ref[:80]}` in this run. {hint}")
    return task


def require_state(task: Task, *states: TaskState, hint: str = "") -> None:
    if task.state not in states:
        now, *others = (state.replace("_", " ") for state in (task.state, *states))
        wanted = " already" if task.finished and states[1:] else f", not {' or '.join(others)}"
        message = f"Task {task.number} is {now}{wanted}."
        raise Refused(
            "wrong_task_state", message, remedy=hint, next_action="inspect_task", task_id=task.id, state=task.state
        )


def change_state(
    ctx: Context, task: Task, state: TaskState, kind: str, *, by: str | None = None, **changes: Any
) -> Task:
    """Change a task's state; nothing else may. This is refused if the task has changed since it was read.

    `kind` names the event, and `by` the member that it concerns.
    """
    assert state in NEXT_STATES[task.state], f"{task.state} cannot become {state}"
    with ctx.store.transaction():
        stored = TASKS.get(ctx.store, task.id)
        assert stored
        if (stored.state, stored.assignment_id) != (task.state, task.assignment_id):
            message = f"Task {task.number} became {stored.state} meanwhile. See `rostra task show {task.number}`."
            raise Refused("task_changed", message, next_action="inspect_task", task_id=task.id, state=stored.state)
        moved = TASKS.update(ctx.store, stored, state=state, updated_at=time.time(), **changes)
        if "closed" in (state, task.state):
            dependents = "SELECT task_id FROM task_edges WHERE after_id = ?"
            sql = f"UPDATE tasks SET blockers = blockers + ? WHERE id IN ({dependents})"
            ctx.store.change(sql, -1 if state == "closed" else 1, task.id)
        record_event(ctx, moved, kind, member_id=by, assignment_id=moved.assignment_id or task.assignment_id)
        return moved


def record_event(ctx: Context, task: Task, kind: str, *, member_id: str | None = None, **data: Any) -> None:
    ids = {"run_id": task.run_id, "task_id": task.id, "member_id": member_id}
    events.record(ctx.store, f"task.{kind}", **ids, number=task.number, state=task.state, caller=ctx.caller_id, **data)


def count_by_state(ctx: Context, run_id: str) -> dict[str, int]:
    rows = ctx.store.rows("SELECT state, count(*) FROM tasks WHERE run_id = ? GROUP BY state", run_id)
    return dict.fromkeys(NEXT_STATES, 0) | {row[0]: row[1] for row in rows}


def edit(ctx: Context, task: Task, changes: dict[str, Any]) -> Task:
    """Store the fields that `task edit` changes. Its state is not among them."""
    return TASKS.update(ctx.store, task, updated_at=time.time(), **changes)


def unpark(ctx: Context, task: Task) -> Task:
    with ctx.store.transaction():
        task = edit(ctx, task, {"parked": False, "evidence": None})
        record_event(ctx, task, "unparked", changed=["parked"])
    return task
