from typing import Annotated

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.verb import query
from rostra.engine.work import assignments, documents, feed, opening, runs


class Request(Struct):
    assignment: Annotated[str, arg("A unique prefix of its id.", positional=True, metavar="ID", kind="assignment")]
    after: feed.Cursor = None
    revision: documents.Revision = None
    limit: documents.Limit = documents.PAGE


class Shown(documents.Page, kw_only=True):
    assignment_id: str
    task_id: str
    state: str
    assignment: documents.Brief


@query(Request, Shown, "task:read", examples=["rostra assignment show as-01J"])
def verb(ctx: Context, request: Request) -> Shown:
    """Show an attempt or a review, in pages: its worktree, commits, summary and report."""
    assignment = assignments.get(ctx, request.assignment)
    opening.noticed(ctx, runs.get(ctx, assignment.run_id))
    return Shown(
        **documents.page(documents.of_assignment(assignment), request.after, request.revision, request.limit),
        assignment_id=assignment.id,
        task_id=assignment.task_id,
        state=assignment.state,
        assignment=documents.brief(assignment),
    )
