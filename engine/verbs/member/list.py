from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Result, query
from rostra.engine.fleet import freshness, view


class Members(Result, kw_only=True):
    project: str
    members: list[view.MemberView]


@query(
    Nothing,
    Members,
    "fleet:read",
    columns={"members": ("name", "backend", "origin", "state", "pane_id", "role", "branch", "id")},
    examples=["rostra member list"],
)
def verb(ctx: Context, request: Nothing) -> Members:
    """List this project's members, with their panes and backends."""
    members = view.list_members(ctx, freshness.refresh(ctx), "project = ?", ctx.project)
    message = "" if members else "This project has no members. Start one with `rostra member create NAME -x`."
    return Members(project=ctx.project, members=members, message=message)
