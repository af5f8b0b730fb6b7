"""The changes that the operator makes to a run that is already open."""

import time
from typing import Any

from rostra.engine.context import Context
from rostra.engine.work.run.runs import PROJECTS, RUNS, Project, Run


def set_policy(ctx: Context, run: Run, frozen: dict[str, Any]) -> None:
    """Store a newly frozen policy, with its fingerprint and flags."""
    RUNS.update(ctx.store, run, **frozen)


def set_state(ctx: Context, run: Run, state: str) -> Run:
    """Make a run active, stopping or stopped. Only a stopped run gives up its projects."""
    with ctx.store.transaction():
        ctx.store.change("UPDATE run_projects SET leased = ? WHERE run_id = ?", state != "stopped", run.id)
        return RUNS.update(ctx.store, run, state=state, stopped_at=None if state == "active" else time.time())


def attach_project(ctx: Context, project: Project) -> None:
    PROJECTS.insert(ctx.store, project)


def set_goal(ctx: Context, run: Run, goal: str) -> Run:
    return RUNS.update(ctx.store, run, goal=goal)


def set_awaits_approval(ctx: Context, run: Run, awaits: bool) -> Run:
    return RUNS.update(ctx.store, run, awaits_approval=awaits)
