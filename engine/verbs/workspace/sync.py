from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.forge import opening
from rostra.engine.work import worktree_lookup
from rostra.engine.work.result import outgoing
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import syncing
from rostra.engine.workspace.file_lists import list_files, name_files
from rostra.engine.workspace.lifetime import handmade


class Request(Struct):
    target: worktree_lookup.WorktreeRef = None
    assignment: worktree_lookup.AssignmentOption = None
    source: Annotated[
        outgoing.Source | None, arg("The local target, its fetched upstream, or what others pushed to this branch.")
    ] = None


class Synced(Result, kw_only=True):
    worktree: str
    target_branch: str
    files: list[str] = []
    """The files that are in conflict."""
    commit: str | None = None
    """The worktree's tip afterwards."""


@mutation(
    Request,
    Synced,
    "workspace:sync",
    settle=lambda ctx, request: None,
    examples=["rostra workspace sync -x", "rostra workspace sync --assignment as-01J -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Synced]:
    """Merge the target branch into a worktree.

    Conflicts are left in the worktree: resolve them, then run `workspace commit`. A worktree that has a pull request,
    or began at the target's upstream, gets that upstream by default.
    """
    place = opening.find_current_place(ctx, request.target, request.assignment)
    worktree = worktree_lookup.require_writable(ctx, place)
    if (branch := place.target) is None:
        raise Refused("no_target", f"{worktree.name} began at a detached commit, so it has no target branch.")
    source = outgoing.find_sync_source(ctx, worktree, branch, request.source)
    branch, checked = source.name, syncing.check_sync(ctx, worktree, source)
    foreseen = checked[0] if checked else []
    preview = Synced(worktree=worktree.path, target_branch=branch, files=list_files(foreseen))

    def execute() -> Synced:
        conflicts = syncing.merge_source(ctx, handmade.store_worktree(ctx, worktree), source)
        done = replace(preview, files=list_files(conflicts or []), commit=worktrees.tip(ctx, worktree.path))
        if conflicts is None:
            return replace(done, reason_code="up_to_date", message=f"{worktree.name} already has all of {branch}.")
        if conflicts:
            message = f"Merging {branch} left conflicts in {name_files(conflicts)}."
            message += f" Resolve them{'' if ctx.caller else f' in {worktree.path}'}, then commit."
            return replace(
                done, status="warning", reason_code="sync_conflicts", next_action="resolve_then_commit", message=message
            )
        submitted = place.assignment and place.assignment.state == "submitted"
        note = " The submitted result is as it was; `rostra task resubmit` replaces it." if submitted else ""
        return replace(done, reason_code="synced", message=f"Merged {branch} into {worktree.name}.{note}")

    leaving = f", leaving conflicts in {name_files(foreseen)}" if foreseen else ""
    return Plan(f"merge {branch} into {worktree.path}{leaving}", preview, execute)
