from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import submissions, task_trailer
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import changes, committing
from rostra.engine.workspace.change.expectations import Expect
from rostra.engine.workspace.change.inspection import Allow
from rostra.engine.workspace.file_lists import list_files, name_files


class Request(Struct):
    message: Annotated[str, arg("The commit's message.", kind="prose", metavar="TEXT")]
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    expect: Expect = None
    allow: Allow = []


class Committed(Result, kw_only=True):
    worktree: str
    files: list[str]
    commit: str | None = None
    """The worktree's tip afterwards."""
    committed: bool = False
    change_id: str | None = None
    """In a dry run, the worktree's whole change."""


@mutation(
    Request,
    Committed,
    "workspace:commit",
    settle=lambda ctx, request: None,
    examples=['rostra workspace commit --message "Add the endpoint" -x'],
)
def verb(ctx: Context, request: Request) -> Plan[Committed]:
    """Commit everything in a worktree, including new files.

    The files are inspected first, and your git hooks and signing apply. This also concludes a merge that
    `workspace sync` left open. Files from `[workspace] copy` are left out.
    """
    if not request.message.strip():
        raise Usage("invalid_arguments", "--message is empty. Say what the commit does.")
    worktree = worktree_lookup.require_writable(
        ctx, worktree_lookup.find_place(ctx, request.target, request.assignment)
    )
    due, submission = committing.check_commit(ctx, worktree), changes.submit_worktree(worktree, worktree.base)

    def execute() -> Committed:
        message = task_trailer.add_trailer(ctx, worktree, request.message)
        files = committing.commit_all(
            ctx, submissions.store_worktree(ctx, submission), message, request.expect, request.allow
        )
        tip = worktrees.tip(ctx, worktree.path)
        if left := worktrees.dirty_files(ctx, worktree.path):
            words = f"Still uncommitted, in a submodule or written just now: {name_files(left)}."
            ctx.warnings["still_dirty"] = words
        return Committed(
            reason_code="nothing_to_commit" if files is None else "committed",
            message="Nothing to commit."
            if files is None
            else f"Committed {format_count(len(files), 'file')} as {tip[:12]}.",
            worktree=worktree.path,
            files=list_files(files or []),
            commit=tip,
            committed=files is not None,
        )

    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    change = committing.inspect_commit(ctx, submission, request.expect, request.allow)
    preview = Committed(worktree=worktree.path, files=list_files(due), change_id=change.id)
    return Plan(f"commit {name_files(due) or 'no file'} in {worktree.path}", preview, execute)
