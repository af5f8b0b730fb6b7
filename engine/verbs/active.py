from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.fleet import freshness, view


class Request(Struct):
    limit: Annotated[int | None, arg("Show only the N most urgent.", positional=True, metavar="N", least=1)] = None
    probe: Annotated[bool, arg("Inspect the panes now, even if the cached state is recent.")] = False
    all_hosts: Annotated[bool, arg("Add the members of every host. A host that is down has STALE rows.")] = False
    line: Annotated[bool, arg("Print only the counts, for tmux's status bar.")] = False
    archived: view.Archived = False


class Active(Result, kw_only=True):
    freshness: freshness.Freshness
    counts: dict[str, int]
    members: list[view.MemberView]
    text: str | None = None


@query(
    Request,
    Active,
    "fleet:read",
    columns={"members": view.COLUMNS},
    examples=["rostra active", "rostra active 5 --probe --json", "rostra active --line"],
)
def verb(ctx: Context, request: Request) -> Active:
    """List every member of the fleet, most urgent first."""
    seen = freshness.refresh(ctx, probe=request.probe, in_full=request.probe)
    members = view.list_members(ctx, seen, "1" if request.archived else view.CURRENT)
    if request.all_hosts:
        from rostra.engine.fleet import remote_fleets

        ctx.require(OPERATOR)
        hosts = remote_fleets.wait_for_hosts(ctx, probe=request.probe)
        members = sorted(members + remote_fleets.member_views(hosts), key=view.urgency_key)
        if stale := [host for host in hosts if remote_fleets.host_freshness(host) == "STALE"]:
            ctx.warnings["host_stale"] = " ".join(host.error or f"{host.name} has not answered yet." for host in stale)
    counts = view.count_by_state(members)
    if request.line:
        shown = [f"{view.GLYPHS[state]} {number} {state}" for state, number in counts.items() if state != "exited"]
        return Active(freshness=seen, counts=counts, members=[], text="  ".join(shown))
    message = "" if members else "No agents in tmux. Start one with `rostra member create NAME -x`."
    message = message or ("" if request.archived else view.describe_archived(ctx))
    return Active(freshness=seen, counts=counts, members=members[: request.limit], message=message)
