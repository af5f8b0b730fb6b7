"""Finds the checkout that a verb means, from a TARGET, an `--assignment` or the caller."""

import difflib
import os
import shlex
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, NotPermitted, Refused, Usage, join_sentences
from rostra.engine.fleet import targets
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.system import checkout
from rostra.engine.system.files import resolve_path
from rostra.engine.work.assignment import assignments
from rostra.engine.work.assignment.assignments import Assignment
from rostra.engine.work.run import runs
from rostra.engine.workspace import renames, worktrees
from rostra.engine.workspace.lifetime import handmade, removed
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

WorktreeRef = Annotated[
    str | None,
    arg(
        "A member, or a worktree's name, branch or path. By default the caller's, or this folder.",
        positional=True,
        kind="worktree",
    ),
]
NamedWorktree = Annotated[str, arg("A member, or a worktree's name, branch or path.", positional=True, kind="worktree")]
AssignmentOption = Annotated[
    str | None, arg(f"In place of TARGET, an assignment: {assignments.NAMED}.", metavar="ID", kind="assignment")
]
Onto = Annotated[str | None, arg("The branch to land on, in place of the worktree's target.", metavar="BRANCH")]


class Place(NamedTuple):
    """A checkout, with the worktree and the assignment that go with it. The main checkout has neither."""

    path: str
    project: str
    target: str | None
    """The branch that its work is compared with and meant for."""
    worktree: Worktree | None
    assignment: Assignment | None
    by_assignment: bool = False
    """The caller named the assignment, and so means its result and not the files as they are now."""
    member: Member | None = None
    """The member that was named, if one was."""


def find_place(ctx: Context, target: str | None, assignment_ref: str | None = None) -> Place:
    if target is not None and assignment_ref is not None:
        raise Usage("invalid_arguments", "Name a member or --assignment, not both.")
    if assignment_ref is not None:
        assignment = assignments.get(ctx, assignment_ref)
        if assignment.worktree is None:
            raise Refused("no_worktree", f"{assignment.id} has no worktree.", next_action="none")
        if worktree := WORKTREES.get(ctx.store, assignment.worktree_id):
            worktree = renames.follow_rename(ctx, worktree)
        return Place(assignment.worktree, assignment.project, assignment.target, worktree, assignment, True)
    named = ctx.caller if target is None else _resolve_target(ctx, target)
    if isinstance(named, Worktree):
        worktrees.require_folder(ctx, named.path)
        return _describe_worktree(ctx, handmade.read_branch(ctx, named))
    folder = named.cwd if named else ctx.cwd
    worktrees.require_folder(ctx, folder)
    if worktree := handmade.find_worktree(ctx, folder, named):
        return _describe_worktree(ctx, worktree)._replace(member=named)
    where = checkout.locate(folder)
    if where.top is None:
        raise Refused("not_a_repository", f"{folder} is not in a git repository.", next_action="none")
    return Place(
        where.top, where.project, where.branch, None, named and assignments.of_member(ctx, named.id), member=named
    )


def find_named_worktree(ctx: Context, target: str) -> Worktree:
    """Return the worktree that a TARGET names, even if its folder is gone."""
    named = _resolve_target(ctx, target)
    if isinstance(named, Worktree):
        return renames.follow_rename(ctx, named)
    where = "instr(? || '/', path || '/') = 1 AND NOT made_by_hand"
    if worktree := handmade.find_worktree(ctx, named.cwd, named) or WORKTREES.first(ctx.store, where, named.cwd):
        return worktree
    # The member's own may have been removed, and its name may have passed to a newer worktree.
    if here := WORKTREES.select(ctx.store, "project = ? AND name = ?", ctx.project, target):
        return _require_one(target, here)
    worktrees.require_folder(ctx, named.cwd)
    raise Refused("no_worktree", f"{named.name} works in {named.cwd}, which is no worktree.", next_action="none")


def _describe_worktree(ctx: Context, worktree: Worktree) -> Place:
    if parent := WORKTREES.first(ctx.store, "project = ? AND branch = ?", worktree.project, worktree.target):
        worktree = replace(worktree, target=renames.follow_rename(ctx, parent).branch)
    assignment = assignments.find_in_worktree(ctx, worktree.id) if worktree.task_id else None
    return Place(worktree.path, worktree.project, worktree.target, worktree, assignment)


def _resolve_target(ctx: Context, target: str) -> Member | Worktree:
    """Find what a TARGET names. A worktree of this project goes before a member that is in none of its worktrees."""
    named = WORKTREES.select(ctx.store, "kind IN ('work', 'review') AND ? IN (name, id) ORDER BY id", target)
    here = [each for each in named if each.project == ctx.project]
    try:
        member = targets.resolve(ctx, target, probe=False)
    except NotFound as error:
        if found := here or named or _find_by_branch_or_path(ctx, target):
            return _require_one(target, found)
        if any(target in (each.name, each.branch, each.path) for each in removed.list_restorable(ctx)):
            way = removed.describe_restore(ctx, shlex.quote(target))
            raise error.restate(f"The worktree `{target}` was removed.", remedy=way) from None
        hint = _suggest_name(ctx, target)
        remedy = join_sentences("See `rostra workspace list`.", hint and f"Did you mean `{hint}`?")
        raise error.restate(f"No member or worktree is called `{target}`.", remedy=remedy) from None
    in_worktree = member.project == ctx.project and checkout.locate(member.cwd).top != member.project
    return _require_one(target, here) if here and not in_worktree else member


def _find_by_branch_or_path(ctx: Context, target: str) -> list[Worktree]:
    if on_branch := WORKTREES.select(ctx.store, "project = ? AND branch = ?", ctx.project, target):
        return on_branch
    here = WORKTREES.select(ctx.store, "project = ? AND kind = 'work'", ctx.project)
    if switched := [each for each in here if worktrees.read_current_branch(each) == target]:
        return switched
    path = resolve_path(os.path.join(ctx.cwd, os.path.expanduser(target)))
    if not os.path.isdir(path):
        # Its folder was deleted, or never made.
        return WORKTREES.select(ctx.store, "kind IN ('work', 'review') AND path = ?", path)
    worktree = handmade.find_worktree(ctx, path)
    # Any other word is a path inside the current worktree too, so only the top counts.
    return [worktree] if worktree and target and worktree.path == path else []


def _suggest_name(ctx: Context, target: str) -> str | None:
    names = [row[0] for row in ctx.store.rows("SELECT name FROM members UNION SELECT name FROM present_worktrees")]
    return next(iter(difflib.get_close_matches(target, names, n=1)), None)


def _require_one(target: str, found: list[Worktree]) -> Worktree:
    if len(found) > 1:
        paths = [each.path for each in found]
        message = f"`{target}` fits {len(found)} worktrees. Name one by its branch or its path: {', '.join(paths)}."
        raise Refused("ambiguous_target", message, next_action="choose_candidate", candidates=paths)
    return found[0]


def require_worktree(place: Place) -> Worktree:
    """Return the place's worktree, unless it is the main checkout or a reviewer's copy."""
    if place.worktree is None or place.worktree.kind != "work":
        how = "See `rostra workspace list`, or start a member in one with `rostra member create NAME --worktree`."
        raise Refused("no_worktree", f"{place.path} is not a worktree for work. {how}")
    return place.worktree


def require_writable(ctx: Context, place: Place) -> Worktree:
    """Return the worktree in which the caller may commit and merge: for most members, only their own."""
    worktree, caller = require_worktree(place), ctx.caller
    if caller and caller.id != worktree.member_id and not ctx.may("workspace:integrate"):
        raise NotPermitted("not_your_worktree", f"{place.path} is the worktree of {worktree.name}.")
    return worktree


def require_in_charge(ctx: Context, worktree: Worktree) -> None:
    """Refuse a member any worktree but its own, those of its run, and those of members that it started."""
    if (caller := ctx.caller) is None or (worktree.task_id and worktree.run_id == caller.run_id):
        return
    owner = MEMBERS.get(ctx.store, worktree.member_id)
    if not (owner and (caller.id in (owner.id, owner.parent_id) or (owner.run_id and owner.run_id == caller.run_id))):
        raise NotPermitted("not_your_worktree", f"{worktree.name} is not part of your run. Ask the operator.")


def list_projects(ctx: Context) -> list[str]:
    """Return the current project, and those attached to its run."""
    run = runs.current(ctx)
    return sorted({ctx.project, *(each.root for each in (runs.projects(ctx, run.id) if run else ()))})


def require_revertible(ctx: Context, target: str) -> Worktree:
    """Return the worktree whose files the caller wants to take back, unless its result is submitted."""
    worktree = require_worktree(find_place(ctx, target))
    require_in_charge(ctx, worktree)
    if (work := assignments.find_in_worktree(ctx, worktree.id)) and work.state == "submitted" and not work.integrated:
        cause = f"{worktree.name} has submitted its result, which that would not change."
        raise Refused("task_result", cause, remedy="Run `rostra task reopen` first.", next_action="reopen_task")
    return worktree
