"""Check that the agents can still be read, and what dead ones left behind."""

import os
import shlex
from collections.abc import Iterator
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.doctor import Check
from rostra.engine.errors import RostraError
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.lifecycle import resume
from rostra.engine.store.database import MEMORY, Store
from rostra.engine.system import checkout
from rostra.engine.system.text import format_count
from rostra.engine.work.assignment import member_work
from rostra.engine.work.assignment.assignments import ASSIGNMENTS
from rostra.engine.work.run import night_branch, runs, target_branch
from rostra.engine.workspace.worktrees import WORKTREES, restore_hint

UNPROVEN_IN_A_ROW = 3


def observe_without_saving(ctx: Context) -> dict[str, Member]:
    """Observe the fleet into a store in memory, and return the members by id."""
    with Context(cwd=ctx.cwd) as scratch:
        scratch.config, scratch.store, scratch.caller, scratch.socket = ctx.config, Store(MEMORY), None, ctx.socket
        stored = MEMBERS.select(ctx.store)
        for member in stored:
            if member.pane_id:
                members.add(scratch.store, member)
        observe.fleet(scratch)
        return {member.id: member for member in stored + MEMBERS.select(scratch.store)}


def check_screens(fleet: dict[str, Member]) -> Iterator[Check]:
    unknown = [member for member in fleet.values() if member.state == "unknown"]
    for member in unknown:
        remedy = (
            f"Look with `rostra attach {member.id}`. If it shows its usual editor, this release of {member.backend} "
            "does not match Rostra's rules: upgrade Rostra, or install the tested version."
        )
        yield Check("screens", "warning", f"Nothing is typed into {member.name}: {member.reason}.", remedy)
    if not unknown:
        yield Check("screens", "ok", "Every running member's state can be read.")


def check_cut_off_members(ctx: Context, fleet: dict[str, Member]) -> Iterator[Check]:
    if names := [
        each.name for each in fleet.values() if resume.was_cut_off(each) and not member_work.why_work_ended(ctx, each)
    ]:
        message = f"{format_count(len(names), 'member')} ended with no one asking for it: {', '.join(names[:10])}."
        yield Check("members", "warning", message, "`rostra resume --all -x`, or `rostra member delete NAME -x`.")


def check_target_branches(ctx: Context) -> Iterator[Check]:
    run = runs.current(ctx)
    for each in runs.projects(ctx, run.id) if run and run.state == "active" else ():
        with suppress(RostraError):
            if each.target and target_branch.is_gone(ctx, each.root, each.target):
                message = f"Results land on `{each.target}`, but {each.root} has no such branch."
                yield Check("target", "error", message, target_branch.CHANGE)


def check_records(ctx: Context) -> Iterator[Check]:
    """Warn of each backend whose last few prompts were all missing from its records."""
    sql = """SELECT outcome = 'unproven' AND turn_id IS NULL FROM items JOIN members ON members.id = member_id
        WHERE backend = ? AND mark IS NOT NULL AND stage = 'done' ORDER BY items.rowid DESC LIMIT ?"""
    for (backend,) in ctx.store.rows("SELECT DISTINCT backend FROM members"):
        if [row[0] for row in ctx.store.rows(sql, backend, UNPROVEN_IN_A_ROW)] == [True] * UNPROVEN_IN_A_ROW:
            message = f"The last {UNPROVEN_IN_A_ROW} prompts to {backend} were not found in its records."
            remedy = f"Its records may have a new format: upgrade Rostra, or install the tested version of {backend}."
            yield Check("records", "warning", message, remedy)


def check_assignments(ctx: Context, fleet: dict[str, Member]) -> Iterator[Check]:
    held = ASSIGNMENTS.select(ctx.store, "state = 'working' AND kind = 'work'")
    orphans = [each for each in held if each.member_id not in fleet or fleet[each.member_id].ended]
    for each in orphans:
        lost = " --acknowledge-lost" if each.member_id in fleet and fleet[each.member_id].state == "lost" else ""
        recover = f"rostra task recover --assignment {each.id} --reason TEXT{lost} -x"
        remedy = f"`rostra resume {each.member_id} -x`, or `{recover}`."
        yield Check("assignments", "warning", f"{each.member_name} holds {each.task_id} but does not run.", remedy)
    if not orphans:
        yield Check("assignments", "ok", "Every task in progress has a running member.")


def check_worktrees(ctx: Context, fleet: dict[str, Member]) -> Iterator[Check]:
    ours = WORKTREES.select(ctx.store)
    clean = "`rostra workspace clean` shows what is safe to remove, and why the rest stays."
    found = []
    for each in ours:
        if ctx.locks.held(each.id) or each.is_scratch:
            continue
        if not os.path.isdir(each.path):
            found.append(
                Check("worktrees", "warning", f"The folder {each.path} is gone.", f"{restore_hint(each)} {clean}")
            )
        elif each.state != "ready" or not (each.member_id in fleet or night_branch.find_run_id(ctx, each)):
            found.append(Check("worktrees", "warning", f"{each.path} belongs to no member.", clean))
    found += _check_orphans(ctx)
    yield from found or [Check("worktrees", "ok", "Every worktree has its member and its folder.")]


def _check_orphans(ctx: Context) -> Iterator[Check]:
    """Name this project's worktrees that the store has lost. One that exists elsewhere is another store's."""
    for path, branch in checkout.list_made_by_rostra(ctx.project).items():
        exists, inside = os.path.isdir(path), path.startswith(os.path.realpath(ctx.path("worktrees")) + os.sep)
        if WORKTREES.count(ctx.store, "path = ?", path) or (exists and not inside):
            continue
        quoted = shlex.quote(path)
        if exists:
            remedy = f"`rostra member create --dir {quoted} -x` goes on there. `git worktree remove` ends it."
        else:
            remedy = f"Run `git worktree remove {quoted}`."
            if branch:
                remedy += f" Then `rostra member create --branch {shlex.quote(branch)} -x` goes on with its commits."
        gone = "" if exists else ", and its folder is gone"
        yield Check("worktrees", "warning", f"Git has the worktree {path}, but the store has not{gone}.", remedy)
