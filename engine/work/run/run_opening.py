"""Opens a run, freezes its policy, and warns when the config has changed since."""

import os
import time
import zlib
from typing import Annotated, Any, NamedTuple

import msgspec

from rostra.engine import VERSION, limits
from rostra.engine.config import layers, paths
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import BadConfig, Refused, Usage
from rostra.engine.store import events
from rostra.engine.system.ids import new_id
from rostra.engine.work.run import projects, runs
from rostra.engine.work.run.runs import PROJECTS, RUNS, Overrides, Project, Run

Archetype = Annotated[str | None, arg("A named set of roles from the config.")]
LimitFlags = Annotated[list[str], arg("A limit for this run, within the global file's.", metavar="KEY=N")]
WithoutRoles = Annotated[list[str], arg("A role that this run does without.", kind="role", metavar="ROLE")]


class PlannedRun(NamedTuple):
    """The run that a mutation will use. If it is `new`, nothing is stored until `commit_run`."""

    run: Run
    projects: list[Project]
    new: bool

    @property
    def stored_id(self) -> str | None:
        return None if self.new else self.run.id


def parse_overrides(archetype: str | None, limit: list[str], without_roles: list[str]) -> Overrides:
    numbers = {}
    for each in limit:
        key, _, value = each.partition("=")
        try:
            numbers[key.strip()] = int(value)
        except ValueError:
            message = f"--limit takes KEY=N, such as concurrent=4, not `{each[:80]}`."
            raise Usage("invalid_arguments", message) from None
    return Overrides(archetype, numbers, tuple(sorted(set(without_roles))))


def _digest_config_files(project: str) -> str:
    parts = [VERSION]
    for path in (paths.config_file(os.environ), paths.project_file(project)):
        try:
            with open(path, "rb") as file:
                parts.append(f"{zlib.crc32(file.read(limits.CONFIG_BYTES + 1)):08x}")
        except OSError:
            parts.append("none")
    return " ".join(parts)


def freeze_policy(ctx: Context, project: str, overrides: Overrides) -> dict[str, Any]:
    """Return the fields of a run that record the config as it is now."""
    sources = _digest_config_files(project)
    policy = layers.effective_policy(project, **msgspec.structs.asdict(overrides))
    frozen = msgspec.json.encode(policy).decode()
    return {"overrides": overrides, "sources": sources, "fingerprint": policy.fingerprint, "policy": frozen}


def has_config_changed(ctx: Context, run: Run) -> bool:
    if _digest_config_files(run.project) == run.sources:
        return False
    try:
        return bool(freeze_policy(ctx, run.project, run.overrides)["fingerprint"] != run.fingerprint)
    except (BadConfig, Usage):
        return True


def warn_if_config_changed(ctx: Context, run: Run) -> Run:
    """Add a warning to the receipt if the config differs from what the run froze. Return the run."""
    if run.state == "active" and has_config_changed(ctx, run):
        way = "The operator can adopt it with" if ctx.caller else "Adopt it with"
        words = f"The config has changed since this run froze its policy. {way} `rostra run reload -x`."
        ctx.warnings["config_drift"] = words
    return run


def find_current_run(ctx: Context) -> Run | None:
    """Return the caller's run for a verb that only reads, with a warning if the config has changed."""
    return (run := runs.current(ctx)) and warn_if_config_changed(ctx, run)


def require_active_run(ctx: Context, run_id: str) -> Run:
    """Return the run that a mutation will change, with a warning if the config has changed. It must be active."""
    return warn_if_config_changed(ctx, runs.get_active(ctx, run_id))


def plan_existing_run(ctx: Context, run: Run) -> PlannedRun:
    return PlannedRun(warn_if_config_changed(ctx, runs.require_active(run)), runs.projects(ctx, run.id), False)


def plan_new_run(ctx: Context, overrides: Overrides) -> PlannedRun:
    run = Run(
        id=new_id("rn"), project=ctx.project, created_at=time.time(), **freeze_policy(ctx, ctx.project, overrides)
    )
    return PlannedRun(run, [projects.draft_project(ctx, run.id, ctx.project, None, [])], True)


def plan_current_or_new_run(ctx: Context) -> PlannedRun:
    """Return the caller's run for a mutation, or plan a new one if there is none. A stopped run is refused."""
    run = runs.current(ctx)
    return plan_existing_run(ctx, run) if run else plan_new_run(ctx, Overrides())


def commit_run(ctx: Context, opening: PlannedRun) -> Run:
    """Store the planned run if it is new, and return the run to use.

    Call this inside the mutation's transaction. The result may be a run that another process opened meanwhile.
    """
    run = opening.run
    if not opening.new:
        return runs.get_active(ctx, run.id)
    with ctx.store.transaction():
        if (other := runs.of_project(ctx, run.project)) and other.state != "stopped":
            if other.overrides != run.overrides != Overrides():
                raise frozen_refusal(other)
            return runs.require_active(other)
        RUNS.insert(ctx.store, run)
        PROJECTS.insert(ctx.store, opening.projects[0])
        events.record(ctx.store, "run.started", run_id=run.id, project=run.project, target=opening.projects[0].target)
    return run


def frozen_refusal(run: Run) -> Refused:
    message = "The run is already open with other settings. Give these flags to `rostra run reload` instead."
    return Refused("policy_frozen", message, next_action="reload_run", run_id=run.id)


def plan_run_start(ctx: Context, overrides: Overrides) -> PlannedRun:
    """Return the project's open run for `run start`, or plan a new one if there is none or it has stopped."""
    run = runs.of_project(ctx, ctx.project)
    if run is None or run.state == "stopped":
        return plan_new_run(ctx, overrides)
    if run.overrides != overrides != Overrides():
        raise frozen_refusal(run)
    return plan_existing_run(ctx, run)
