"""Cache the hosts' fleets. The supervisor fetches them while someone is interested, so no reader waits for ssh."""

import shlex
import time
from contextlib import suppress

import msgspec

from rostra.engine.context import Context, supervisor_control
from rostra.engine.errors import RostraError
from rostra.engine.fleet.freshness import Freshness
from rostra.engine.fleet.view import MemberView
from rostra.engine.hosts import remote, saved_hosts
from rostra.engine.hosts.leases import LEASES
from rostra.engine.hosts.saved_hosts import HOSTS, Host
from rostra.engine.system.timestamp_files import seconds_since_touch, touch

POLL_SECONDS = 2
FRESH_SECONDS = 10
INTEREST_SECONDS = 30
PATIENCE_SECONDS = 3
"""How long a listing waits for a host that has not been asked lately and answered last time."""


class HostView(msgspec.Struct, kw_only=True):
    name: str
    ssh_target: str
    via: str | None = None
    command: str
    dir: str | None
    freshness: Freshness
    seen_at: float | None
    error: str | None
    member_count: int


def polling_is_wanted(ctx: Context) -> bool:
    return seconds_since_touch(ctx.path("hosts.wanted")) < INTEREST_SECONDS


def request_polling(ctx: Context) -> list[Host]:
    """Ask the supervisor to keep the hosts' fleets fresh for a while. Return the hosts as stored, without waiting."""
    if hosts := HOSTS.select(ctx.store, "1 ORDER BY name"):
        with suppress(OSError):
            touch(ctx.path("hosts.wanted"))
        supervisor_control.ensure(ctx)
    return hosts


def wait_for_hosts(ctx: Context, *, probe: bool = False) -> list[Host]:
    """Request polling, wait briefly for hosts that are about to answer, and return all hosts.

    With `probe`, wait for each.
    """
    began, hosts = time.time(), request_polling(ctx)

    def awaited(host: Host) -> bool:
        if probe:
            return (host.seen_at or 0) < began and not (host.error and host.asked_at is None)
        return (
            host.error is None
            and host_freshness(host) == "STALE"
            and time.time() - (host.asked_at or began) < PATIENCE_SECONDS
        )

    limit = ctx.config.hosts.timeout_seconds if probe else PATIENCE_SECONDS
    while any(map(awaited, hosts)) and time.time() - began < limit:
        time.sleep(0.05)
        hosts = HOSTS.select(ctx.store, "1 ORDER BY name")
    return hosts


def host_freshness(host: Host) -> Freshness:
    return "CACHED" if host.error is None and 0 <= time.time() - (host.seen_at or 0) < FRESH_SECONDS else "STALE"


def member_views(hosts: list[Host]) -> list[MemberView]:
    found = []
    for host in hosts:
        for member in host.members:
            seen = "STALE" if member.get("freshness") == "STALE" else host_freshness(host)
            # A newer Rostra there may know a state that we do not.
            with suppress(msgspec.ValidationError):
                found.append(msgspec.convert(member | {"host": host.name, "freshness": seen}, MemberView))
    return found


def host_view(host: Host) -> HostView:
    same = {name: getattr(host, name) for name in ("name", "ssh_target", "command", "dir", "seen_at", "error")}
    return HostView(
        **same, via=shlex.join(host.via) or None, freshness=host_freshness(host), member_count=len(host.members)
    )


def fetch(ctx: Context, host: Host) -> None:
    """Ask a host for its members, and store the answer or the error."""
    saved_hosts.update(ctx, host, asked_at=time.time())
    try:
        receipt, code = remote.send_call(ctx, host, remote.Call("active"))
        error = receipt["message"] if code else None
    except (RostraError, OSError) as failure:
        error = str(failure)
    if error:
        saved_hosts.update(ctx, host, asked_at=None, error=error)
    else:
        # Our own members there have their rows already.
        ours = {lease.id for lease in LEASES.select(ctx.store)}
        theirs = [each for each in receipt["members"] if each["id"] not in ours]
        saved_hosts.update(ctx, host, asked_at=None, error=None, seen_at=time.time(), members=theirs)
