import os
from fnmatch import fnmatchcase
from typing import Literal

from rostra.engine.config import global_checks, layers, lock
from rostra.engine.config.schema_errors import dotted_key
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query


class Checked(Result, kw_only=True):
    fingerprint: str
    files: list[str]
    """The config files that exist."""
    archetype: str | None
    lock: Literal["absent", "verified"]
    workspace_trusted: bool


def _warn_of_typos(ctx: Context) -> None:
    """Warn of a capability in a role that can grant nothing.

    Only the part before the colon is checked, since a verb may require more than the capability that it declares.
    """
    if roles := global_checks.roles_by_key(ctx.config):
        kinds = {verb.capability.partition(":")[0] for verb in ctx.catalog.load_all() if ":" in verb.capability}
        for key, role in roles.items():
            for each in role.capabilities:
                if each != "*" and not (":" in each and any(fnmatchcase(kind, each.split(":")[0]) for kind in kinds)):
                    ctx.warnings["unknown_capability"] = f"`{each}` in `{dotted_key(key)}.capabilities` grants nothing."


@query(Nothing, Checked, "config:read", examples=["rostra config check"])
def verb(ctx: Context, request: Nothing) -> Checked:
    """Check the global config, this project's rostra.toml and its lock."""
    policy = layers.effective_policy(ctx.project)
    locked = lock.verify(ctx.project, policy)
    if not (trusted := layers.workspace_settings(ctx.store, ctx.project)[1]):
        ctx.warnings["workspace_untrusted"] = "The project's [workspace] is not trusted; see `rostra config trust`."
    _warn_of_typos(ctx)
    files = [layer.path for layer in layers.read_files(ctx.project) if layer.path and os.path.exists(layer.path)]
    what = f"The config is valid: {', '.join(files)}." if files else "There is no config file, so the defaults hold."
    matches = " It matches rostra.lock." if locked == "verified" else ""
    return Checked(
        message=f"{what}{matches} Its fingerprint is {policy.fingerprint[:12]}.",
        fingerprint=policy.fingerprint,
        files=files,
        archetype=policy.archetype,
        lock=locked,
        workspace_trusted=trusted,
    )
