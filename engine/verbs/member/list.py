from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Result, query
from rostra.engine.fleet import freshness, view


class Request(Struct):
    archived: view.Archived = False


class Members(Result, kw_only=True):
    project: str
    members: list[view.MemberView]


@query(
    Request,
    Members,
    "fleet:read",
    columns={"members": ("name", "backend", "origin", "state", "pane_id", "role", "branch", "id")},
    examples=["rostra member list"],
)
def verb(ctx: Context, request: Request) -> Members:
    """List this project's members, with their panes and backends."""
    where = "project = ?" if request.archived else f"project = ? AND {view.CURRENT}"
    members = view.list_members(ctx, freshness.refresh(ctx), where, ctx.project)
    message = "" if request.archived else view.describe_archived(ctx, "project = ?", ctx.project)
    if not (members or message):
        message = "This project has no members. Start one with `rostra member create NAME -x`."
    return Members(project=ctx.project, members=members, message=message)
