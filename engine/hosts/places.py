"""The places where members and checks can run besides this machine: the clusters of the config, and the hosts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Refused, RostraError
from rostra.engine.hosts import clusters, leases, saved_hosts
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.hosts.saved_hosts import HOSTS
from rostra.engine.store.member_row import LIVE
from rostra.engine.system.files import write_private
from rostra.engine.system.timestamp_files import seconds_since_touch

AVOID_SECONDS = 120
"""How long the other places go first after one could not be reached."""

On = Annotated[str | None, arg("Run it on this cluster or host.", kind="place", metavar="NAME")]


def list_names(ctx: Context) -> list[str]:
    return [*ctx.config.clusters, *(host.name for host in HOSTS.select(ctx.store, "1 ORDER BY name"))]


def require_usable(ctx: Context, place: str) -> None:
    """Refuse a place that is not known, and a cluster that would not make a pod. This changes nothing there."""
    if place not in (known := list_names(ctx)):
        remedy = f"There are: {', '.join(known)}." if known else "See `rostra host add`, or [clusters] in the config."
        raise NotFound("place_not_found", f"There is no cluster or host `{place[:80]}`.", remedy=remedy)
    if known.count(place) > 1:
        raise Refused("name_taken", f"`{place}` is both a cluster and a host. Give one of them another name.")
    # The autopilot had its rights checked when it was turned on, and makes a dry run only after a refusal.
    if place in ctx.config.clusters and (ctx.dry_run or not ctx.supervisor):
        cluster = clusters.open_cluster(ctx, place)
        cluster.create_pod("rostra-dry-run", dry_run=True)
        if not ctx.supervisor:
            cluster.require_rights()


def sends_copies(ctx: Context, place: str) -> bool:
    return ctx.config.clusters[place].copy if place in ctx.config.clusters else saved_hosts.get(ctx, place).copy


def describe_setup(ctx: Context, place: str) -> object:
    """Return all that is known here of how a place is set up, on which a check's verdict depends."""
    if cluster := ctx.config.clusters.get(place):
        path = Path(cluster.pod).expanduser()
        return cluster.context, cluster.namespace, cluster.copy, path.is_file() and path.read_bytes()
    host = HOSTS.get(ctx.store, place)
    return host and (host.ssh_target, host.via, host.copy)


def describe_enforcement(ctx: Context, place: str) -> str:
    return f"its pod on {place}" if place in ctx.config.clusters else f"the sandbox that {place} has"


def count_workers(ctx: Context) -> Counter[str]:
    """Count the members that run in each place. Reviewers are left out, since their workers wait for them."""
    sql = f"SELECT place FROM members WHERE {LIVE} AND place IS NOT NULL AND permissions IS NOT 'read-only'"
    return Counter(row[0] for row in ctx.store.rows(sql))


def has_room(ctx: Context, place: str, workers: int) -> bool:
    most = ctx.config.clusters[place].workers if place in ctx.config.clusters else None
    return most is None or workers < most


def require_room(ctx: Context, place: str) -> None:
    if not has_room(ctx, place, workers := count_workers(ctx)[place]):
        cause = f"{place} has {workers} running, which is the most that [clusters.{place}] workers allows."
        raise Refused("ceiling_reached", cause, next_action="retry_later")


def choose(ctx: Context, places: Sequence[str], load: Counter[str] | None = None) -> str:
    """Return the least busy of these places, and one that has just failed only if all have."""
    load = Counter(lease.place for lease in LEASES.select(ctx.store)) if load is None else load
    return min(places, key=lambda place: (seconds_since_touch(_locate_mark(ctx, place)) < AVOID_SECONDS, load[place]))


def _locate_mark(ctx: Context, place: str) -> str:
    return ctx.path("clusters", f"{place}.failed")


@contextmanager
def open_lease(
    ctx: Context, lease_id: str, place: str, label: str, report: Callable[[str], None] = lambda _: None, **fields: Any
) -> Iterator[Lease]:
    """Yield a lease whose machine is ready. It is released afterwards, unless the block has set it running.

    `report` is told why a pod is not ready yet.
    """

    def tell(reason: str) -> None:
        ctx.progress(f"Waiting for a pod on {place} ({reason})")
        report(reason)

    with ctx.locks.hold(lease_id, what=label):
        try:
            if (lease := leases.add(ctx, lease_id, place, label, **fields)).pod:
                leases.get_cluster(ctx, lease).wait_until_ready(lease.pod, tell)
            yield lease
        except RostraError as error:
            if error.reason_code in ("host_unreachable", "connection_lost", "cluster_unavailable", "pod_failed"):
                write_private(_locate_mark(ctx, place), "")
            raise
        finally:
            if left := LEASES.first(ctx.store, "id = ? AND state != 'running'", lease_id):
                # The supervisor tries again.
                with suppress(RostraError):
                    leases.release(ctx, left)
