"""A run as listings and receipts show it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.work.run import runs
from rostra.engine.work.run.run_opening import PlannedRun
from rostra.engine.work.run.runs import Project, Run
from rostra.engine.work.task import tasks

NO_RUN = "This project has no run. The first task opens one: `rostra task create TITLE -x`."


class RunView(Struct, kw_only=True):
    id: str
    state: str
    project: str
    roots: list[str]
    target: str | None
    created_at: float
    stopped_at: float | None
    task_counts: dict[str, int]
    tasks: str
    """The task counts as text, for a table."""
    members_alive: int
    """How many members were alive when last observed."""


def format_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{number} {state}" for state, number in counts.items() if number) or "none"


def describe_run(ctx: Context, run: Run) -> RunView:
    projects, counts = runs.projects(ctx, run.id), tasks.count_by_state(ctx, run.id)
    return RunView(
        id=run.id,
        state=run.state,
        project=run.project,
        roots=[project.root for project in projects],
        target=projects[0].target,
        created_at=run.created_at,
        stopped_at=run.stopped_at,
        task_counts=counts,
        tasks=format_counts(counts),
        members_alive=MEMBERS.count(ctx.store, f"run_id = ? AND {LIVE}", run.id),
    )


class RunResult(Result, kw_only=True):
    run_id: str | None
    """None in a dry run, if the run is not yet open."""
    state: str
    project: str
    target: str | None
    fingerprint: str
    lead: str | None = None
    member_id: str | None = None
    backend: str | None = None
    pane_id: str | None = None
    session_mutated: bool = False


def result_fields(run: Run, projects: list[Project], lead: Member | None = None) -> dict[str, Any]:
    facts = {"run_id": run.id, "state": run.state, "project": run.project, "fingerprint": run.fingerprint}
    led = lead and {"lead": lead.name, "member_id": lead.id, "backend": lead.backend, "pane_id": lead.pane_id}
    return {**facts, "target": projects[0].target, **(led or {})}


def preview_result(opening: PlannedRun, lead: Member | None, message: str) -> RunResult:
    return replace(
        RunResult(**result_fields(opening.run, opening.projects, lead), message=message), run_id=opening.stored_id
    )


def running_members(ctx: Context, run: Run | None) -> list[Member]:
    """Return the members that `stop` ends: those spawned in the run, or in its projects without a run."""
    roots = [project.root for project in runs.projects(ctx, run.id)] if run else [ctx.project]
    alive = MEMBERS.select(ctx.store, f"origin = 'spawned' AND {LIVE}")
    return [each for each in alive if (each.run_id == (run and run.id) if each.run_id else each.project in roots)]
