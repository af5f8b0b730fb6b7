"""Starts an agent while a person still types its prompt. It is hidden until `member create` takes it over."""

import hashlib
import math
import os
import secrets
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import RostraError
from rostra.engine.fleet import members, observe, targets
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.lifecycle import discarding, launch, naming, stopping
from rostra.engine.store import events
from rostra.engine.store.member_row import Standby
from rostra.engine.system import checkout, processes
from rostra.engine.system.tmux import escape_formats
from rostra.engine.work.spawn import member_creation
from rostra.engine.work.spawn.member_creation import MemberOptions, PlannedMember
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.lifetime import creation, removal
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

LOCK_SECONDS = 5


def _read_change_time(folder: str, name: str) -> float:
    with suppress(OSError):
        return os.stat(os.path.join(folder, name)).st_ctime
    return math.inf


def _digest_plan(ctx: Context, planned: PlannedMember) -> str:
    """Return a digest of all that a start depends on, apart from its name and its prompt."""
    member, asked, worktree = planned.start.member, planned.start.launch, planned.worktree
    place: object = member.cwd
    if worktree:
        settings = layers.workspace_settings(ctx.store, worktree.project)
        copied = copied_files.stamp_sources(ctx, worktree.project)
        origin = worktree.base, worktree.target, worktree.made_branch
        place = member.cwd.removeprefix(worktree.path), origin, settings, copied
    facts = (
        member.backend,
        member.project,
        member.home,
        member.account,
        member.place,
        member.preset,
        asked.permissions,
        asked.model,
        place,
    )
    return hashlib.sha256(ascii((facts, ctx.config)).encode()).hexdigest()


def start_standby(ctx: Context, options: MemberOptions) -> str | None:
    """Start an agent for the calling process, and return its id. A failure is left for `member create` to meet.

    None is started where `setup` would run, since nothing could take its effects back.
    """
    # The agent may note its first branch, so no later one gets that name. Its folder keeps it, since it cannot move.
    planned = member_creation.plan_member(ctx, options._replace(name=f"new-{secrets.token_hex(3)}"))
    settings, trusted = layers.workspace_settings(ctx.store, planned.start.member.project)
    existing = worktrees.find_by_path(ctx, checkout.locate(options.cwd).top or "")
    if (planned.worktree and trusted and settings.setup) or (existing and existing.state != "ready"):
        return None
    standby = Standby(ctx.pid, processes.Process(ctx.pid).started, _digest_plan(ctx, planned))
    member = replace(planned.start.member, standby=standby)
    with ctx.locks.hold(members.lock_name(member.id)), suppress(RostraError):
        # Stored first, so that its worktree is never seen without it.
        launch.store_member(ctx, member)
        member_creation.start_member(ctx, planned._replace(start=planned.start._replace(member=member)), 0)
    return member.id


def _list_standbys(ctx: Context) -> list[tuple[Member, Standby]]:
    return [(each, each.standby) for each in MEMBERS.select(ctx.store, "standby IS NOT NULL") if each.standby]


def _is_in_use(member: Member) -> bool:
    """Return whether a person has found its window and begun to work there."""
    return member.state == "busy" or member.editor == "draft" or bool(member.usage and member.usage.tokens)


def _find_worktree(ctx: Context, member: Member) -> Worktree | None:
    return WORKTREES.first(ctx.store, "member_id = ?", member.id)


def take_standby(ctx: Context, planned: PlannedMember) -> tuple[Member, Worktree | None] | None:
    """Give the caller's standby the planned name and prompt, if it was started as the plan would start one."""
    for member, standby in _list_standbys(ctx):
        if standby.pid == ctx.pid and standby.plan == _digest_plan(ctx, planned):
            with ctx.locks.hold(members.lock_name(member.id), what=member.name):
                member, pane, _ = observe.look_at_member(ctx, member.id)
                if member.standby and pane and not _is_in_use(member):
                    taken = _rename(ctx, member, planned)
                    with suppress(RostraError):
                        rename = ["rename-window", "-t", pane.id, "--", escape_formats(taken[0].name)]
                        ctx.tmux(member.socket).run(rename)
                    return taken
    return None


def _rename(ctx: Context, member: Member, planned: PlannedMember) -> tuple[Member, Worktree | None]:
    wanted, worktree = planned.start.member, _find_worktree(ctx, member)
    with naming.reserve_name(ctx, member.project, planned.stem) if planned.stem else nullcontext(wanted.name) as name:
        worktree = worktree and creation.rename_branch(ctx, worktree, name)
        with ctx.store.transaction():
            targets.check_name(ctx, name, member.project)
            branch = worktree.branch if worktree else member.branch
            member = members.end_standby(ctx.store, member, name, branch, named_after_prompt=wanted.named_after_prompt)
            worktree = worktree and worktrees.rename(ctx, worktree, name)
            events.record(ctx.store, "member.renamed", member_id=member.id, name=name)
            if planned.start.prompt:
                prompt_queue.enqueue(ctx, member, planned.start.prompt, images=planned.start.images)
    return member, worktree


def drop_standbys(ctx: Context, member_id: str | None = None) -> None:
    """Remove this standby, and those whose process has ended. One that is in use is shown instead."""
    for member, standby in _list_standbys(ctx):
        if member.id == member_id or not processes.find(standby.pid, standby.started):
            observe.look_at_member(ctx, member.id)
            with ctx.locks.attempt(members.lock_name(member.id), LOCK_SECONDS) as free:
                if free and (now := MEMBERS.get(ctx.store, member.id)) and now.standby:
                    _drop(ctx, now)


def _is_untouched(ctx: Context, worktree: Worktree) -> bool:
    """Return whether it holds only what git and its hooks put there."""
    if not worktree.ready_at or worktree.state != "ready":
        return True
    changed = (_read_change_time(worktree.path, name) for name in worktrees.dirty_files(ctx, worktree.path))
    return worktrees.tip(ctx, worktree.path) == worktree.base and all(each <= worktree.ready_at for each in changed)


def _drop(ctx: Context, member: Member) -> None:
    if _is_in_use(member):
        members.end_standby(ctx.store, member, member.name, member.branch)
        return
    if not member.launch:
        members.mark_never_started(ctx.store, member)
    # A launch that was cut off gets a few seconds to show its pane.
    elif not (member.pane_id or member.ended) or stopping.stop(ctx, [member], force=True):
        return
    if worktree := _find_worktree(ctx, member):
        is_untouched = _is_untouched(ctx, worktree)
        discarding.discard_worktree(ctx, discarding.plan_discard(ctx, worktree))
        if is_untouched:
            removal.delete_kept(ctx, worktree)
    stopping.delete_member(ctx, member)
