import time
from typing import Annotated

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import query
from rostra.engine.work import feed, opening


class Request(Struct):
    after: feed.Cursor = None
    wait: Annotated[float, arg("Seconds to wait if nothing is new.", metavar="S", most=5)] = 0
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=1000)] = 50


@query(
    Request, feed.Feed, "run:read", follow=True, columns={"events": feed.COLUMNS}, examples=["rostra progress --wait 5"]
)
def verb(ctx: Context, request: Request) -> feed.Feed:
    """List the run's lifecycle changes: of tasks, of assignments, and of members that start, wait or end."""
    deadline = time.monotonic() + request.wait
    while True:
        run_id = (run := opening.reading(ctx)) and run.id
        page = feed.page(ctx, run_id, request.after, request.limit, feed.OF_LIFECYCLE, run_id)
        if page.events or time.monotonic() >= deadline:
            return page
        time.sleep(0.1)
