from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.delivery import view as items
from rostra.engine.fleet import board, freshness, view
from rostra.engine.hosts import remote_fleets


class Dash(Result, kw_only=True):
    freshness: freshness.Freshness
    counts: dict[str, int]
    members: list[view.MemberView]
    hosts: list[remote_fleets.HostView]
    tasks: dict[str, str]
    """The titles of the members' tasks, by id."""
    mail: dict[str, int]
    """Unread messages, by member id or `operator`."""
    items: list[items.ItemView]
    """Prompts on their way."""


@query(
    Nothing,
    Dash,
    OPERATOR,
    terminal=True,
    columns={"members": view.COLUMNS, "items": items.COLUMNS},
    examples=["rostra dash", "rostra dash --json"],
)
def verb(ctx: Context, request: Nothing) -> Dash:
    """Open the dash: the fleet, live. With --json or in a pipe, print its data once."""
    seen = freshness.refresh(ctx)
    remote_fleets.refreshed(ctx)
    shown = board.read(ctx, seen)
    return Dash(
        freshness=seen,
        counts=view.counts(shown.members),
        members=shown.members,
        hosts=shown.hosts,
        tasks=shown.tasks,
        mail=shown.mail,
        items=items.views(ctx, items.open_for(ctx, None)),
        message="" if shown.members else "No agents in tmux. Start one with `rostra member create NAME -x`.",
    )
