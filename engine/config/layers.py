"""From defaults, the global file, an archetype, the project's file and flags to the settings in force."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from rostra.engine.config import load, paths, roles
from rostra.engine.config.schema import Config, Drive, Limits, ProjectFile, Role, Workspace
from rostra.engine.core.context import Context
from rostra.engine.errors import BadConfig, Usage

Data = dict[str, Any]


class Policy(msgspec.Struct, frozen=True, kw_only=True):
    """What a run freezes."""

    archetype: str | None = None
    roles: dict[str, Role]
    limits: Limits
    drive: Drive
    fingerprint: str


class Layer(NamedTuple):
    name: str
    path: str | None
    data: Data


def digest(value: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()


def _over(base: Data, top: Data) -> Data:
    """Tables merge key by key; a list replaces the one below it."""
    return base | {
        key: _over(base.get(key, {}), value) if isinstance(value, dict) else value for key, value in top.items()
    }


def merge(layers: Sequence[Layer]) -> Config:
    data: Data = {}
    for layer in layers:
        data = _over(data, layer.data)
    return msgspec.convert(data, Config)


def read(project: str) -> tuple[Layer, Layer]:
    """The global file and the project's, not yet checked."""
    ours, theirs = paths.config_file(os.environ), paths.project_file(project)
    return Layer("global", ours, load.read_toml(ours)), Layer("project", theirs, load.read_toml(theirs))


def stack(ours: Layer, theirs: Layer, archetype: str | None = None) -> list[Layer]:
    """Checks both files, and returns every layer but the flags, lowest first."""
    config = load.convert(str(ours.path), ours.data, Config)
    chosen = load.convert(str(theirs.path), theirs.data, ProjectFile).archetype
    layers = [Layer("default", None, {"roles": msgspec.to_builtins(roles.BUILT_IN)}), ours]
    for name, layer in ((config.archetype, ours), (chosen, theirs), (archetype, None)):
        if name is not None and name not in config.archetypes:
            there = ", ".join(config.archetypes) or "none"
            where = f"{layer.path}: `archetype`" if layer else "--archetype"
            message = f"{where}: there is no `[archetypes.{name}]` in {ours.path}. It has: {there}."
            raise BadConfig("unknown_archetype", message)
    if name := archetype or chosen or config.archetype:
        layers.append(Layer("archetype", ours.path, ours.data["archetypes"][name]))
    _require_tighter(merge(layers), merge([*layers, theirs]), theirs)
    return [*layers, theirs]


def _require_tighter(before: Config, after: Config, theirs: Layer) -> None:
    def refuse(key: str, why: str) -> BadConfig:
        message = f"{theirs.path}: `{key}` allows more than the global config: {why}. A project can only tighten."
        return BadConfig("project_config_loosens", message, file=theirs.path, key=key)

    for key in Limits.__struct_fields__:
        if getattr(after.limits, key) > (most := getattr(before.limits, key)):
            raise refuse(f"limits.{key}", f"it may be {most} at most")
    for name, role in after.roles.items():
        if name not in before.roles:
            raise refuse(f"roles.{name}", f"there is no such role, only {', '.join(before.roles)}")
        if found := roles.loosening(before.roles[name], role):
            raise refuse(f"roles.{name}.{found[0]}", found[1])


def _check_limits(bounds: Limits, limits: Mapping[str, int]) -> None:
    for key, value in limits.items():
        if key not in Limits.__struct_fields__:
            raise Usage("invalid_arguments", f"There is no limit `{key}`, only {', '.join(Limits.__struct_fields__)}.")
        if value < 0:
            raise Usage("invalid_arguments", f"--limit {key} must be at least 0.")
        if value > (most := getattr(bounds, key)):
            way = f"`rostra config set limits.{key} {value} -x`"
            message = f"--limit {key}={value} is above the global bound of {most}. Raise that first: {way}."
            raise BadConfig("override_out_of_bounds", message)


def effective(
    ctx: Context,
    project: str,
    *,
    archetype: str | None = None,
    limits: Mapping[str, int] = {},
    without_roles: Sequence[str] = (),
) -> Policy:
    """Reads the files anew. The keywords are the flags of `run start`."""
    ours, theirs = read(project)
    layers = stack(ours, theirs, archetype)
    _check_limits(merge([ours]).limits, limits)
    config = merge([*layers, Layer("flags", None, {"limits": dict(limits)})])
    if unknown := [name for name in without_roles if name not in config.roles]:
        raise Usage("unknown_role", f"There is no role `{unknown[0]}`, only {', '.join(config.roles)}.")
    kept = {name: role for name, role in config.roles.items() if name not in without_roles}
    return Policy(
        archetype=archetype or config.archetype,
        roles=kept,
        limits=config.limits,
        drive=config.drive,
        fingerprint=digest([kept, config.limits, config.drive]),
    )


def is_trusted(ctx: Context, project: str, table: Data) -> bool:
    """Whether the operator has trusted this very `[workspace]` table of a project's file."""
    stored = ctx.store.rows("SELECT 1 FROM trusted_workspaces WHERE project = ? AND digest = ?", project, digest(table))
    return not table or bool(stored)


def workspace(ctx: Context, project: str) -> tuple[Workspace, bool]:
    """The project's `[workspace]` over the global one, and whether it may run. Nothing of it may, if not."""
    ours, theirs = read(project)
    return merge(stack(ours, theirs)).workspace, is_trusted(ctx, project, theirs.data.get("workspace", {}))
