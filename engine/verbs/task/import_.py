from itertools import zip_longest
from typing import Annotated

from msgspec import Struct

from rostra.engine import limits
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Usage, join_sentences
from rostra.engine.forge import starting
from rostra.engine.system.text import format_count
from rostra.engine.work.run import run_changes, run_opening, target_branch
from rostra.engine.work.run.drives import DRIVES
from rostra.engine.work.task import plans, task_graph
from rostra.engine.work.task.tasks import TASKS, Task, TaskState


class Request(Struct):
    plan: Annotated[
        str | None,
        arg(
            "A Markdown checklist, or TOML `[[task]]` tables: title, key, description, after, group, project, backend, "
            "model, preset, priority.",
            positional=True,
            file=True,
            kind="prose",
            most=limits.CONFIG_BYTES,
        ),
    ] = None
    label: Annotated[str | None, arg("In place of a plan: the forge's open issues that have this label.")] = None


class ImportedTask(Struct, kw_only=True):
    id: str | None
    number: int | None
    key: str | None
    title: str
    state: TaskState = "open"
    after: list[str]
    """Its dependencies, as the plan names them."""


class Imported(Result, kw_only=True):
    run_id: str | None
    tasks: list[ImportedTask]


def _build_result(run_id: str | None, entries: list[plans.PlannedTask], stored: list[Task] | None) -> Imported:
    rows = [
        ImportedTask(
            id=task and task.id, number=task and task.number, key=entry.name, title=entry.title, after=entry.refs
        )
        for entry, task in zip_longest(entries, stored or ())
    ]
    message = f"Imported {format_count(len(rows), 'task')}." if stored else ""
    if entries[1:] and not any(entry.refs for entry in entries):
        message = join_sentences(message, "The plan states no order, so any task may start first.")
    return Imported(run_id=run_id, tasks=rows, reason_code="tasks_imported", message=message)


def _settle(ctx: Context, request: Request) -> Imported | None:
    stored = TASKS.select(ctx.store, "operation_id = ? ORDER BY number", ctx.operation_id)
    entries = plans.parse(request.plan).entries if request.plan else [plans.PlannedTask(each.title) for each in stored]
    return _build_result(stored[0].run_id, entries, stored) if stored else None


@mutation(
    Request,
    Imported,
    "task:create",
    columns={"tasks": ("number", "key", "title", "after", "id")},
    settle=_settle,
    supervised=False,
    examples=[
        "rostra task import plan.toml -x",
        "rostra task import TODO.md -x",
        "rostra task import --label agent -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Imported]:
    """Add the tasks of a plan, either all or none.

    A task's `after` names other keys in the plan, or existing tasks. A cycle is refused.
    """
    if (request.plan is None) == (request.label is None):
        raise Usage("invalid_arguments", "Give a plan, or --label.")
    issues = None if request.label is None else starting.list_labelled(ctx, request.label)
    plan = plans.ParsedPlan("", issues.entries) if issues else plans.parse(request.plan or "")
    goal, entries = plan.goal, plan.entries
    within = run_opening.plan_current_or_new_run(ctx)
    drafts, after = plans.draft_tasks(ctx, within, entries)
    target_branch.warn_if_on_other_branch(ctx, within.projects)
    plans.warn_of_likely_mistakes(ctx, within.run.id, plan)
    if (drive := DRIVES.get(ctx.store, within.run.id)) and drive.on:
        ctx.warnings["autopilot_on"] = "The autopilot is on, so it starts these at once. `run drive --off` stops it."

    def execute() -> Imported:
        with ctx.store.transaction():
            run = run_opening.commit_run(ctx, within)
            if goal:
                run_changes.set_goal(ctx, run, goal)
            added = task_graph.add_tasks(ctx, run.id, drafts, after)
            if issues:
                starting.link_tasks(ctx, issues, [task.id for task in added])
            return _build_result(run.id, entries, added)

    what = f"{'open a run and ' if within.new else ''}add {format_count(len(entries), 'task')}"
    return Plan(what, _build_result(within.stored_id, entries, None), execute)
