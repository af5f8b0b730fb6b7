"""What the map reads. The store alone is asked, except for a diff."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.drive import view as drive
from rostra.engine.drive.state import DRIVES
from rostra.engine.errors import RostraError
from rostra.engine.work import assignments, runs, task_view, tasks
from rostra.engine.work.assignments import Assignment
from rostra.engine.work.task_view import TaskView
from rostra.engine.work.tasks import Task
from rostra.engine.workspace import conflicts, integration_attempts
from rostra.engine.workspace.conflicts import Conflict
from rostra.engine.workspace.integration_attempts import Integration
from rostra.tui.gateway import Gateway

DIFF_PAGES = 16


class Touch(NamedTuple):
    path: str
    member: str
    task_id: str | None


class Work(Struct, kw_only=True):
    run_id: str | None = None
    state: str | None = None
    target: str | None = None
    tasks: list[TaskView] = []
    critical_path: list[str] = []
    conflicts: list[Conflict] = []
    touches: list[Touch] = []
    autopilot: drive.Autopilot | None = None

    @property
    def driven(self) -> bool:
        return self.autopilot is not None and self.autopilot.state in ("driving", "stuck")

    @property
    def stopped(self) -> bool:
        return self.state not in (None, "active")


class Story(NamedTuple):
    task: Task
    assignments: list[Assignment]
    integrations: list[Integration]

    @property
    def attempt(self) -> Assignment | None:
        """The one that holds the task, else the last: its files stay after it has ended."""
        return next((each for each in reversed(self.assignments) if each.kind == "work"), None)


class Changes(NamedTuple):
    files: list[Mapping[str, Any]]
    text: str
    cut: bool = False


def work(ctx: Context) -> Work:
    run = runs.current(ctx)
    projects = runs.projects(ctx, run.id) if run else []
    roots = {project.root for project in projects} or {ctx.project}
    touched = [(live, paths) for live, paths in conflicts.touched(ctx) if live.project in roots]
    found = Work(
        conflicts=[each for each in conflicts.current(ctx) if each.project in roots],
        touches=[Touch(path, live.name, live.task_id) for live, paths in touched for path in paths],
    )
    if run:
        found.run_id, found.state, found.target = run.id, run.state, projects[0].target
        found.tasks = task_view.listing(ctx, "run_id = ?", run.id)
        found.critical_path = task_view.mark_critical(found.tasks)
        found.autopilot = drive.of(ctx, driven) if (driven := DRIVES.get(ctx.store, run.id)) else None
    return found


def story(ctx: Context, task_id: str) -> Story:
    return Story(tasks.get(ctx, task_id), assignments.of_task(ctx, task_id), integration_attempts.of_task(ctx, task_id))


async def changes(gateway: Gateway, assignment_id: str, pages: int) -> Changes:
    text, cursor = "", None
    for _ in range(pages):
        receipt, code = await gateway.verb("workspace diff", {"assignment": assignment_id, "after": cursor})
        if code:
            raise RostraError(receipt["reason_code"], receipt["message"])
        text, cursor = text + receipt["text"], receipt["next_cursor"]
        if not cursor:
            break
    return Changes(receipt["files"], text, bool(cursor or receipt["truncated"]))
