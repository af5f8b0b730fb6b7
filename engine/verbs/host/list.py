from rostra.engine.core.context import Context
from rostra.engine.core.verb import OPERATOR, Nothing, Result, query
from rostra.engine.hosts import fleet
from rostra.engine.hosts.hosts import HOSTS


class Hosts(Result, kw_only=True):
    hosts: list[fleet.HostView]


@query(
    Nothing,
    Hosts,
    OPERATOR,
    columns={"hosts": ("name", "ssh_target", "seen_at", "member_count", "error")},
    examples=["rostra host list"],
)
def verb(ctx: Context, request: Nothing) -> Hosts:
    """List the hosts, and how each last answered."""
    hosts = [fleet.view(host) for host in HOSTS.select(ctx.store, "1 ORDER BY name")]
    return Hosts(hosts=hosts, message="" if hosts else "No hosts. Add one with `rostra host add NAME SSH_TARGET -x`.")
