"""Start a member that has no task, in a folder or in a new worktree: call `plan_member`, then `start_member`."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.backends.values import Permissions
from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.delivery import attachments, prompt_queue
from rostra.engine.errors import NotFound, Usage
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, member_worktree, naming, presets
from rostra.engine.system import checkout
from rostra.engine.system.text import format_count
from rostra.engine.work.result import outgoing
from rostra.engine.work.spawn import spawn_limits
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import copied_files
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import setup
from rostra.engine.workspace.worktrees import Worktree

MOST_NAMED = 3
PERMISSIONS = (
    "read-only cannot edit; workspace-write edits and runs commands unattended; interactive asks first; "
    "own is the agent as you have set it up."
)


class MemberOptions(NamedTuple):
    backend: str | None
    """None for the preset's, or else the usual one."""
    cwd: str
    permissions: Permissions
    name: str | None = None
    stem: str | None = None
    """What to make a name from. By default the prompt, else the branch, else the backend."""
    model: str | None = None
    preset: str | None = None
    prompt: str | None = None
    images: Sequence[str] = ()
    account: str | None = None
    worktree: bool = False
    branch: str | None = None
    base: str | None = None
    upstream: bool = False
    """Whether its worktree starts from the fetched upstream of its target."""
    place: str | None = None


class PlannedMember(NamedTuple):
    start: launch.PreparedLaunch
    worktree: Worktree | None
    note: str
    """A sentence on what the worktree will lack, if anything."""
    stem: str | None
    """What its name was made from, unless one was given."""


def plan_member(ctx: Context, options: MemberOptions) -> PlannedMember:
    """Make every check for a new member, with no effect. Observe the fleet first."""
    if not os.path.isdir(options.cwd):
        raise NotFound("folder_missing", f"The folder {options.cwd} does not exist.")
    chosen, model = presets.choose_agent(ctx, options.preset, options.backend, options.model)
    backend, where = ctx.backend(backends.DEFAULT if chosen is None else chosen), checkout.locate(options.cwd)
    if options.images and options.prompt is None:
        raise Usage("invalid_arguments", "An image goes with a prompt. Say what the agent should do with it.")
    images = attachments.read_images(ctx, backend, options.images)
    prompt = None if options.prompt is None else prompt_queue.normalize_prompt(options.prompt)
    stem = options.stem or naming.derive_name(prompt or "") or (options.branch or "").rpartition("/")[2] or backend.name
    member = launch.new_member(
        ctx,
        name=naming.choose_name(ctx, where.project, stem) if options.name is None else options.name,
        backend=backend.name,
        cwd=options.cwd,
        project=where.project,
        permissions=options.permissions,
        account=options.account,
        place=spawn_limits.check_place(ctx, options.place),
        preset=options.preset or None,
        named_after_prompt=options.name is None and not options.stem and bool(prompt),
    )
    worktree, left = None, list[str]()
    from_here = options.branch is None and options.base is None
    if options.worktree or options.upstream or options.place or not from_here:
        member, worktree = member_worktree.plan_own_worktree(ctx, member, branch=options.branch, base=options.base)
        if from_here or options.upstream:
            worktree = outgoing.choose_start(ctx, worktree, upstream=options.upstream)
        if where.top and from_here:
            left = [each.path for each in worktrees.uncommitted_changes(ctx, where.top)]
            left = left and sorted(set(left) - copied_files.list_sources(ctx, where.project))
        _warn_if_untrusted(ctx, where.project)
    elif existing := worktrees.find_by_path(ctx, where.top or ""):
        setup.require_not_preparing(ctx, existing)
    member = spawn_limits.check_child(ctx, ctx.caller, member) if ctx.caller else member
    start = launch.prepare(ctx, member, model=model, prompt=prompt, images=images, admit=spawn_limits.record_spawn)
    files = name_files(left) if len(left) <= MOST_NAMED else format_count(len(left), "file")
    note = f"A new worktree lacks your uncommitted changes to {files}." if left else ""
    return PlannedMember(start, worktree, note, stem if options.name is None else None)


def _warn_if_untrusted(ctx: Context, project: str) -> None:
    settings, trusted = layers.workspace_settings(ctx.store, project)
    if not trusted and (settings.copy or settings.setup):
        ctx.warnings["workspace_untrusted"] = (
            "The project's [workspace] is not trusted, so nothing is copied or set up. See `rostra config trust`."
        )


def start_member(ctx: Context, planned: PlannedMember, wait: float) -> tuple[Member, Worktree | None]:
    """Create the worktree, if any, and start the agent. Return both as they then are."""
    start, member = planned.start, planned.start.member

    def prepare(placed: Member) -> launch.PreparedLaunch:
        return launch.prepare(
            ctx, placed, model=start.launch.model, prompt=start.prompt, images=start.images, admit=start.admit
        )

    with naming.reserve_name(ctx, member.project, planned.stem) if planned.stem else nullcontext(member.name) as name:
        member = replace(member, name=name)
        if planned.worktree is None:
            existing = worktrees.find_by_path(ctx, checkout.locate(member.cwd).top or "")
            if existing and (existing.state != "ready" or existing.is_unprepared):
                setup.set_up_again(ctx, existing)
                start = prepare(member)
            return launch.start(
                ctx, start if member == start.member and not member.standby else prepare(member), wait
            ), None
        with member_worktree.hold_locks(ctx, member, planned.worktree):
            placed, reserved = member_worktree.reserve_for_member(ctx, member, planned.worktree)
            return member_worktree.start_in_worktree(ctx, placed, reserved, lambda: prepare(placed), wait)
