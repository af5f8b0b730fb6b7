import time
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import query
from rostra.engine.work.run import event_feed, run_opening


class Request(Struct):
    after: event_feed.Cursor = None
    wait: Annotated[float, arg("Seconds to wait if nothing is new.", metavar="S", most=5)] = 0
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=1000)] = 50


@query(
    Request,
    event_feed.EventPage,
    "run:read",
    follow=True,
    columns={"events": event_feed.COLUMNS},
    examples=["rostra progress --wait 5"],
)
def verb(ctx: Context, request: Request) -> event_feed.EventPage:
    """List the run's progress: changes to tasks and assignments, and members that start, wait or end."""
    deadline = time.monotonic() + request.wait
    while True:
        run_id = (run := run_opening.find_current_run(ctx)) and run.id
        page = event_feed.read_page(ctx, run_id, request.after, request.limit, event_feed.OF_LIFECYCLE, run_id)
        if page.events or time.monotonic() >= deadline:
            return page
        time.sleep(0.1)
