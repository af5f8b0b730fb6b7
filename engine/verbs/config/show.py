from typing import Annotated, Any

import msgspec

from rostra.engine.config import layers, provenance
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.system.redaction import redact_all


class Request(msgspec.Struct):
    effective: Annotated[bool, arg("Add the defaults, to show every setting in force.")] = False
    provenance: Annotated[bool, arg("Say which layer gave each value.")] = False


class ShownConfig(Result, kw_only=True):
    fingerprint: str
    settings: dict[str, Any]
    provenance: dict[str, provenance.Source] | None
    text: str


@query(
    Request, ShownConfig, "config:read", examples=["rostra config show", "rostra config show --effective --provenance"]
)
def verb(ctx: Context, request: Request) -> ShownConfig:
    """Print the merged settings of the config files as TOML.

    A run keeps the policy that it started with, and the flags of `run start`, until `run reload`.
    """
    ours, theirs = layers.read_files(ctx.project)
    stack = layers.build_stack(ours, theirs)
    # The archetype in force shows in `roles`. With defaults filled in, the others would say what they do not.
    in_force = msgspec.to_builtins(layers.merge(stack)) | {"archetypes": {}}
    settings = redact_all(in_force if request.effective else layers.flatten(stack[1:]))
    sources = provenance.find_sources(settings, stack) if request.provenance else None
    body = provenance.as_toml(settings, sources or {}) or "# Nothing is set. `--effective` shows the defaults."
    return ShownConfig(
        fingerprint=layers.effective_policy(ctx.project).fingerprint,
        settings=settings,
        provenance=sources,
        text=f"# global: {ours.path}\n# project: {theirs.path}\n\n{body}",
    )
