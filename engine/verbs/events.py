from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.work.run import event_feed, run_opening


class Request(Struct):
    after: event_feed.Cursor = None
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=10000)] = 100
    all: Annotated[bool, arg("Show events of all runs, and of members outside any run.")] = False


@query(
    Request,
    event_feed.EventPage,
    OPERATOR,
    follow=True,
    columns={"events": event_feed.COLUMNS},
    examples=["rostra events --follow"],
)
def verb(ctx: Context, request: Request) -> event_feed.EventPage:
    """List the run's events, oldest first.

    If the project has no run, list the events of members that belong to no run.
    """
    if request.all:
        return event_feed.read_page(ctx, None, request.after, request.limit, "1")
    run_id = (run := run_opening.find_current_run(ctx)) and run.id
    return event_feed.read_page(ctx, run_id, request.after, request.limit, "run_id IS ?", run_id)
