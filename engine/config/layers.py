"""Merging the defaults, the global file, an archetype, the project's file and flags into the settings in force."""

import hashlib
import os
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from rostra.engine.config import fingerprint, global_checks, load, paths, roles, schema_errors
from rostra.engine.config.schema import Config, Drive, Limits, ProjectFile, Role, Workspace
from rostra.engine.config.schema_errors import KeyProblem
from rostra.engine.errors import BadConfig, Usage
from rostra.engine.store.database import Store

Data = dict[str, Any]


class Policy(msgspec.Struct, frozen=True, kw_only=True):
    """The settings that a run fixes when it starts."""

    archetype: str | None = None
    roles: dict[str, Role]
    limits: Limits
    drive: Drive
    fingerprint: str
    covered: Data = {}
    """The settings that the fingerprint covers, by table. Runs of release 0.1 have none."""


class Layer(NamedTuple):
    """One source of settings, such as the global file."""

    name: str
    path: str | None
    data: Data


def digest(value: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()


def _overlay(base: Data, top: Data) -> Data:
    """Lay `top` over `base`. Tables merge key by key; a list replaces the one below it."""
    return base | {
        key: _overlay(base.get(key, {}), value) if isinstance(value, dict) else value for key, value in top.items()
    }


def flatten(layers: Sequence[Layer]) -> Data:
    """Merge the layers into plain data, without the schema's defaults."""
    data: Data = {}
    for layer in layers:
        data = _overlay(data, layer.data)
    return data


def merge(layers: Sequence[Layer]) -> Config:
    """Merge the layers over the schema's defaults into a `Config`."""
    # Over the defaults as data, so that a default of 60 and a written 60 both become the same float.
    return msgspec.convert(_overlay(msgspec.to_builtins(Config()), flatten(layers)), Config)


def read_files(project: str) -> tuple[Layer, Layer]:
    """Read the global file and the project's file, without checking them."""
    ours, theirs = paths.config_file(os.environ), paths.project_file(project)
    return Layer("global", ours, load.read_toml(ours)), Layer("project", theirs, load.read_toml(theirs))


def build_stack(ours: Layer, theirs: Layer, archetype: str | None = None) -> list[Layer]:
    """Check both files, and return every layer but the flags, lowest first.

    `ours` is the global file, and `theirs` the project's.
    """
    config = load.convert(str(ours.path), ours.data, Config)
    if found := list(global_checks.find_problems(config)):
        raise schema_errors.build_error(str(ours.path), found)
    if archetype is not None and archetype not in config.archetypes:
        raise BadConfig(
            "unknown_archetype", f"--archetype {global_checks.unknown_archetype_problem(config, archetype).words}."
        )
    if found := project_problems(ours, theirs, archetype):
        raise schema_errors.build_error(str(theirs.path), found, "invalid_project_config")
    if (held := theirs.data.get("drive", {}).get("hold")) is not None:
        both = list(dict.fromkeys([*config.drive.hold, *held]))
        theirs = theirs._replace(data=_overlay(theirs.data, {"drive": {"hold": both}}))
    return [*_layers_below_project(ours, archetype or theirs.data.get("archetype")), theirs]


def _layers_below_project(ours: Layer, archetype: str | None) -> list[Layer]:
    layers = [Layer("default", None, {"roles": msgspec.to_builtins(roles.BUILT_IN)}), ours]
    if name := archetype or ours.data.get("archetype"):
        layers.append(Layer("archetype", ours.path, ours.data["archetypes"][name]))
    return layers


def project_problems(ours: Layer, theirs: Layer, archetype: str | None = None) -> list[KeyProblem]:
    """Return the faults of the project's file, `theirs`. The global file, `ours`, must be valid."""
    if found := schema_errors.find_problems(theirs.data, ProjectFile):
        return found
    chosen = theirs.data.get("archetype")
    if chosen is not None and chosen not in ours.data.get("archetypes", {}):
        return [global_checks.unknown_archetype_problem(merge([ours]), chosen)]
    below = _layers_below_project(ours, archetype or chosen)
    before, after = merge(below), merge([*below, theirs])
    loosens = "allows more than the global config does, and a project can only tighten"
    for key in Limits.__struct_fields__:
        if getattr(after.limits, key) > (most := getattr(before.limits, key)):
            found.append(KeyProblem(("limits", key), f"{loosens}: it may be {most} at most"))
    for key, value in theirs.data.get("drive", {}).items():
        if (most := getattr(before.drive, key)) is True and not value:
            found.append(KeyProblem(("drive", key), f"{loosens}: it must stay on"))
        elif type(most) in (int, float) and value > most:
            found.append(KeyProblem(("drive", key), f"{loosens}: it may be {most:.10g} at most"))
    for name, role in after.roles.items():
        if name not in before.roles:
            found.append(KeyProblem(("roles", name), f"{loosens}: the roles are {', '.join(before.roles)}"))
        elif looser := roles.find_loosened_key(before.roles[name], role):
            found.append(KeyProblem(("roles", name, looser[0]), f"{loosens}: {looser[1]}"))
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


def effective_policy(
    project: str,
    *,
    archetype: str | None = None,
    limits: Mapping[str, int] = {},
    without_roles: Sequence[str] = (),
) -> Policy:
    """Read the files anew and return the policy in force. The keywords are the flags of `run start`."""
    ours, theirs = read_files(project)
    layers = build_stack(ours, theirs, archetype)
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


class Trust(NamedTuple):
    """The `[workspace]` table that the operator last trusted in a project."""

    digest: str
    table: Data | None
    """None if release 0.1 stored it, which kept only the digest."""


def find_trust(store: Store, project: str) -> Trust | None:
    rows = store.rows("SELECT digest, settings FROM trusted_workspaces WHERE project = ?", project)
    return Trust(rows[0][0], rows[0][1] and msgspec.json.decode(rows[0][1])) if rows else None


def is_trusted(store: Store, project: str, table: Data) -> bool:
    """Return whether a project's `[workspace]` may run while its file has this table, which may be empty."""
    trust = find_trust(store, project)
    if not table:
        return trust is None or trust.table is not None
    return trust is not None and trust.digest == digest(table)


def workspace_settings(store: Store, project: str) -> tuple[Workspace, bool]:
    """Return the project's `[workspace]` over the global one, and whether it is trusted. If not, no part may run.

    A trusted table belongs to the project, and so holds while the file that is checked out has none.
    """
    ours, theirs = read_files(project)
    *below, theirs = build_stack(ours, theirs)
    table, trust = theirs.data.get("workspace", {}), find_trust(store, project)
    in_force = table or (trust and trust.table) or {}
    settings = merge([*below, theirs._replace(data={"workspace": in_force})]).workspace
    return settings, is_trusted(store, project, table)


def set_trust(store: Store, project: str, table: Data) -> None:
    """Trust this `[workspace]` table of a project, in place of any other. An empty one ends the trust."""
    with store.transaction():
        store.change("DELETE FROM trusted_workspaces WHERE project = ?", project)
        if table:
            values = project, digest(table), time.time(), msgspec.json.encode(table).decode()
            store.change("INSERT INTO trusted_workspaces VALUES (?, ?, ?, ?)", *values)
