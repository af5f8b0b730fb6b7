from typing import Annotated

from msgspec import Struct

from rostra.engine.core.context import Context
from rostra.engine.core.fields import arg
from rostra.engine.core.text import count
from rostra.engine.core.verb import Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.workspace import committing, places, worktrees


class Request(Struct):
    message: Annotated[str, arg("The commit's message.", kind="prose", metavar="TEXT")]
    target: places.Whose = None
    assignment: places.Which = None


class Committed(Result, kw_only=True):
    worktree: str
    files: list[str]
    commit: str | None = None
    """The worktree's tip afterwards."""
    committed: bool = False


@mutation(
    Request,
    Committed,
    "workspace:commit",
    settle=lambda ctx, request: None,
    examples=['rostra workspace commit --message "Add the endpoint" -x'],
)
def verb(ctx: Context, request: Request) -> Plan[Committed]:
    """Commit everything in a worktree, new files too, with no hook run.

    This also concludes a merge that `workspace sync` left open. Files from `[workspace] copy` are left out.
    """
    if not request.message.strip():
        raise Usage("invalid_arguments", "--message is empty. Say what the commit does.")
    worktree = places.writable(ctx, places.find(ctx, request.target, request.assignment))
    due = committing.check_commit(ctx, worktree)

    def execute() -> Committed:
        files = committing.commit(ctx, worktree, request.message)
        tip = worktrees.tip(ctx, worktree.path)
        if left := worktrees.dirty_files(ctx, worktree.path):
            words = f"Still uncommitted, in a submodule or written just now: {places.named(left)}."
            ctx.warnings["still_dirty"] = words
        return Committed(
            reason_code="nothing_to_commit" if files is None else "committed",
            message="Nothing to commit." if files is None else f"Committed {count(len(files), 'file')} as {tip[:12]}.",
            worktree=worktree.path,
            files=places.listed(files or []),
            commit=tip,
            committed=files is not None,
        )

    preview = Committed(worktree=worktree.path, files=places.listed(due))
    return Plan(f"commit {places.named(due) or 'no file'} in {worktree.path}", preview, execute)
