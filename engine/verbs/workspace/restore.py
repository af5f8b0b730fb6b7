import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.fleet import conversation_checks
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.store.events import EVENTS
from rostra.engine.work import worktree_lookup
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import pending_setup, removal, removed, restoring, setup
from rostra.engine.workspace.worktrees import Worktree


class Request(Struct):
    name: Annotated[
        str, arg("A removed worktree's name, branch, path or id. Of several, the last removed.", positional=True)
    ]


class Restored(Result, kw_only=True):
    name: str
    worktree: str
    branch: str | None


def _report_done(ctx: Context, worktree: Worktree, notes: str = "") -> Restored:
    member = MEMBERS.get(ctx.store, worktree.member_id)
    way = ""
    if member and member.ended and (member.place or conversation_checks.is_stored(ctx, member)):
        way = f" `rostra resume {member.name} -x` goes on with its conversation."
    on = f", on {worktree.branch}" if worktree.branch else ""
    return Restored(
        reason_code="worktree_restored",
        message=f"Restored {worktree.name} at {worktree.path}{on}.{notes}{way}",
        name=worktree.name,
        worktree=worktree.path,
        branch=worktree.branch,
    )


def _settle(ctx: Context, request: Request) -> Restored | None:
    removal.finish_interrupted(ctx)
    where = "kind = 'worktree.restored' AND json_extract(data, '$.operation_id') = ?"
    event = EVENTS.first(ctx.store, where, ctx.operation_id)
    worktree = event and worktrees.find_by_path(ctx, event.data["path"])
    return _report_done(ctx, worktree) if worktree and not pending_setup.exists(ctx, worktree) else None


@mutation(Request, Restored, "worktree:discard", settle=_settle, examples=["rostra workspace restore search -x"])
def verb(ctx: Context, request: Request) -> Plan[Restored]:
    """Bring back a worktree that `workspace clean` or `workspace discard` removed.

    It returns to its old path with its branch, uncommitted files, index, open merge or rebase, and submodules.
    `workspace list --removed` shows what is kept, and until when. If a worktree's folder was deleted by hand, this
    builds it again from git, with `copy` and `setup`.
    """
    worktree = removed.find_restorable(ctx, request.name)
    worktree_lookup.require_in_charge(ctx, worktree)
    branch, ignored = worktree.branch, []
    if worktree.lacks_folder:
        restoring.check_rebuild(ctx, worktree)
        removal.require_removable(ctx, worktree)
    elif worktree.state == "removed":
        kept = restoring.check_restore(ctx, worktree)
        branch, ignored = kept.new_branch or worktree.branch, kept.ignored
    had_files = any(map(os.path.lexists, (removed.locate_kept_files(worktree), worktree.path)))
    settings = layers.workspace_settings(ctx.store, worktree.project)[0]
    set_up = (ignored or settings.teardown) and settings.setup
    notes = f" Its caches were not kept: {name_files(ignored)}." if ignored else ""
    notes = " Its caches come from a new `setup`, and your ignored files are as they were." if set_up else notes
    lost = "" if had_files else " Its folder had been deleted, so only what git had comes back."
    notes += lost

    def execute() -> Restored:
        removal.finish_interrupted(ctx)
        # A removal sets git's folder and the branch safely aside, and a restore builds the folder from them.
        if (present := worktrees.WORKTREES.get(ctx.store, worktree.id)) and present.lacks_folder:
            removal.remove_worktree(ctx, present)
        with ctx.locks.hold(worktree.id, what=worktree.name):
            is_due = ignored or set_up or not had_files or pending_setup.exists(ctx, worktree)
            if is_due and not worktrees.WORKTREES.get(ctx.store, worktree.id):
                pending_setup.write(ctx, worktree, had_files=had_files)
            done = worktrees.WORKTREES.get(ctx.store, worktree.id) or restoring.restore_worktree(ctx, worktree)
            try:
                if pending_setup.exists(ctx, done) and os.path.isdir(done.path):
                    setup.finish_restore(ctx, done)
            except Refused as error:
                ctx.warnings[error.reason_code] = error.message
                return _report_done(ctx, done, lost)
        return _report_done(ctx, done, lost if "setup_cut_off" in ctx.warnings else notes)

    preview = replace(_report_done(ctx, worktree), branch=branch, message=notes.strip())
    return Plan(f"restore {worktree.name} at {worktree.path}", preview, execute)
