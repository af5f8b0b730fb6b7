from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import join_sentences
from rostra.engine.system.text import format_count
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import submodules, turns
from rostra.engine.workspace.checkpoint import checkpoint_timing, checkpoints, undo_choice, undoing
from rostra.engine.workspace.checkpoint.checkpoints import CHECKPOINTS, Checkpoint
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.worktrees import ALL_WORKTREES, Worktree


class Request(Struct):
    target: worktree_lookup.NamedWorktree
    to: Annotated[
        int | None,
        arg("Put all files back to this checkpoint, also those that you have edited since.", metavar="N"),
    ] = None
    turn: Annotated[int | None, arg("A dry run's `turn`: refuse if another is the last by now.", metavar="N")] = None


class Undone(Result, kw_only=True):
    name: str
    worktree: str
    to: int
    turn: int | None = None
    """The checkpoint of the one turn that is taken back. Null with --to."""
    kept: int | None = None
    """The checkpoint that holds the files as they were. `--to` with it takes the undo back."""
    files: list[str] = []
    commits: int = 0
    """How many commits are taken back."""
    set_aside: list[str] = []
    """Ignored files that were in the way. They are moved to `set_aside_in`."""
    set_aside_in: str | None = None
    told: list[str] = []
    """The members for which a notice was queued."""


def _report(worktree: Worktree, made: Checkpoint, turn: int | None = None) -> Undone:
    back = f"`rostra workspace undo {worktree.name} --to {made.number - 1} -x` takes this back."
    what = f"Took back a turn of {worktree.name}" if turn else f"Put the files of {worktree.name} back"
    return Undone(
        reason_code="undone",
        message=f"{what}{',' if turn else ''} to checkpoint {made.restored}. {back}",
        turn=turn,
        name=worktree.name,
        worktree=worktree.path,
        to=made.restored or 0,
        kept=made.number - 1,
    )


def _settle(ctx: Context, request: Request) -> Undone | None:
    made = CHECKPOINTS.first(ctx.store, "operation_id = ?", ctx.operation_id)
    worktree = made and ALL_WORKTREES.get(ctx.store, made.worktree_id)
    return _report(worktree, made) if made and worktree else None


@mutation(
    Request,
    Undone,
    "worktree:undo",
    settle=_settle,
    examples=["rostra workspace undo search -x", "rostra workspace undo search --to 0 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Undone]:
    """Take back the last turn or drop that changed a worktree's files, and tell its agent.

    Your own edits stay, unless you made them during that turn. What it overwrites is kept as a checkpoint first, so it
    can be undone. The turn's commits are taken back too, unless they have landed. It is refused during a turn.
    """
    worktree = worktree_lookup.require_revertible(ctx, request.target)
    turns.require_no_turn(ctx, worktree)
    if checkpoints.find_last(ctx, worktree.id):
        checkpoint_timing.catch_up(ctx, worktree)
    step = undo_choice.choose_step(ctx, worktree, request.to, request.turn)
    to, number = step.to, step.turn.number if step.turn else None
    foreseen, lost = undoing.preview_undo(ctx, worktree, step)
    submodules.warn_of_edits(ctx, worktree.path, "not put back")

    def execute() -> Undone:
        made, changes, told = undoing.undo(ctx, worktree, step)
        done = replace(
            _report(worktree, made, number), files=list_files(changes.paths), told=[each.name for each in told]
        )
        if step.turn and step.turn.kind == "drop":
            done.message = f"Brought back {step.turn.prompt}."
        moved = None
        if changes.in_the_way:
            kept = checkpoints.find_checkpoint(ctx, worktree, made.number - 1)
            done.set_aside, done.set_aside_in = list_files(changes.in_the_way), checkpoints.locate_set_aside(ctx, kept)
            moved = f"In the way, and so moved to {done.set_aside_in}: {name_files(changes.in_the_way)}."
        return replace(done, message=join_sentences(done.message, moved), commits=changes.branch.commits)

    preview = Undone(
        message=join_sentences(lost, "That can be undone too."),
        turn=number,
        commits=foreseen.branch.commits,
        name=worktree.name,
        worktree=worktree.path,
        to=to.number,
        files=list_files(foreseen.paths),
        set_aside=list_files(foreseen.in_the_way),
    )
    after = CHECKPOINTS.first(ctx.store, "worktree_id = ? AND number = ?", worktree.id, to.number + 1)
    turn = f', before the turn "{after.prompt}"' if after and after.kind == "turn" and after.prompt else ""
    files = f"{format_count(len(foreseen.paths), 'file')} of {worktree.name} ({name_files(foreseen.paths)})"
    commits = "".join(f", and {each}" for each in foreseen.branch.describe_effects())
    if step.turn and step.turn.kind == "drop":
        return Plan(f"bring back {step.turn.prompt}", preview, execute)
    if step.turn:
        which = f'the turn "{step.turn.prompt}"' if step.turn.prompt else "the last turn"
        return Plan(f"undo {which} in {files}{commits}", preview, execute)
    return Plan(f"put {files} back to checkpoint {to.number}{turn}{commits}", preview, execute)
