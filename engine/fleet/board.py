"""What the dash shows, as it is stored. Reading it observes nothing, so it never waits for tmux."""

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.fleet import view
from rostra.engine.fleet.freshness import Freshness


class Board(Struct, kw_only=True):
    members: list[view.MemberView] = []
    tasks: dict[str, str] = {}
    """The titles of the members' tasks, by id."""
    mail: dict[str, int] = {}
    """Unread messages, by member id or `operator`."""


def read(ctx: Context, seen: Freshness = "CACHED") -> Board:
    return Board(members=view.listing(ctx, seen))
