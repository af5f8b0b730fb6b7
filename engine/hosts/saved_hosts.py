"""Store the hosts that were added, each with its fleet as last seen."""

from typing import Any

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store.table import Table


class Host(Struct, kw_only=True):
    name: str
    ssh_target: str
    command: str = "rostra"
    """The shell command that starts Rostra there."""
    dir: str | None = None
    """The folder in which verbs run there."""
    asked_at: float | None = None
    """When the request that is still unanswered was sent."""
    seen_at: float | None = None
    error: str | None = None
    members: list[dict[str, Any]] = []


HOSTS = Table("hosts", Host, key="name", json=["members"])


def get(ctx: Context, name: str) -> Host:
    if host := HOSTS.get(ctx.store, name):
        return host
    raise NotFound("host_not_found", f"There is no host `{name}`. See `rostra host list`, or `rostra host add`.")


def add(ctx: Context, host: Host) -> None:
    HOSTS.insert(ctx.store, host)


def remove(ctx: Context, name: str) -> None:
    HOSTS.delete(ctx.store, "name = ?", name)
