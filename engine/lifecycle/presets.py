"""Reads the presets of the config, each of which names an agent, a model, an effort and more arguments."""

import os
from typing import Annotated

from msgspec.structs import replace

from rostra.engine.backends.preset_arguments import join_values
from rostra.engine.backends.values import Launch
from rostra.engine.config import global_checks, paths, schema_errors
from rostra.engine.config.schema import Preset
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Usage
from rostra.engine.fleet.members import Member

PresetName = Annotated[
    str | None, arg("A preset of the config: its agent, model, effort and arguments.", kind="preset", metavar="NAME")
]


def get_preset(ctx: Context, name: str) -> Preset:
    if name not in ctx.config.presets:
        there = ", ".join(ctx.config.presets) or "none"
        raise NotFound("preset_not_found", f"The config has no [presets.{name[:80]}]. It has: {there}.")
    if problems := list(global_checks.find_preset_problems(ctx.config, name)):
        raise schema_errors.build_error(paths.config_file(os.environ), problems)
    return ctx.config.presets[name]


def choose_agent(
    ctx: Context, name: str | None, backend: str | None, model: str | None
) -> tuple[str | None, str | None]:
    """Return the backend and the model, taking from the preset `name` what is not given."""
    if not name:
        return backend, model
    preset = get_preset(ctx, name)
    if backend and backend != preset.backend:
        raise Usage("invalid_arguments", f"The preset {name} is for {preset.backend}, not {backend}.")
    return preset.backend, model or preset.model


def apply_preset(ctx: Context, member: Member, launch: Launch) -> Launch:
    """Add the effort and the arguments of a member's preset, as the config has them now."""
    if not member.preset:
        return launch
    preset = get_preset(ctx, member.preset) if member.preset in ctx.config.presets else None
    if preset is None or preset.backend != member.backend:
        ctx.warnings["preset_gone"] = f"The config no longer has the preset {member.preset} for {member.backend}."
        return launch
    return replace(launch, effort=preset.effort, extra_arguments=tuple(join_values(preset.args)))
