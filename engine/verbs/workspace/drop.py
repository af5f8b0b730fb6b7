import posixpath
import re
from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import turns
from rostra.engine.workspace.checkpoint import dropping
from rostra.engine.workspace.checkpoint.checkpoints import CHECKPOINTS, Checkpoint
from rostra.engine.workspace.worktrees import ALL_WORKTREES, Worktree


class Request(Struct):
    target: worktree_lookup.NamedWorktree
    path: Annotated[str, arg("The file, from the top of the repository.")]
    hunk: Annotated[int | None, arg("Only this hunk of it in `workspace diff`, from 1.", metavar="N", least=1)] = None
    added: Annotated[str | None, arg("Only the added lines among these of the new file.", metavar="N-M")] = None
    removed: Annotated[str | None, arg("Only the removed lines among these of the old file.", metavar="N-M")] = None
    expect: Annotated[
        str | None, arg("The `change_id` that showed the file; by default that of the last diff.", metavar="ID")
    ] = None


class Dropped(Result, kw_only=True):
    name: str
    worktree: str
    dropped: str
    """What is taken out, in words."""
    checkpoint: int | None = None
    told: list[str] = []
    """The members that are told with their next prompt."""


def _parse_range(flag: str, text: str | None) -> range | tuple[()]:
    if text is None:
        return ()
    if not (ends := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)):
        raise Usage("invalid_arguments", f"{flag} takes a line's number, or a range such as 12-15.")
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


def _report(worktree: Worktree, made: Checkpoint, told: list[str]) -> Dropped:
    message = f"Dropped {made.prompt}. `rostra workspace undo {worktree.name} -x` brings that back."
    return Dropped(
        reason_code="dropped",
        message=message,
        dropped=made.prompt or "",
        checkpoint=made.number,
        told=told,
        name=worktree.name,
        worktree=worktree.path,
    )


def _settle(ctx: Context, request: Request) -> Dropped | None:
    made = CHECKPOINTS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    worktree = made and ALL_WORKTREES.get(ctx.store, made.worktree_id)
    return _report(worktree, made, []) if made and worktree else None


@mutation(
    Request,
    Dropped,
    "worktree:undo",
    settle=_settle,
    examples=[
        "rostra workspace drop search --path notes.md -x",
        "rostra workspace drop search --path app.py --hunk 2 -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[Dropped]:
    """Take a file, a hunk or some lines out of a worktree's change, whether or not they were committed.

    `workspace undo` brings them back. The agent is told with its next prompt. It is refused during a turn, or if the
    file has changed since it was shown.
    """
    worktree = worktree_lookup.require_revertible(ctx, request.target)
    path = posixpath.normpath(request.path).removeprefix(f"{worktree.path}/")
    if path.startswith(("/", "../")) or path in (".", ".."):
        raise Usage("invalid_arguments", "--path takes a file of the worktree, from its top.")
    ranges = _parse_range("--added", request.added), _parse_range("--removed", request.removed)
    part = dropping.Part(path, request.hunk, *ranges, request.expect)
    turns.require_no_turn(ctx, worktree)

    def execute() -> Dropped:
        made, told = dropping.drop_part(ctx, worktree, part)
        return _report(worktree, made, [each.name for each in told])

    if not ctx.dry_run:
        return Plan.skip_preview(execute)
    drop = dropping.preview_drop(ctx, worktree, part)
    return Plan(f"drop {drop.words}", Dropped(name=worktree.name, worktree=worktree.path, dropped=drop.words), execute)
