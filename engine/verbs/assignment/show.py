from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import query
from rostra.engine.work import assignments, event_feed, run_opening, runs, task_text


class Request(Struct):
    assignment: Annotated[str, arg("A unique prefix of its id.", positional=True, metavar="ID", kind="assignment")]
    after: event_feed.Cursor = None
    revision: task_text.Revision = None
    limit: task_text.Limit = task_text.PAGE


class Shown(task_text.Page, kw_only=True):
    assignment_id: str
    task_id: str
    state: str
    assignment: task_text.Brief


@query(Request, Shown, "task:read", examples=["rostra assignment show as-01J"])
def verb(ctx: Context, request: Request) -> Shown:
    """Show an attempt or a review, in pages: its worktree, commits, summary and report."""
    assignment = assignments.get(ctx, request.assignment)
    run_opening.noticed(ctx, runs.get(ctx, assignment.run_id))
    return Shown(
        **task_text.page(task_text.of_assignment(assignment), request.after, request.revision, request.limit),
        assignment_id=assignment.id,
        task_id=assignment.task_id,
        state=assignment.state,
        assignment=task_text.brief(assignment),
    )
