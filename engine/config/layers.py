"""From defaults, the global file, an archetype, the project's file and flags to the settings in force."""

import hashlib
import os
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from rostra.engine.config import fingerprint, global_checks, load, paths, roles, schema_errors
from rostra.engine.config.schema import Config, Drive, Limits, ProjectFile, Role, Workspace
from rostra.engine.config.schema_errors import Problem
from rostra.engine.errors import BadConfig, Usage
from rostra.engine.store.database import Store

Data = dict[str, Any]


class Policy(msgspec.Struct, frozen=True, kw_only=True):
    """What a run freezes."""

    archetype: str | None = None
    roles: dict[str, Role]
    limits: Limits
    drive: Drive
    fingerprint: str
    covered: Data = {}
    """The settings that the fingerprint covers, by table. Runs of release 0.1 have none."""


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


def flatten(layers: Sequence[Layer]) -> Data:
    data: Data = {}
    for layer in layers:
        data = _over(data, layer.data)
    return data


def merge(layers: Sequence[Layer]) -> Config:
    # Over the defaults as data, so that a default of 60 and a written 60 both become the same float.
    return msgspec.convert(_over(msgspec.to_builtins(Config()), flatten(layers)), Config)


def read(project: str) -> tuple[Layer, Layer]:
    """The global file and the project's, not yet checked."""
    ours, theirs = paths.config_file(os.environ), paths.project_file(project)
    return Layer("global", ours, load.read_toml(ours)), Layer("project", theirs, load.read_toml(theirs))


def stack(ours: Layer, theirs: Layer, archetype: str | None = None) -> list[Layer]:
    """Checks both files, and returns every layer but the flags, lowest first."""
    config = load.convert(str(ours.path), ours.data, Config)
    if found := list(global_checks.of_global(config)):
        raise schema_errors.error(str(ours.path), found)
    if archetype is not None and archetype not in config.archetypes:
        raise BadConfig("unknown_archetype", f"--archetype {global_checks.unknown_archetype(config, archetype).words}.")
    if found := project_problems(ours, theirs, archetype):
        raise schema_errors.error(str(theirs.path), found, "invalid_project_config")
    return [*_below(ours, archetype or theirs.data.get("archetype")), theirs]


def _below(ours: Layer, archetype: str | None) -> list[Layer]:
    layers = [Layer("default", None, {"roles": msgspec.to_builtins(roles.BUILT_IN)}), ours]
    if name := archetype or ours.data.get("archetype"):
        layers.append(Layer("archetype", ours.path, ours.data["archetypes"][name]))
    return layers


def project_problems(ours: Layer, theirs: Layer, archetype: str | None = None) -> list[Problem]:
    """`ours` must be valid."""
    if found := schema_errors.find(theirs.data, ProjectFile):
        return found
    chosen = theirs.data.get("archetype")
    if chosen is not None and chosen not in ours.data.get("archetypes", {}):
        return [global_checks.unknown_archetype(merge([ours]), chosen)]
    below = _below(ours, archetype or chosen)
    before, after = merge(below), merge([*below, theirs])
    loosens = "allows more than the global config does, and a project can only tighten"
    for key in Limits.__struct_fields__:
        if getattr(after.limits, key) > (most := getattr(before.limits, key)):
            found.append(Problem(("limits", key), f"{loosens}: it may be {most} at most"))
    for name, role in after.roles.items():
        if name not in before.roles:
            found.append(Problem(("roles", name), f"{loosens}: the roles are {', '.join(before.roles)}"))
        elif looser := roles.loosening(before.roles[name], role):
            found.append(Problem(("roles", name, looser[0]), f"{loosens}: {looser[1]}"))
    return found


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
    layers.append(Layer("flags", None, {"limits": dict(limits)}))
    config = merge(layers)
    if unknown := [name for name in without_roles if name not in config.roles]:
        raise Usage("unknown_role", f"There is no role `{unknown[0]}`, only {', '.join(config.roles)}.")
    kept = {name: role for name, role in config.roles.items() if name not in without_roles}
    in_force = msgspec.to_builtins({"limits": config.limits, "drive": config.drive, "roles": kept})
    covered = fingerprint.select_covered(in_force, flatten(layers[1:]))
    return Policy(
        archetype=archetype or config.archetype,
        roles=kept,
        limits=config.limits,
        drive=config.drive,
        fingerprint=digest([covered["roles"], covered["limits"], covered["drive"]]),
        covered=covered,
    )


def is_trusted(store: Store, project: str, table: Data) -> bool:
    """Whether the operator has trusted this very `[workspace]` table of a project's file."""
    stored = store.rows("SELECT 1 FROM trusted_workspaces WHERE project = ? AND digest = ?", project, digest(table))
    return not table or bool(stored)


def workspace(store: Store, project: str) -> tuple[Workspace, bool]:
    """The project's `[workspace]` over the global one, and whether it may run. Nothing of it may, if not."""
    ours, theirs = read(project)
    return merge(stack(ours, theirs)).workspace, is_trusted(store, project, theirs.data.get("workspace", {}))


def set_trust(store: Store, project: str, table_digest: str | None) -> None:
    """Trust the project's `[workspace]` table that has this digest, or none."""
    with store.transaction():
        store.change("DELETE FROM trusted_workspaces WHERE project = ?", project)
        if table_digest:
            store.change("INSERT INTO trusted_workspaces VALUES (?, ?, ?)", project, table_digest, time.time())
