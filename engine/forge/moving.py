"""Keeps a pull request on top of its base: after its parent is merged, and where the forge wants it up to date.

Only what Rostra has pushed is changed, and only on the remote. The worktree, in which work may be going on, stays.
"""

import time
from functools import partial

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.forge import opening, polling, readiness, records
from rostra.engine.forge.base import Forge
from rostra.engine.forge.records import PULLS, WATCHED, Pull
from rostra.engine.workspace import remotes, worktrees
from rostra.engine.workspace.change import changes, hooks
from rostra.engine.workspace.landing import pipeline, pushing
from rostra.engine.workspace.landing.pushing import Push
from rostra.engine.workspace.landing.remote_branch import RemoteDestination

CHECK_SECONDS = 1800
"""For how long a pull request whose checks do not report keeps the next one from being updated."""


def _find_own_push(ctx: Context, pull: Pull) -> Push | None:
    """Return the push that made the pull request's head, unless someone else has pushed since."""
    push = pushing.PUSHES.get(ctx.store, pull.worktree_id)
    return push if push and push.source and (push.pushed == pull.head or pull.head == pull.replaced_head) else None


def move_pull(ctx: Context, forge: Forge, pull: Pull) -> Pull:
    """Rebuild a pull request on `move_to` with only its own commits, and make that its base. Hold its lock."""
    pull = polling.refresh_pull(ctx, forge, pull)
    if not (pull.move_to and pull.facts and pull.state == "open"):
        return PULLS.update(ctx.store, pull, move_to=None)
    worktree = records.get_worktree(ctx, pull)
    _fetch_base(ctx, pull, pull.move_to)
    # The base comes first, since it is the push that makes a forge run the checks and compare with the base.
    if pull.facts.base_branch != pull.move_to:
        forge.change_base(pull.facts, pull.move_to)
    if (push := _find_own_push(ctx, pull)) and push.source:
        to = RemoteDestination(push, partial(opening.push_and_note, ctx, push))
        try:
            pipeline.run(ctx, changes.submit_worktree(worktree, push.source), to, pipeline.Options(check=None))
        except Refused as error:
            # The forge then shows the conflict, and that goes back to its member like any other.
            if error.reason_code not in ("needs_unpushed_commit", "remote_has_other_commits"):
                raise
    with ctx.store.transaction():
        records.record_event(ctx, pull, "moved", base=pull.move_to)
        records.mark_to_move(ctx, records.list_based_on(ctx, pull), pull.facts.head_branch)
        pull = PULLS.update(ctx.store, records.reload_pull(ctx, pull), move_to=None)
    return polling.refresh_pull(ctx, forge, pull)


def _fetch_base(ctx: Context, pull: Pull, base: str) -> str:
    worktree = records.get_worktree(ctx, pull)
    remote = remotes.require_upstream(worktrees.open_git(ctx, worktree.project), worktree.target).remote
    return remotes.fetch_branch(ctx, worktree.project, remotes.RemoteBranch(remote, base))


def update_pull(ctx: Context, forge: Forge, pull: Pull) -> Pull:
    """Merge its base into a pull request's branch. Hold its lock."""
    assert pull.facts
    worktree, base = records.get_worktree(ctx, pull), pull.facts.base_branch
    way = f"`rostra workspace sync {worktree.name} -x` merges it in, and `rostra pr create {worktree.name} -x` pushes."
    if not (push := _find_own_push(ctx, pull)) or not (push.pushed and push.source):
        cause = f"#{pull.number} must be up to date with {base}, and its last commit is not Rostra's."
        raise Refused("behind_base", cause, remedy=way, next_action="sync_first")
    git, tip = worktrees.open_git(ctx, worktree.project), _fetch_base(ctx, pull, base)
    if not git.is_ancestor(tip, push.pushed):
        tree, conflicts = git.merge_trees(push.pushed, tip)
        if conflicts:
            raise Refused(
                "forge_refused", f"#{pull.number} conflicts with {base}.", remedy=way, next_action="sync_first"
            )
        sign = hooks.read_settings(ctx, worktree.project).sign
        commit = git.commit_tree(tree, [push.pushed, tip], f"Merge branch '{base}' into {push.branch}", sign)
        opening.push_commit(ctx, worktree, push, commit, push.source)
        records.record_event(ctx, pull, "updated", base=base)
    return polling.refresh_pull(ctx, forge, records.reload_pull(ctx, pull))


def is_next(ctx: Context, pull: Pull, *, after_ready: bool) -> bool:
    """Return whether a pull request that is behind should be updated now.

    Each merge puts all the others behind again. So it waits for one whose checks run, and with `after_ready` also for
    one that is ready.
    """
    where = f"repository_id = ? AND id != ? AND json_extract(facts, '$.base_branch') = ? AND tended AND {WATCHED}"
    for other in PULLS.select(ctx.store, where, pull.repository_id, pull.id, pull.base):
        if (facts := other.facts) is None or other.head == other.replaced_head:
            return False
        if facts.merge_state == "behind" or facts.lacked_tip or facts.draft or readiness.describe_trouble(facts):
            continue
        running = facts.check_state == "pending" or (facts.check_state is None and facts.merge_state != "clear")
        if (running or facts.merge_state == "unknown") and time.time() - other.changed_at < CHECK_SECONDS:
            return False
        if after_ready and readiness.find_obstacle(ctx, other) is None:
            return False
    return True
