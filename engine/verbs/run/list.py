from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Result, query
from rostra.engine.work.run import run_view
from rostra.engine.work.run.runs import RUNS


class Request(Struct):
    limit: Annotated[int, arg("How many, newest first.", metavar="N", least=1, most=1000)] = 50


class Runs(Result, kw_only=True):
    runs: list[run_view.RunView]


@query(
    Request,
    Runs,
    "run:read",
    columns={"runs": ("id", "state", "created_at", "project", "target", "members_alive", "tasks")},
    examples=["rostra run list"],
)
def verb(ctx: Context, request: Request) -> Runs:
    """List the runs of all projects, including stopped ones.

    A member sees only its own run. `active` means that a run was not stopped, not that its members are alive.
    """
    where = "id = coalesce(?, id) ORDER BY created_at DESC LIMIT ?"
    found = RUNS.select(ctx.store, where, ctx.caller and (ctx.caller.run_id or ""), request.limit)
    message = "" if found else "No runs yet. Open one with `rostra run start -x`."
    return Runs(runs=[run_view.describe_run(ctx, run) for run in found], message=message)
