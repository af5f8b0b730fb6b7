"""Keeps one worktree set up ahead for each project in recent use, and drops prepared ones that no longer serve."""

import time
from contextlib import suppress

from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.system import checkout
from rostra.engine.workspace import confinement, worktrees
from rostra.engine.workspace.lifetime import creation, prepared_edits, removal, setup_keys
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

RECENT_SECONDS = 3 * 86400
RETRY_SECONDS = 3600


def list_recent_projects(ctx: Context) -> dict[str, str]:
    """Return each project in which a worktree was lately made for work, with the id of its newest."""
    newest = "SELECT project, id, kind, created_at FROM worktrees WHERE NOT made_by_hand ORDER BY rowid DESC LIMIT 200"
    sql = f"SELECT project, max(id) FROM ({newest}) WHERE kind = 'work' AND created_at > ? GROUP BY project"
    return {row[0]: row[1] for row in ctx.store.rows(sql, time.time() - RECENT_SECONDS)}


def plan_spare(ctx: Context, project: str, *, env_is_known: bool) -> Worktree | None:
    """Return a spare to make, if the project wants one and has none that serves. Any other spare is dropped.

    Without `env_is_known`, a spare that was made in another environment is taken to serve.
    """
    wanted = layers.workspace_settings(ctx.store, project)[0].spare
    key = setup_keys.compute_key(ctx, project, "HEAD") if wanted else None
    for spare in WORKTREES.select(ctx.store, "project = ? AND kind = 'spare'", project):
        same = key and (spare.setup_key or "").startswith(key if env_is_known else key.partition("-")[0])
        is_whole = spare.state == "ready" and checkout.find_git_folder(spare.path)
        failed_lately = spare.state == "failed" and time.time() - spare.created_at < RETRY_SECONDS
        failed_lately = failed_lately and not _is_set_up_since(ctx, spare)
        if same and (is_whole or failed_lately) and not prepared_edits.has_edits(ctx, spare):
            return None
        removal.remove_worktree(ctx, spare)
    if key is None:
        return None
    confinement.require_sandbox(ctx, "The spare's `setup`")
    return replace(creation.plan_worktree(ctx, project, "work", detached=True), kind="spare")


def _is_set_up_since(ctx: Context, spare: Worktree) -> bool:
    """Return whether a newer worktree of the project is ready, so that the cause of a failure may have gone."""
    newer = "project = ? AND kind = 'work' AND state = 'ready' AND NOT made_by_hand AND created_at > ?"
    return WORKTREES.first(ctx.store, newer, spare.project, spare.created_at) is not None


def make_spare(ctx: Context, planned: Worktree) -> None:
    """Create and set up a spare. One that fails stays as `failed`, so that it is not tried again at once."""
    with ctx.locks.hold(planned.id):
        try:
            if creation.create_worktree(ctx, planned).setup_key:
                return
            output = ctx.warnings.get("setup_not_reused")
        except RostraError as error:
            output = error.fields.get("output") or error.message
        if spare := WORKTREES.get(ctx.store, planned.id):
            spare = prepared_edits.note_idle(ctx, spare)
            WORKTREES.update(ctx.store, spare, state="failed", setup_key=planned.setup_key, setup_output=output)


def drop_prepared(ctx: Context, project: str) -> None:
    """Drop a project's spare and the worktrees of its checks, except those that are in use."""
    drop_unused(ctx, WORKTREES.select(ctx.store, "project = ? AND kind IN ('check', 'spare')", project))


def drop_old(ctx: Context) -> None:
    """Drop the prepared worktrees that have not been used for days, unless it is the spare of a project in use."""
    old = WORKTREES.select(ctx.store, f"{worktrees.PREPARED} AND ready_at < ?", time.time() - RECENT_SECONDS)
    drop_unused(ctx, [each for each in old if each.kind == "check" or each.project not in list_recent_projects(ctx)])


def drop_unused(ctx: Context, scratch: list[Worktree]) -> None:
    """Remove those that no one holds. One that cannot be removed now is left to `workspace clean`."""
    for each in scratch:
        with suppress(RostraError, OSError), ctx.locks.attempt(each.id) as free:
            if free:
                removal.remove_worktree(ctx, each)
