"""Keeps the variables that polls and pushes need while a pull request is open. The supervisor's may be days old."""

import glob
import json
import os
import re
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.forge.records import PULLS, WATCHED
from rostra.engine.system.files import write_private

_NEEDED = re.compile(
    r"PATH|DISPLAY|DBUS_SESSION_BUS_ADDRESS|GNUPGHOME|(GH|GIT|GCM|SSH|SSL_CERT)_.*|GITHUB_(ENTERPRISE_)?TOKEN"
    r"|(?i:(https?|all|no)_proxy)|\w+_CA_BUNDLE|XDG_(CONFIG_HOME|RUNTIME_DIR)"
)


def _locate(ctx: Context, repository_id: str) -> str:
    return ctx.path("forge", f"{repository_id}.json")


def _select(env: dict[str, str], *, needed: bool) -> dict[str, str]:
    return {name: value for name, value in env.items() if bool(_NEEDED.fullmatch(name)) == needed}


def save(ctx: Context, repository_id: str) -> None:
    write_private(_locate(ctx, repository_id), json.dumps(_select(ctx.env, needed=True)))


def load(ctx: Context, repository_id: str) -> None:
    with suppress(FileNotFoundError), open(_locate(ctx, repository_id), encoding="ascii") as file:
        ctx.env = _select(ctx.env, needed=False) | _select(json.load(file), needed=True)


def drop_unneeded(ctx: Context) -> None:
    """Delete the variables of each repository that has no pull request left to watch."""
    for name in glob.glob("*.json", root_dir=ctx.path("forge")):
        if not PULLS.count(ctx.store, f"repository_id = ? AND {WATCHED}", name.removesuffix(".json")):
            with suppress(FileNotFoundError):
                os.unlink(ctx.path("forge", name))
