"""Adds tasks, and manages the dependencies between them."""

import time
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.lifecycle import presets
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import CONTROL
from rostra.engine.work.task import tasks
from rostra.engine.work.task.tasks import TASKS, UNFINISHED, Task

LINE_LENGTH = 500


def require_one_line(text: str, what: str) -> str:
    """Return the stripped text, which must be one short line of plain text. `what` names it in the error."""
    if not (text := text.strip()):
        raise Usage("invalid_arguments", f"{what} is empty.")
    if "\n" in text or CONTROL.search(text) or len(text) > LINE_LENGTH:
        message = f"{what} must be one line of plain text, {LINE_LENGTH} characters at most. Put more in a description."
        raise Usage("invalid_arguments", message)
    return text


def draft_task(
    ctx: Context,
    title: str,
    *,
    project: str,
    description: str = "",
    group: str | None = None,
    key: str | None = None,
    backend: str | None = None,
    model: str | None = None,
    preset: str | None = None,
    priority: int | None = None,
) -> Task:
    """Build a task without storing it. `add_tasks` gives it its run and number."""
    now = time.time()
    return Task(
        id=new_id("tk"),
        run_id="",
        number=0,
        key=key,
        title=require_one_line(title, "The title"),
        group=require_one_line(group, "The group") if group else None,
        project=project,
        priority=priority or 0,
        description=description.replace("\r\n", "\n"),
        created_by=ctx.caller_id,
        operation_id=ctx.operation_id,
        created_at=now,
        updated_at=now,
        **check_agent_choice(ctx, backend, model, preset),
    )


def check_agent_choice(ctx: Context, backend: str | None, model: str | None, preset: str | None) -> dict[str, Any]:
    """Check the backend, model and preset that a task names, and return them as its fields."""
    backend, model = presets.choose_agent(ctx, preset, backend, model)
    if model and not backend:
        raise Usage("invalid_arguments", "A model needs a backend too, since each agent has its own names for models.")
    return {
        "backend": ctx.backend(backend).name if backend else None,
        "model": require_one_line(model, "The model") if model else None,
        "preset": preset or None,
    }


def resolve_dependency(ctx: Context, run_id: str, ref: str) -> Task:
    """Return the run's task that `ref` names, with a warning if it is canceled."""
    task = tasks.find(ctx, run_id, ref)
    if task is None or task.run_id != run_id:
        raise NotFound("task_not_found", f"There is no task `{ref[:80]}` in this run. See `rostra task list`.")
    if task.state == "canceled":
        ctx.warnings["canceled_dependency"] = f"Task {task.number} is canceled, so what waits for it is never ready."
    return task


def require_free_key(ctx: Context, run_id: str, key: str | None) -> None:
    if other := TASKS.first(ctx.store, f"run_id = ? AND key = ? AND {UNFINISHED}", run_id, key):
        message = f"Task {other.number} ({other.state}) already has the key `{key}`. Was this plan imported before?"
        raise Refused("duplicate_key", message, next_action="inspect_task", task_id=other.id)


def add_tasks(ctx: Context, run_id: str, drafts: Sequence[Task], after: Mapping[str, Sequence[str]]) -> list[Task]:
    """Store the drafts, all or none. `after` maps a task's id to the ids of its dependencies.

    A finished task gives up its key to a new one.
    """
    with ctx.store.transaction():
        last = ctx.store.value("SELECT max(number) FROM tasks WHERE run_id = ?", run_id) or 0
        for number, task in enumerate(drafts, last + 1):
            task.run_id, task.number = run_id, number
            if task.key:
                require_free_key(ctx, run_id, task.key)
                ctx.store.change("UPDATE tasks SET key = NULL WHERE run_id = ? AND key = ?", run_id, task.key)
            TASKS.insert(ctx.store, task)
            tasks.record_event(ctx, task, "created")
        return [set_dependencies(ctx, task, after[task.id]) if after.get(task.id) else task for task in drafts]


def set_dependencies(ctx: Context, task: Task, after: Sequence[str]) -> Task:
    """Replace a task's dependencies. Call this in a transaction, after `require_acyclic`."""
    ctx.store.change("DELETE FROM task_edges WHERE task_id = ?", task.id)
    for other in set(after):
        ctx.store.change("INSERT INTO task_edges VALUES (?, ?)", task.id, other)
    return TASKS.update(
        ctx.store, task, blockers=sum(each.state != "closed" for each in list_dependencies(ctx, task.id))
    )


def list_dependencies(ctx: Context, task_id: str) -> list[Task]:
    return TASKS.select(ctx.store, "id IN (SELECT after_id FROM task_edges WHERE task_id = ?) ORDER BY number", task_id)


def list_dependents(ctx: Context, task_id: str) -> list[Task]:
    return TASKS.select(ctx.store, "id IN (SELECT task_id FROM task_edges WHERE after_id = ?) ORDER BY number", task_id)


def read_edges(ctx: Context, run_id: str) -> dict[str, list[str]]:
    """Return the ids of each task's dependencies, by task id."""
    found: dict[str, list[str]] = {}
    sql = "SELECT task_id, after_id FROM tasks JOIN task_edges ON task_id = id WHERE run_id = ?"
    for task_id, after_id in ctx.store.rows(sql, run_id):
        found.setdefault(task_id, []).append(after_id)
    return found


def find_cycle(after: Mapping[str, Sequence[str]]) -> list[str]:
    """Return a cycle, or an empty list. Each task in it waits for the next, and the last repeats the first."""
    try:
        TopologicalSorter(after).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def cycle_refusal(names: Sequence[str]) -> Refused:
    shown = " after ".join(names if len(names) <= 20 else [*names[:10], "…", *names[-10:]])
    message = f"These tasks would wait for each other for ever: {shown}. Remove one of those dependencies."
    return Refused("dependency_cycle", message, next_action="fix_dependencies", cycle=list(names))


def require_acyclic(ctx: Context, task: Task, after: Sequence[str]) -> None:
    if cycle := find_cycle(read_edges(ctx, task.run_id) | {task.id: list(after)}):
        raise cycle_refusal([str(tasks.get(ctx, each).number) for each in cycle])


def longest_chains(unfinished: Sequence[str], after: Mapping[str, Sequence[str]]) -> tuple[dict[str, int], list[str]]:
    """Return the length of the longest chain that starts at each unfinished task, and the longest chain of all."""
    length = dict.fromkeys(unfinished, 1)
    among = {each: [other for other in after.get(each, ()) if other in length] for each in unfinished}
    following: dict[str, str] = {}
    for each in reversed(list(TopologicalSorter(among).static_order())):
        for other in among[each]:
            if length[each] + 1 >= length[other]:
                length[other], following[other] = length[each] + 1, each
    path = [max(unfinished, key=length.__getitem__)] if following else []
    while path and path[-1] in following:
        path.append(following[path[-1]])
    return length, path
