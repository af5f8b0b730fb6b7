from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, mutation
from rostra.engine.drive import budgets
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.fleet import members
from rostra.engine.system.text import escape_controls, format_count
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.result import holds, sending_back, submissions
from rostra.engine.work.run import projects, run_opening, run_view, runs
from rostra.engine.work.task import task_graph, tasks
from rostra.engine.work.task.task_view import TaskResult, task_fields
from rostra.engine.work.task.tasks import TASKS, UNFINISHED, Task
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import expectations, inspection
from rostra.engine.workspace.change.changes import Change, read_change
from rostra.engine.workspace.file_lists import name_files


class Request(Struct):
    task: Annotated[
        str | None,
        arg("A task: its number, its key, or a unique prefix of its id.", positional=True, metavar="ID", kind="task"),
    ] = None
    title: Annotated[str | None, arg("Its new title.")] = None
    description: Annotated[str | None, arg("Its new description.", kind="prose", private=True, metavar="TEXT")] = None
    group: Annotated[str | None, arg("Its new group; empty for none.")] = None
    priority: tasks.Priority = None
    project: Annotated[str | None, arg("The alias of the project to do it in.", metavar="ALIAS")] = None
    after: Annotated[list[str], arg("Its dependencies, in place of those it has.", kind="task", metavar="ID")] = []
    clear_after: Annotated[bool, arg("Remove all its dependencies.")] = False
    park: Annotated[
        str | None, arg("Set it aside for a person, with this evidence.", kind="prose", private=True, metavar="TEXT")
    ] = None
    unpark: Annotated[bool, arg("Unpark it, so that it can be spawned again.")] = False
    all: Annotated[bool, arg("With --unpark, in place of a task: unpark every parked task of the run.")] = False
    release: Annotated[bool, arg("Let its held result land. Only the operator may.")] = False
    allow: inspection.Allow = []
    expect: expectations.Expect = None
    coding_agent: Annotated[
        str | None, arg("The backend for its next worker; empty for any.", kind="backend", metavar="BACKEND")
    ] = None
    model: Annotated[str | None, arg("The model for its next worker; empty for the usual one.")] = None
    preset: Annotated[
        str | None, arg("The preset for its next worker; empty for none.", kind="preset", metavar="NAME")
    ] = None


class Edited(TaskResult, kw_only=True):
    change_id: str | None = None
    """With --release or --allow, the result that it is about."""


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
    if request.priority is not None:
        changes["priority"] = request.priority
    if request.park is not None or request.unpark:
        changes |= {"parked": not request.unpark, "evidence": request.park}
    if request.project is not None:
        changes["project"] = projects.choose_project(ctx, runs.projects(ctx, task.run_id), request.project).root
    if request.preset is not None:
        changes |= task_graph.check_agent_choice(ctx, request.coding_agent, request.model, request.preset)
    elif request.coding_agent is not None or request.model is not None:
        backend = task.backend if request.coding_agent is None else request.coding_agent
        model, preset = (task.model, task.preset) if backend == task.backend else (None, None)
        changes |= task_graph.check_agent_choice(
            ctx, backend, model if request.model is None else request.model, preset
        )
    after = None
    if request.after or request.clear_after:
        after = [task_graph.resolve_dependency(ctx, task.run_id, ref).id for ref in request.after]
        task_graph.require_acyclic(ctx, task, after)
    if changes.get("project", task.project) != task.project or after is not None:
        tasks.require_state(task, "open", hint="Its project and its dependencies are fixed once work has begun.")
    if not changes and after is None:
        raise Usage("invalid_arguments", "Say what to change. See `rostra task edit --help`.")
    return changes, after


def _tell_worker(ctx: Context, task: Task, work: Assignment) -> bool:
    """Queue the task's new wording for its worker. Return whether that took a submitted result back."""
    wording = escape_controls(f"The task was edited, and now reads:\n\n{task.title}\n\n{task.description}".rstrip())
    if returned := work.state == "submitted" and not work.integrated:
        sending_back.send_back(ctx, work.member_id, wording, work)
    else:
        text = f"{wording}\n\nWork to that. If you have called `finish` already, call it again when you are done."
        sending_back.send_back(ctx, work.member_id, text, None, key="task-edited")
    return returned


def _plan_unpark_all(ctx: Context, request: Request) -> Plan[Edited]:
    if request != Request(all=True, unpark=True):
        raise Usage("invalid_arguments", "--all goes with --unpark, and with no task or other option.")
    if (run := runs.current(ctx)) is None:
        raise NotFound("run_not_found", run_view.NO_RUN)
    run_opening.require_active_run(ctx, run.id)
    where = f"run_id = ? AND {UNFINISHED} AND parked ORDER BY number"
    preview = Edited(task_id=None, number=None, state="open", run_id=run.id)

    def execute() -> Edited:
        with ctx.store.transaction():
            runs.get_active(ctx, run.id)
            numbers = [str(tasks.unpark(ctx, each).number) for each in TASKS.select(ctx.store, where, run.id)]
        message = f"Unparked {format_count(len(numbers), 'task')}: {', '.join(numbers)}."
        return replace(preview, reason_code="tasks_unparked", message=message if numbers else "No task was parked.")

    return Plan(f"unpark {format_count(len(TASKS.select(ctx.store, where, run.id)), 'task')}", preview, execute)


def _read_result(ctx: Context, task: Task, request: Request) -> tuple[Assignment, Change, Edited]:
    """Read the submitted result that --release or --allow is about, and refuse if it is not the expected one."""
    ctx.require(OPERATOR)
    if replace(request, expect=None) not in (
        Request(request.task, release=True),
        Request(request.task, allow=request.allow),
    ):
        raise Usage("invalid_arguments", "--release and --allow take no other option but --expect.")
    tasks.require_state(task, "submitted", hint="Only a submitted result can be held or stopped.")
    work = assignments.get(ctx, task.assignment_id or "")
    change = read_change(git := worktrees.open_git(ctx, work.project), submissions.read_task_result(ctx, work))
    expectations.require_expected(ctx, git, change, request.expect)
    return work, change, Edited(**task_fields(task, work), change_id=expectations.show_change(ctx, git, change))


def _plan_release(ctx: Context, task: Task, request: Request) -> Plan[Edited]:
    work, _, preview = _read_result(ctx, task, request)
    if not (found := holds.inspect_result(ctx, work)).held:
        raise Refused("not_held", f"The result of task {task.number} touches nothing that would hold it.")

    def execute() -> Edited:
        holds.release(ctx, work, found)
        return replace(preview, reason_code="result_released", message=f"The result of task {task.number} may land.")

    return Plan(f"let task {task.number} land its changes to {name_files(found.held)}", preview, execute)


def _plan_allow(ctx: Context, task: Task, request: Request) -> Plan[Edited]:
    work, change, preview = _read_result(ctx, task, request)
    git = worktrees.open_git(ctx, work.project)
    named = inspection.normalize_paths(change, request.allow)
    found = [each for each in inspection.inspect_change(ctx, git, change) if each.path in named]
    if others := sorted(named.difference(each.path for each in found)):
        raise Refused("not_stopped", f"In task {task.number}, the inspection does not stop {name_files(others)}.")
    words = inspection.describe_findings(found)

    def execute() -> Edited:
        inspection.require_clear(ctx, git, change, found, request.allow)
        assignments.record_event(ctx, work, "released")
        return replace(preview, reason_code="files_allowed", message=f"The result of task {task.number} may go on.")

    return Plan(f"let this through, and remember that: {words}", preview, execute)


@mutation(
    Request,
    Edited,
    "task:edit",
    settle=lambda ctx, request: None,
    examples=[
        "rostra task edit 3 --after 1 --after 2 -x",
        "rostra task edit 3 --unpark -x",
        "rostra task edit --all --unpark -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Edited]:
    """Change a task that is not closed or canceled.

    A parked task keeps its state, but is not ready, and the autopilot leaves it alone.
    """
    if request.expect and not (request.allow or request.release):
        raise Usage("invalid_arguments", "--expect goes with --release or --allow.")
    if request.all:
        return _plan_unpark_all(ctx, request)
    if request.task is None:
        raise Usage("invalid_arguments", "Name a task, or give --all --unpark. See `rostra task list`.")
    task = tasks.get(ctx, request.task)
    run_opening.require_active_run(ctx, task.run_id)
    if request.allow:
        return _plan_allow(ctx, task, request)
    if request.release:
        return _plan_release(ctx, task, request)
    changes, after = _check_changes(ctx, task, request)
    names = [name for name in changes if name != "evidence"] + ([] if after is None else ["after"])
    reworded = any(changes.get(name, getattr(task, name)) != getattr(task, name) for name in ("title", "description"))
    work = assignments.get(ctx, task.assignment_id) if task.assignment_id and reworded else None
    note = ""
    if work:
        note = "Its result has landed, so no one is told." if work.integrated else f"{work.member_name} is told."
        if work.state == "working" and members.get(ctx.store, work.member_id).ended:
            note = f"{work.member_name} has ended. Whoever goes on with it gets the new wording."
        work = None if work.integrated else work
    if request.unpark:
        try:
            budgets.require_task_within_budget(ctx, task.run_id, task.id)
        except Refused as error:
            ctx.warnings[error.reason_code] = f"{error.message} Otherwise it is parked again."

    def execute() -> Edited:
        with ctx.store.transaction():
            runs.get_active(ctx, task.run_id)
            before = tasks.get(ctx, task.id)
            _check_changes(ctx, before, request)
            edited = tasks.edit(ctx, before, changes)
            edited = edited if after is None else task_graph.set_dependencies(ctx, edited, after)
            kind = "edited" if edited.parked == before.parked else "parked" if edited.parked else "unparked"
            tasks.record_event(ctx, edited, kind, changed=names)
            returned = work and _tell_worker(ctx, edited, assignments.get(ctx, work.id))
        if work and returned:
            sending_back.resume_worker(ctx, work)
            edited = tasks.get(ctx, task.id)
        message = f"{kind.capitalize()} task {task.number}. {note}".strip()
        return Edited(**task_fields(edited), reason_code=f"task_{kind}", message=message)

    return Plan(f"change task {task.number}: {', '.join(names)}", Edited(**task_fields(task), message=note), execute)
