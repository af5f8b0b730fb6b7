"""Tasks as listings and receipts show them."""

from typing import Annotated, Any

import msgspec
from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration import pages
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.task import task_graph, tasks
from rostra.engine.work.task.tasks import Task, TaskState

COLUMNS = ("number", "key", "stage", "title", "group", "member", "waits_for", "id")
After = Annotated[str | None, arg("List those after this task, or this `next_cursor`.", kind="task", metavar="ID")]
Limit = Annotated[int, arg("How many at most.", metavar="N", least=1, most=100_000)]


class TaskView(Struct, kw_only=True):
    id: str
    number: int
    key: str | None
    title: str
    state: TaskState
    stage: str
    """The state, or a more specific word: `ready`, `blocked`, `parked`, `asking`, `reviewing` and so on."""
    group: str | None
    project: str
    """The project's alias."""
    parked: bool
    ready: bool
    after: list[str]
    """The ids of all its dependencies."""
    waits_for: str | None
    """The numbers of its dependencies that are not closed."""
    assignment_id: str | None
    member: str | None
    member_id: str | None
    member_state: str | None
    integrated: bool
    updated_at: float
    closed_at: float | None
    priority: int = 0
    question: str | None = None
    """What its worker or reviewer waits to have answered."""
    chain: int | None = None
    """In `map`: the length of the longest chain of unfinished tasks that starts with it."""
    critical: bool | None = None
    """In `map`: whether it is on the critical path."""


_SQL = """
SELECT t.id, number, key, title, t.state, "group", p.alias AS project, parked,
    t.state = 'open' AND blockers = 0 AND NOT parked AS ready,
    (SELECT group_concat(after_id) FROM task_edges WHERE task_id = t.id) AS after,
    CASE WHEN blockers THEN (SELECT group_concat(number) FROM (
        SELECT d.number FROM task_edges JOIN tasks d ON d.id = after_id
        WHERE task_id = t.id AND d.state != 'closed' ORDER BY 1)) END AS waits_for,
    assignment_id, coalesce(m.name, a.member_name) AS member, a.member_id, m.state AS member_state,
    coalesce(w.landed_result = w.result, 0) AS integrated, t.updated_at, closed_at, priority,
    CASE WHEN t.state != 'open' THEN (SELECT text FROM open_questions WHERE task_id = t.id) END AS question,
    CASE
        WHEN parked THEN 'parked'
        WHEN t.state = 'open' THEN iif(blockers, 'blocked', 'ready')
        WHEN t.state != 'submitted' THEN t.state
        WHEN w.landed_result = w.result THEN 'integrated'
        ELSE coalesce((
            SELECT iif(r.state = 'approved', 'approved', 'reviewing') FROM assignments_with_worktree r
            WHERE r.task_id = t.id AND r.reviews = a.id AND r.rounds = a.rounds AND r.result IS w.result
                AND (r.state IN ('starting', 'approved') OR r.state = 'working' AND EXISTS (
                    SELECT 1 FROM members WHERE id = r.member_id AND state NOT IN ('exited', 'lost')))
            ORDER BY 1 DESC), 'submitted')
    END AS stage
FROM tasks t
LEFT JOIN run_projects p ON p.run_id = t.run_id AND p.root = t.project
LEFT JOIN assignments a ON a.id = t.assignment_id
LEFT JOIN worktrees w ON w.id = a.worktree_id
LEFT JOIN members m ON m.id = a.member_id
WHERE t.rowid IN (SELECT rowid FROM tasks {index} WHERE {where}) ORDER BY number
"""


def list_tasks(ctx: Context, where: str, *values: Any, index: str | None = None) -> list[TaskView]:
    """Return the matching tasks by number. `where` is SQL over `tasks`, and may end in ORDER BY and LIMIT."""
    sql = _SQL.format(where=where, index=f"INDEXED BY {index}" if index else "")
    rows = [dict(row) for row in ctx.store.rows(sql, *values)]
    for row in rows:
        row["after"] = row["after"].split(",") if row["after"] else []
        row["stage"] = "asking" if row["question"] and not row["parked"] else row["stage"]
    return msgspec.convert(rows, list[TaskView], strict=False)


def mark_critical(shown: list[TaskView]) -> list[str]:
    """Fill in `chain` and `critical` of a whole run's tasks, and return the critical path."""
    unfinished = [task.id for task in shown if task.state not in ("closed", "canceled")]
    lengths, path = task_graph.longest_chains(unfinished, {task.id: task.after for task in shown})
    critical = set(path)
    for task in shown:
        task.chain, task.critical = lengths.get(task.id, 0), task.id in critical
    return path


class TaskPage(Result, kw_only=True):
    run_id: str | None = None
    tasks: list[TaskView] = []
    has_more: bool = False
    next_cursor: str | None = None


def read_page(
    ctx: Context,
    run_id: str,
    where: str,
    *values: Any,
    after: str | None,
    limit: int,
    index: str = "tasks_by_number",
    by_priority: bool = False,
) -> TaskPage:
    last = tasks.get(ctx, after) if after else None
    # Sorting reads every match, so it is left out where it could change nothing.
    if by_priority and ctx.store.rows("SELECT 1 FROM tasks WHERE run_id = ? AND priority != 0 LIMIT 1", run_id):
        order, start = "-priority, number", f"{-last.priority}, {last.number}" if last else f"{-tasks.MOST_PRIORITY}, 0"
    else:
        order, start = "number", str(last.number if last else 0)
    where = f"run_id = ? AND ({order}) > ({start}) AND {where} ORDER BY {order} LIMIT ?"
    found = list_tasks(ctx, where, run_id, *values, limit + 1, index=index)
    found.sort(key=lambda task: -task.priority * by_priority)
    if len(shown := pages.take_items(found[:limit], ctx.page_bytes)) == len(found):
        return TaskPage(run_id=run_id, tasks=found)
    cursor = str(shown[-1].number)
    message = f"There are more: add `--after {cursor}`."
    return TaskPage(run_id=run_id, tasks=shown, has_more=True, next_cursor=cursor, message=message)


class TaskResult(Result, kw_only=True):
    """The receipt of a verb that acts on one task."""

    task_id: str | None
    number: int | None
    state: TaskState
    run_id: str | None
    assignment_id: str | None = None
    member: str | None = None
    worktree: str | None = None
    result: str | None = None
    """The submitted commit."""


def task_fields(task: Task, assignment: Assignment | None = None) -> dict[str, Any]:
    """Return the fields of a `TaskResult`."""
    facts: dict[str, Any] = {"task_id": task.id, "number": task.number, "state": task.state, "run_id": task.run_id}
    if assignment:
        facts |= {"assignment_id": assignment.id, "member": assignment.member_name}
        facts |= {"worktree": assignment.worktree, "result": assignment.result}
    return facts
