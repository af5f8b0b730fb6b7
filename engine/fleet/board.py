"""What the dash shows, as it is stored. Reading it observes nothing, so it never waits for tmux or ssh."""

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.fleet import view
from rostra.engine.fleet.freshness import Freshness
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.hosts import remote_fleets
from rostra.engine.hosts.saved_hosts import HOSTS
from rostra.engine.mail.sending import unread_counts


class Board(Struct, kw_only=True):
    members: list[view.MemberView] = []
    """Of this machine and of every host, most urgent first."""
    hosts: list[remote_fleets.HostView] = []
    tasks: dict[str, str] = {}
    """The titles of the members' tasks, by id."""
    mail: dict[str, int] = {}
    """Unread messages, by member id or `operator`."""
    cut_off: list[str] = []
    """The ids of those that `resume --all` would bring back."""


def read(ctx: Context, seen: Freshness = "CACHED") -> Board:
    hosts = HOSTS.select(ctx.store, "1 ORDER BY name")
    titles = ctx.store.rows("SELECT id, title FROM tasks WHERE id IN (SELECT task_id FROM members)")
    return Board(
        members=sorted(view.listing(ctx, seen) + remote_fleets.rows(hosts), key=view.urgency),
        hosts=[remote_fleets.view(host) for host in hosts],
        tasks=dict(map(tuple, titles)),
        mail=unread_counts(ctx.store),
        cut_off=_cut_off(ctx),
    )


def _cut_off(ctx: Context) -> list[str]:
    if not MEMBERS.count(ctx.store, f"NOT ({LIVE}) AND NOT stopped"):
        return []
    from rostra.engine.work import member_work

    return [member.id for member in member_work.cut_off(ctx)]
