"""Opening a run, freezing its policy, and noticing when the config has moved on."""

import os
import time
import zlib
from typing import Annotated, Any, NamedTuple

import msgspec

from rostra.engine import VERSION, limits
from rostra.engine.config import paths
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import BadConfig, Refused, Usage
from rostra.engine.store import events
from rostra.engine.system.ids import new_id
from rostra.engine.work import projects, runs
from rostra.engine.work.runs import PROJECTS, RUNS, Overrides, Project, Run

Archetype = Annotated[str | None, arg("A named set of roles from the config.")]
LimitFlags = Annotated[list[str], arg("A limit for this run, within the global file's.", metavar="KEY=N")]
WithoutRoles = Annotated[list[str], arg("A role that this run does without.", kind="role", metavar="ROLE")]


class Opening(NamedTuple):
    """A run as a plan sees it. If `new`, nothing is stored until `commit`."""

    run: Run
    projects: list[Project]
    new: bool

    @property
    def stored_id(self) -> str | None:
        return None if self.new else self.run.id


def overrides_of(archetype: str | None, limit: list[str], without_roles: list[str]) -> Overrides:
    numbers = {}
    for each in limit:
        key, _, value = each.partition("=")
        try:
            numbers[key.strip()] = int(value)
        except ValueError:
            message = f"--limit takes KEY=N, such as concurrent=4, not `{each[:80]}`."
            raise Usage("invalid_arguments", message) from None
    return Overrides(archetype, numbers, tuple(sorted(set(without_roles))))


def _sources(project: str) -> str:
    parts = [VERSION]
    for path in (paths.config_file(os.environ), paths.project_file(project)):
        try:
            with open(path, "rb") as file:
                parts.append(f"{zlib.crc32(file.read(limits.CONFIG_BYTES + 1)):08x}")
        except OSError:
            parts.append("none")
    return " ".join(parts)


def freeze(ctx: Context, project: str, overrides: Overrides) -> dict[str, Any]:
    """The fields of a run that hold the config as it is now."""
    from rostra.engine.config import layers

    sources = _sources(project)
    policy = layers.effective(project, **msgspec.structs.asdict(overrides))
    frozen = msgspec.json.encode(policy).decode()
    return {"overrides": overrides, "sources": sources, "fingerprint": policy.fingerprint, "policy": frozen}


def drifted(ctx: Context, run: Run) -> bool:
    if _sources(run.project) == run.sources:
        return False
    try:
        return bool(freeze(ctx, run.project, run.overrides)["fingerprint"] != run.fingerprint)
    except (BadConfig, Usage):
        return True


def noticed(ctx: Context, run: Run) -> Run:
    """Adds a warning to the receipt if the config is no longer what the run froze."""
    if run.state == "active" and drifted(ctx, run):
        way = "The operator can adopt it with" if ctx.caller else "Adopt it with"
        words = f"The config has changed since this run froze its policy. {way} `rostra run reload -x`."
        ctx.warnings["config_drift"] = words
    return run


def reading(ctx: Context) -> Run | None:
    """The caller's run, for a verb that only reads."""
    return (run := runs.current(ctx)) and noticed(ctx, run)


def changing(ctx: Context, run_id: str) -> Run:
    """For the plan of a mutation of something that a run already holds."""
    return noticed(ctx, runs.active(ctx, run_id))


def of(ctx: Context, run: Run) -> Opening:
    return Opening(noticed(ctx, runs.require_active(run)), runs.projects(ctx, run.id), False)


def draft(ctx: Context, overrides: Overrides) -> Opening:
    run = Run(id=new_id("rn"), project=ctx.project, created_at=time.time(), **freeze(ctx, ctx.project, overrides))
    return Opening(run, [projects.describe(ctx, run.id, ctx.project, None, [])], True)


def needed(ctx: Context) -> Opening:
    """For the plan of a mutation that needs a run: the first opens one, and after `stop` each is refused."""
    run = runs.current(ctx)
    return of(ctx, run) if run else draft(ctx, Overrides())


def commit(ctx: Context, opening: Opening) -> Run:
    """Call it inside the mutation's transaction, and go on with the run it returns: a racer may have opened one."""
    run = opening.run
    if not opening.new:
        return runs.active(ctx, run.id)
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


def starting(ctx: Context, overrides: Overrides) -> Opening:
    """For `run start`: the project's open run, else a new one."""
    run = runs.of_project(ctx, ctx.project)
    if run is None or run.state == "stopped":
        return draft(ctx, overrides)
    if run.overrides != overrides != Overrides():
        raise frozen_refusal(run)
    return of(ctx, run)
