from itertools import zip_longest
from typing import Annotated

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.system.text import count
from rostra.engine.work import plans, run_opening, target_branch, task_graph
from rostra.engine.work.tasks import TASKS, Task, TaskState


class Request(Struct):
    plan: Annotated[
        str,
        arg(
            "TOML: `[[task]]` tables with title, key, description, after, group and project.",
            positional=True,
            file=True,
            kind="prose",
            most=limits.CONFIG_BYTES,
        ),
    ]


class Row(Struct, kw_only=True):
    id: str | None
    number: int | None
    key: str | None
    title: str
    state: TaskState = "open"
    after: list[str]
    """As the plan has them."""


class Imported(Result, kw_only=True):
    run_id: str | None
    tasks: list[Row]


def _receipt(run_id: str | None, entries: list[plans.Entry], stored: list[Task] | None) -> Imported:
    rows = [
        Row(id=task and task.id, number=task and task.number, key=entry.name, title=entry.title, after=entry.refs)
        for entry, task in zip_longest(entries, stored or ())
    ]
    message = f"Imported {count(len(rows), 'task')}." if stored else ""
    return Imported(run_id=run_id, tasks=rows, reason_code="tasks_imported", message=message)


def _settle(ctx: Context, request: Request) -> Imported | None:
    stored = TASKS.select(ctx.store, "operation_id = ? ORDER BY number", ctx.operation_id)
    return _receipt(stored[0].run_id, plans.parse(request.plan), stored) if stored else None


@mutation(
    Request,
    Imported,
    "task:create",
    columns={"tasks": ("number", "key", "title", "id")},
    settle=_settle,
    supervised=False,
    examples=["rostra task import plan.toml -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Imported]:
    """Add the tasks of a TOML plan, all of them or none.

    `after` names other keys of the plan, or tasks that exist. A cycle is refused.
    """
    entries, within = plans.parse(request.plan), run_opening.needed(ctx)
    drafts, after = plans.resolve(ctx, within, entries)
    target_branch.notice(ctx, within.projects)
    plans.notice(ctx, within.run.id, entries)

    def execute() -> Imported:
        with ctx.store.transaction():
            run = run_opening.commit(ctx, within)
            return _receipt(run.id, entries, task_graph.add(ctx, run.id, drafts, after))

    what = f"{'open a run and ' if within.new else ''}add {count(len(entries), 'task')}"
    return Plan(what, _receipt(within.stored_id, entries, None), execute)
