from typing import Annotated, TypeVar

import msgspec
from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.drive import view as drive_view
from rostra.engine.work.assignment import assignments
from rostra.engine.work.run import run_opening, run_view, runs
from rostra.engine.work.run.drives import DRIVES
from rostra.engine.work.task import task_view, tasks
from rostra.engine.work.task.task_view import TaskView
from rostra.engine.workspace.change import landed
from rostra.engine.workspace.landing import attempts
from rostra.engine.workspace.radar import conflicts as radar_findings
from rostra.engine.workspace.radar.conflicts import Conflict

__all__ = ["AttemptView", "IntegrationView", "MapResult", "TaskDetails", "TaskView", "Touch", "verb"]

View = TypeVar("View", bound=Struct)


class Request(Struct):
    cached: Annotated[bool, arg("With --json: read only the store, and do not warn of a changed config.")] = False
    task: Annotated[
        str | None, arg("With --json: print this task's `details` in place of the graph.", kind="task", metavar="ID")
    ] = None


class Touch(Struct, frozen=True):
    """A path that a member has changed in its worktree."""

    path: str
    member: str
    task_id: str | None


class AttemptView(Struct, kw_only=True):
    """An assignment: an attempt at the task, or a review of one."""

    id: str
    kind: str
    member_name: str
    state: str
    worktree: str | None = None
    result: str | None = None
    summary: str | None = None
    report: str | None = None
    rounds: int = 0
    updated_at: float


class IntegrationView(Struct, kw_only=True):
    stage: str
    target: str
    started_at: float
    landed: bool = False
    validated: bool = False
    commit: str | None = None
    outcome: str | None = None
    message: str | None = None
    output: str | None = None


class TaskDetails(Struct, kw_only=True):
    id: str
    parked: bool = False
    description: str | None = None
    summary: str | None = None
    """Why it was closed or canceled."""
    evidence: str | None = None
    """Why it was parked."""
    assignments: list[AttemptView] = []
    """Oldest first."""
    last_integration: IntegrationView | None = None

    @property
    def attempt(self) -> AttemptView | None:
        """The latest attempt at the work. Its files stay after it has ended."""
        return next((each for each in reversed(self.assignments) if each.kind == "work"), None)


class MapResult(Result, kw_only=True):
    run_id: str | None = None
    state: str | None = None
    target: str | None = None
    task_counts: dict[str, int] = {}
    tasks: list[TaskView] = []
    critical_path: list[str] = []
    """The ids of the longest chain of unfinished tasks, in order; empty if none waits for another."""
    conflicts: list[Conflict] = []
    """As the supervisor last found them. This and `touches` need `workspace:read`."""
    touches: list[Touch] = []
    autopilot: drive_view.AutopilotView | None = None
    """For the operator, if the run has ever been driven."""
    details: TaskDetails | None = None

    @property
    def driven(self) -> bool:
        return self.autopilot is not None and self.autopilot.state in ("scheduled", "driving", "stuck")

    @property
    def stopped(self) -> bool:
        return self.state not in (None, "active")


@query(
    Request,
    MapResult,
    "task:read",
    columns={"tasks": ("number", "stage", "title", "group", "member", "waits_for", "critical")},
    examples=["rostra map", "rostra map --json", "rostra map --json --task 3"],
)
def verb(ctx: Context, request: Request) -> MapResult:
    """Open the task graph. With --json or in a pipe, print every task with its dependencies."""
    if request.task is not None:
        ctx.require(OPERATOR)
        return MapResult(details=_read_details(ctx, request.task))
    run = runs.current(ctx) if request.cached else run_opening.find_current_run(ctx)
    if not request.cached:
        landed.forget_undone(ctx)
    projects = runs.projects(ctx, run.id) if run else []
    shown = MapResult()
    if ctx.may("workspace:read"):
        roots = {project.root for project in projects} or {ctx.project}
        touched = [(live, paths) for live, paths in radar_findings.list_touched_paths(ctx) if live.project in roots]
        shown.touches = [Touch(path, live.name, live.task_id) for live, paths in touched for path in paths]
        shown.conflicts = [each for each in radar_findings.list_current(ctx) if each.project in roots]
    if run is None:
        shown.message = run_view.NO_RUN
        return shown
    shown.run_id, shown.state, shown.target = run.id, run.state, projects[0].target
    shown.task_counts = tasks.count_by_state(ctx, run.id)
    shown.tasks = task_view.list_tasks(ctx, "run_id = ?", run.id)
    shown.critical_path = task_view.mark_critical(shown.tasks)
    if ctx.may(OPERATOR) and (drive := DRIVES.get(ctx.store, run.id)):
        shown.autopilot = drive_view.describe_drive(ctx, drive)
    if not shown.tasks:
        shown.message = "The run has no tasks. Add one with `rostra task create TITLE -x`."
    return shown


def _read_details(ctx: Context, reference: str) -> TaskDetails:
    task = tasks.get(ctx, reference)
    details = _copy_fields(task, TaskDetails)
    details.assignments = [_copy_fields(each, AttemptView) for each in assignments.of_task(ctx, task.id)]
    if integrations := attempts.of_task(ctx, task.id):
        details.last_integration = _copy_fields(integrations[-1], IntegrationView)
    return details


def _copy_fields(record: Struct, view: type[View]) -> View:
    return msgspec.convert(record, view, from_attributes=True)
