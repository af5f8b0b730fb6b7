"""Stores runs and their projects."""

from typing import Literal, final

import msgspec
from msgspec import Struct

from rostra.engine.config.layers import Policy
from rostra.engine.context import Context
from rostra.engine.errors import NotFound, Refused
from rostra.engine.store.table import Table


class Overrides(Struct, frozen=True):
    """The flags of `run start`, which `run reload` applies again."""

    archetype: str | None = None
    limits: dict[str, int] = {}
    without_roles: tuple[str, ...] = ()


@final
class Run(Struct, kw_only=True):
    id: str
    project: str
    """The root of the project in which it was opened."""
    state: Literal["active", "stopping", "stopped"] = "active"
    """`active` means that the run was not stopped. It does not prove that any process is alive."""
    created_at: float
    stopped_at: float | None = None
    lead_id: str | None = None
    overrides: Overrides = Overrides()
    fingerprint: str
    sources: str
    """A digest of the config files when the policy was frozen. While it matches, the config has not changed."""
    policy: str
    """The frozen policy as JSON. Only verbs that need it decode it, with `policy`."""
    goal: str | None = None
    """What the run is for. Every worker is told."""
    awaits_approval: bool = False
    """Whether its lead only drafts a plan, so that no member may start another until the operator approves."""


class Project(Struct, kw_only=True):
    run_id: str
    alias: str
    root: str
    target: str | None
    """The branch that results land on; None outside git."""
    based_on: str | None = None
    """While `target` is a night's own branch: the branch that this follows, and is meant for in the end."""
    leased: bool = True
    """Whether the run still holds it. A project belongs to one run at a time, until that run stops."""


RUNS = Table("runs", Run, json=["overrides"])
PROJECTS = Table("run_projects", Project, key="root")


def get(ctx: Context, run_id: str) -> Run:
    """Return the run with this id, or with this unique prefix of an id."""
    found = RUNS.select(ctx.store, "id >= ? AND id < ? LIMIT 2", run_id, run_id + "~") if run_id else []
    if len(found) > 1:
        raise Refused("ambiguous_target", f"More than one run's id starts with `{run_id}`. See `rostra run list`.")
    if not found:
        raise NotFound("run_not_found", f"There is no run `{run_id}`. See `rostra run list`.")
    return found[0]


def of_project(ctx: Context, root: str) -> Run | None:
    """Return the run that holds this project, or else the run opened in it that stopped last."""
    held = RUNS.first(ctx.store, "id = (SELECT run_id FROM run_projects WHERE root = ? AND leased)", root)
    return held or RUNS.first(ctx.store, "project = ? ORDER BY stopped_at DESC", root)


def current(ctx: Context) -> Run | None:
    """Return the caller's run, which may be stopped. To open one, see `run_opening.plan_current_or_new_run`."""
    if ctx.caller and ctx.caller.run_id:
        return RUNS.get(ctx.store, ctx.caller.run_id)
    return of_project(ctx, ctx.project)


def require_active(run: Run) -> Run:
    if run.state != "active":
        back = f"Go on with `rostra run recover {run.id} --reason TEXT -x`"
        other = "open a new one with `rostra run start -x`" if run.state == "stopped" else "end it: `rostra stop -x`"
        message = f"The run is {run.state}. {back}, or {other}."
        raise Refused("run_stopped", message, next_action="recover_or_start_run", run_id=run.id)
    return run


def get_active(ctx: Context, run_id: str) -> Run:
    """Return the run, which must be active. A mutation calls this again inside its transaction."""
    return require_active(get(ctx, run_id))


def policy(run: Run) -> Policy:
    return msgspec.json.decode(run.policy, type=Policy)


def projects(ctx: Context, run_id: str) -> list[Project]:
    """Return the run's projects, starting with the one in which it was opened."""
    return PROJECTS.select(ctx.store, "run_id = ? ORDER BY rowid", run_id)
