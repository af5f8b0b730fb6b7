from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.fleet import remote_fleets
from rostra.engine.hosts.saved_hosts import HOSTS


class Hosts(Result, kw_only=True):
    hosts: list[remote_fleets.HostView]


@query(
    Nothing,
    Hosts,
    OPERATOR,
    columns={"hosts": ("name", "ssh_target", "via", "seen_at", "member_count", "error")},
    examples=["rostra host list"],
)
def verb(ctx: Context, request: Nothing) -> Hosts:
    """List the hosts, with when each last answered and any error."""
    hosts = [remote_fleets.host_view(host) for host in HOSTS.select(ctx.store, "1 ORDER BY name")]
    return Hosts(hosts=hosts, message="" if hosts else "No hosts. Add one with `rostra host add NAME SSH_TARGET -x`.")
