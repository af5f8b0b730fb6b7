"""From `--assignment`, a member's name or the caller to the checkout that is meant."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotPermitted, Refused, Usage
from rostra.engine.fleet.members import Member
from rostra.engine.system import checkout
from rostra.engine.system.git import shown
from rostra.engine.work import assignments, runs
from rostra.engine.work.assignments import Assignment
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.worktrees import Worktree

MOST_FILES = 1000
Whose = Annotated[str | None, arg("A member; by default the caller, or this folder.", positional=True, kind="member")]
Which = Annotated[
    str | None, arg(f"In place of a member, an assignment: {assignments.NAMED}.", metavar="ID", kind="assignment")
]


class Place(NamedTuple):
    path: str
    project: str
    target: str | None
    """The branch that its work is compared with and meant for."""
    worktree: Worktree | None
    assignment: Assignment | None


def find(ctx: Context, target: str | None, assignment_ref: str | None) -> Place:
    if target is not None and assignment_ref is not None:
        raise Usage("invalid_arguments", "Name a member or --assignment, not both.")
    if assignment_ref is not None:
        assignment = assignments.get(ctx, assignment_ref)
        if assignment.worktree is None:
            raise Refused("no_worktree", f"{assignment.id} has no worktree.", next_action="none")
        worktree = worktrees.at(ctx, assignment.worktree)
        return Place(assignment.worktree, assignment.project, assignment.target, worktree, assignment)
    member: Member | None = ctx.caller
    if target is not None:
        from rostra.engine.fleet import targets

        member = targets.resolve(ctx, target, probe=False)
    folder = member.cwd if member else ctx.cwd
    worktrees.require_folder(ctx, folder)
    where = checkout.locate(folder)
    if where.top is None:
        raise Refused("not_a_repository", f"{folder} is not in a git repository.", next_action="none")
    worktree = worktrees.at(ctx, where.top)
    owner = member.id if member else worktree and worktree.member_id
    held = assignments.of_member(ctx, owner) if owner else None
    branch = (held and held.target) or (worktree.target if worktree else checkout.locate(where.project).branch)
    return Place(where.top, where.project, branch, worktree, held)


def writable(ctx: Context, place: Place) -> Worktree:
    """Rostra commits and merges only in worktrees that it made, and for a member only in its own."""
    worktree = place.worktree
    if worktree is None or worktree.kind != "work":
        how = "A task's worker has one, and so has a member from `rostra member create NAME --worktree`."
        raise Refused("no_worktree", f"{place.path} is not a worktree that Rostra made for work. {how}")
    if ctx.caller and ctx.caller.id != worktree.member_id and not ctx.may("workspace:integrate"):
        raise NotPermitted("not_your_worktree", f"{place.path} is the worktree of {worktree.name}.")
    return worktree


def projects(ctx: Context) -> list[str]:
    """The current project, and those attached to its run."""
    run = runs.current(ctx)
    return sorted({ctx.project, *(each.root for each in (runs.projects(ctx, run.id) if run else ()))})


def listed(paths: Sequence[str]) -> list[str]:
    """For a receipt's field."""
    return [shown(path) for path in paths[:MOST_FILES]]


def named(paths: Sequence[str]) -> str:
    """For a sentence."""
    return ", ".join(listed(paths[:10])) + (f" and {len(paths) - 10} more" if len(paths) > 10 else "")


def refusal(reason_code: str, sentence: str, paths: Sequence[str], next_action: str) -> Refused:
    """`sentence` has `{files}` where the paths go."""
    return Refused(reason_code, sentence.replace("{files}", named(paths)), next_action=next_action, files=listed(paths))
