"""What a front end that stays open needs besides `invoke`: typed queries, and a cheap way to notice changes."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration import fields
from rostra.engine.declaration.verb import Result
from rostra.engine.dispatch import catalog
from rostra.engine.errors import RostraError
from rostra.engine.fleet import freshness, remote_fleets
from rostra.engine.store.database import MEMORY
from rostra.engine.work.spawn import member_creation, standby


class Pulse(NamedTuple):
    version: int
    """Changes whenever the store does."""
    fresh: bool
    """Whether the supervisor has just observed the fleet."""


def run_query(ctx: Context, name: str, arguments: Mapping[str, Any]) -> Result:
    """Run a query verb and return its result object, of which `--json` is the encoding.

    Unlike `invoke`, it raises the verb's error. It makes the context's connection read-only.
    """
    ctx.catalog = catalog
    verb = catalog.load(name)
    request = fields.parse(verb.request, arguments, ctx.cwd)
    ctx.store.rows("PRAGMA query_only = 1")
    ctx.require(verb.capability)
    result: Result = verb.function(ctx, request)
    return result


def read_pulse(ctx: Context) -> Pulse:
    """Tell whether anything has changed. Versions compare only between calls with the same context."""
    if ctx.store.path == MEMORY and os.path.exists(ctx.store_path):
        ctx.close()
    version = 0 if ctx.store.path == MEMORY else ctx.store.value("PRAGMA data_version")
    return Pulse(version, freshness.is_fresh(ctx, ctx.socket))


def stamp_store(ctx: Context) -> int | None:
    """Return a value that changes when the store is written, without asking SQLite. None if there is no telling."""
    try:
        return os.stat(f"{ctx.store_path}-wal").st_mtime_ns
    except (OSError, RostraError):
        return None


def start_ahead(ctx: Context, arguments: Mapping[str, Any]) -> str | None:
    """Start the agent that `member create` with these arguments would, so that it then only has to send its prompt.

    Return its id, if one was started.
    """
    with suppress(RostraError):
        asked: Any = fields.parse(catalog.load("member create").request, arguments, ctx.cwd)
        if ctx.config.ui.start_ahead and ctx.caller is None:
            same = {name: getattr(asked, name) for name in ("permissions", "model", "preset", "account", "worktree")}
            ctx.begin_executing()
            folder = asked.dir or os.path.realpath(ctx.cwd)
            return standby.start_standby(ctx, member_creation.MemberOptions(asked.coding_agent, folder, **same))
    return None


def drop_started_ahead(ctx: Context, member_id: str) -> None:
    """Remove what `start_ahead` has started, unless `member create` has taken it."""
    standby.drop_standbys(ctx, member_id)


def keep_store_fresh(ctx: Context) -> None:
    """Have a supervisor observe this machine and the hosts. Raises if the store cannot be written."""
    supervisor_control.ensure(ctx)
    remote_fleets.request_polling(ctx)
    with ctx.store.transaction():
        pass
