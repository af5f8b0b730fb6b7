"""Store the hosts that were added, each with its fleet as last seen."""

from typing import Any

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.store.table import Table


class Host(Struct, kw_only=True):
    name: str
    ssh_target: str = ""
    via: list[str] = []
    """In place of ssh, the words that run a command there."""
    copy: bool = False
    """Whether members that run there get the files of `[workspace] copy`."""
    command: str = "rostra"
    """The shell command that starts Rostra there."""
    dir: str | None = None
    """The folder in which verbs run there."""
    asked_at: float | None = None
    """When the request that is still unanswered was sent."""
    seen_at: float | None = None
    error: str | None = None
    members: list[dict[str, Any]] = []


HOSTS = Table("hosts", Host, key="name", json=["members", "via"])


def get(ctx: Context, name: str) -> Host:
    if host := HOSTS.get(ctx.store, name):
        return host
    raise NotFound("host_not_found", f"There is no host `{name}`. See `rostra host list`, or `rostra host add`.")


def add(ctx: Context, host: Host) -> None:
    HOSTS.insert(ctx.store, host)


def remove(ctx: Context, name: str) -> None:
    HOSTS.delete(ctx.store, "name = ?", name)


def update(ctx: Context, host: Host, **changes: Any) -> None:
    HOSTS.update(ctx.store, host, **changes)
