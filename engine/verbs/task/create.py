from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.lifecycle.presets import PresetName
from rostra.engine.system.text import format_count
from rostra.engine.work.run import projects, run_opening
from rostra.engine.work.task import task_graph
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import TASKS, Priority, Task


class Request(Struct):
    title: Annotated[str, arg("One line that says what is to be done.", positional=True)]
    description: Annotated[
        str, arg("All that its worker needs to know.", kind="prose", private=True, metavar="TEXT")
    ] = ""
    project: Annotated[str | None, arg("The alias of an attached project.", metavar="ALIAS")] = None
    group: Annotated[str | None, arg("A heading for it in the map.")] = None
    after: Annotated[list[str], arg("A task that must be closed first.", kind="task", metavar="ID")] = []
    coding_agent: Annotated[str | None, arg("The backend for its worker.", kind="backend", metavar="BACKEND")] = None
    model: Annotated[str | None, arg("The model for its worker, as that agent names it.")] = None
    preset: PresetName = None
    priority: Priority = None


def _build_result(task: Task) -> TaskResult:
    waits = f" It waits for {format_count(task.blockers, 'task')}." if task.blockers else ""
    return TaskResult(
        **task_fields(task), reason_code="task_created", message=f"Created task {task.number} ({task.id}).{waits}"
    )


def _settle(ctx: Context, request: Request) -> TaskResult | None:
    return (task := TASKS.first(ctx.store, "operation_id = ?", ctx.operation_id)) and _build_result(task)


@mutation(
    Request,
    TaskResult,
    "task:create",
    settle=_settle,
    supervised=False,
    examples=["rostra task create 'Add the endpoint' --description 'GET /invoices, with tests.' --after 1 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Add a task. The first task also opens the project's run."""
    within = run_opening.plan_current_or_new_run(ctx)
    root = projects.choose_project(ctx, within.projects, request.project).root
    task = task_graph.draft_task(
        ctx,
        request.title,
        project=root,
        description=request.description,
        group=request.group,
        backend=request.coding_agent,
        model=request.model,
        preset=request.preset,
        priority=request.priority,
    )
    after = [task_graph.resolve_dependency(ctx, within.run.id, ref).id for ref in request.after]

    def execute() -> TaskResult:
        with ctx.store.transaction():
            return _build_result(
                task_graph.add_tasks(ctx, run_opening.commit_run(ctx, within).id, [task], {task.id: after})[0]
            )

    preview = TaskResult(task_id=None, number=None, state="open", run_id=within.stored_id)
    return Plan(f"{'open a run and ' if within.new else ''}add the task `{task.title}`", preview, execute)
