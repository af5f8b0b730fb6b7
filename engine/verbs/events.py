from typing import Annotated

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import OPERATOR, query
from rostra.engine.work import feed, opening


class Request(Struct):
    after: feed.Cursor = None
    limit: Annotated[int, arg("How many at most.", metavar="N", least=1, most=10000)] = 100
    all: Annotated[bool, arg("Those of every run, and of members that are in none.")] = False


@query(Request, feed.Feed, OPERATOR, follow=True, columns={"events": feed.COLUMNS}, examples=["rostra events --follow"])
def verb(ctx: Context, request: Request) -> feed.Feed:
    """List the run's events, oldest first. Where there is no run, those of members that are in none."""
    if request.all:
        return feed.page(ctx, None, request.after, request.limit, "1")
    run_id = (run := opening.reading(ctx)) and run.id
    return feed.page(ctx, run_id, request.after, request.limit, "run_id IS ?", run_id)
