from typing import Annotated, Any

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, mutation
from rostra.engine.errors import Usage
from rostra.engine.work import projects, run_opening, runs, task_graph, tasks
from rostra.engine.work.task_view import TaskResult, task_fields
from rostra.engine.work.tasks import Task, TaskRef


class Request(Struct):
    task: TaskRef
    title: Annotated[str | None, arg("Its new title.")] = None
    description: Annotated[str | None, arg("Its new description.", kind="prose", private=True, metavar="TEXT")] = None
    group: Annotated[str | None, arg("Its new group; empty for none.")] = None
    project: Annotated[str | None, arg("The alias of the project to do it in.", metavar="ALIAS")] = None
    after: Annotated[list[str], arg("Its dependencies, in place of those it has.", kind="task", metavar="ID")] = []
    clear_after: Annotated[bool, arg("Remove all its dependencies.")] = False
    park: Annotated[
        str | None, arg("Set it aside for a person, with this evidence.", kind="prose", private=True, metavar="TEXT")
    ] = None
    unpark: Annotated[bool, arg("Unpark it, so that it can be spawned again.")] = False


def _check_changes(ctx: Context, task: Task, request: Request) -> tuple[dict[str, Any], list[str] | None]:
    """Check the request, and return the new fields and the new dependencies (None if they stay)."""
    if request.park is not None and request.unpark:
        raise Usage("invalid_arguments", "Give only one of --park and --unpark.")
    tasks.require_state(task, "open", "in_progress", "submitted")
    changes: dict[str, Any] = {}
    if request.title is not None:
        changes["title"] = task_graph.require_one_line(request.title, "The title")
    if request.description is not None:
        changes["description"] = request.description.replace("\r\n", "\n")
    if request.group is not None:
        changes["group"] = task_graph.require_one_line(request.group, "The group") if request.group else None
    if request.park is not None or request.unpark:
        changes |= {"parked": not request.unpark, "evidence": request.park}
    if request.project is not None:
        changes["project"] = projects.choose_project(ctx, runs.projects(ctx, task.run_id), request.project).root
    after = None
    if request.after or request.clear_after:
        after = [task_graph.resolve_dependency(ctx, task.run_id, ref).id for ref in request.after]
        task_graph.require_acyclic(ctx, task, after)
    if changes.get("project", task.project) != task.project or after is not None:
        tasks.require_state(task, "open", hint="Its project and its dependencies are fixed once work has begun.")
    if not changes and after is None:
        raise Usage("invalid_arguments", "Say what to change. See `rostra task edit --help`.")
    return changes, after


@mutation(
    Request,
    TaskResult,
    "task:edit",
    settle=lambda ctx, request: None,
    examples=["rostra task edit 3 --after 1 --after 2 -x", "rostra task edit 3 --unpark -x"],
)
def verb(ctx: Context, request: Request) -> Plan[TaskResult]:
    """Change a task that is not closed or canceled.

    A parked task keeps its state, but is not ready, and the autopilot leaves it alone.
    """
    task = tasks.get(ctx, request.task)
    run_opening.require_active_run(ctx, task.run_id)
    changes, after = _check_changes(ctx, task, request)
    names = [name for name in changes if name != "evidence"] + ([] if after is None else ["after"])
    note = "Its worker is not told." if task.state != "open" and changes.keys() & {"title", "description"} else ""

    def execute() -> TaskResult:
        with ctx.store.transaction():
            runs.get_active(ctx, task.run_id)
            before = tasks.get(ctx, task.id)
            _check_changes(ctx, before, request)
            edited = tasks.edit(ctx, before, changes)
            edited = edited if after is None else task_graph.set_dependencies(ctx, edited, after)
            kind = "edited" if edited.parked == before.parked else "parked" if edited.parked else "unparked"
            tasks.record_event(ctx, edited, kind, changed=names)
        message = f"{kind.capitalize()} task {task.number}. {note}".strip()
        return TaskResult(**task_fields(edited), reason_code=f"task_{kind}", message=message)

    return Plan(
        f"change task {task.number}: {', '.join(names)}", TaskResult(**task_fields(task), message=note), execute
    )
