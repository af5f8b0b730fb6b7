from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import query
from rostra.engine.work.assignment import assignments
from rostra.engine.work.run import event_feed, run_opening, runs
from rostra.engine.work.task import task_text


class Request(Struct):
    assignment: Annotated[str, arg("A unique prefix of its id.", positional=True, metavar="ID", kind="assignment")]
    after: event_feed.Cursor = None
    revision: task_text.Revision = None
    limit: task_text.Limit = task_text.PAGE


class AssignmentPage(task_text.TextPage, kw_only=True):
    assignment_id: str
    task_id: str
    state: str
    assignment: task_text.AssignmentBrief


@query(Request, AssignmentPage, "task:read", examples=["rostra assignment show as-01J"])
def verb(ctx: Context, request: Request) -> AssignmentPage:
    """Show an attempt at a task, or a review: its worktree, commits, summary and report.

    Long text comes in pages.
    """
    assignment = assignments.get(ctx, request.assignment)
    run_opening.warn_if_config_changed(ctx, runs.get(ctx, assignment.run_id))
    return AssignmentPage(
        **task_text.page_fields(
            ctx, task_text.format_assignment(assignment), request.after, request.revision, request.limit
        ),
        assignment_id=assignment.id,
        task_id=assignment.task_id,
        state=assignment.state,
        assignment=task_text.summarize_assignment(assignment),
    )
