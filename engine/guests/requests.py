"""Answers what another machine's Rostra asks about its guests and its checks."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import IO, Any, cast

from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import guard, handoff, prompt_queue
from rostra.engine.delivery.attachments import Image
from rostra.engine.delivery.prompt_queue import ITEMS, QueueItem
from rostra.engine.dispatch import guest_calls
from rostra.engine.doctor import programs
from rostra.engine.fleet import account_registry, member_folders, members, record_files, targets
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.guests import projects
from rostra.engine.guests.guest_checkout import GuestCheckout
from rostra.engine.hosts import messages
from rostra.engine.lifecycle import launch, member_worktree, stopping
from rostra.engine.system import versions
from rostra.engine.system.files import write_private
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checks import checking
from rostra.engine.workspace.lifetime import creation, ignored_files, removal, removed
from rostra.engine.workspace.remote import states
from rostra.engine.workspace.worktrees import ALL_WORKTREES, WORKTREES, Worktree


def answer(ctx: Context, asked: messages.Request, pack: IO[bytes]) -> Any:
    """Carry out a request other than `Watch`, and return its answer. `pack` has what follows the request."""
    ctx.begin_executing()
    match asked:
        case messages.Survey():
            return _survey(ctx, asked)
        case messages.Start():
            return _start(ctx, asked, pack)
        case messages.Check():
            root, validate = (
                projects.receive(ctx, asked.project, pack, asked.commit),
                (asked.command, asked.timeout_seconds),
            )
            return checking.run_validate(ctx, root, asked.commit, checking.ValidateCommand(*validate), asked.since)
        case messages.Type():
            return _type(ctx, asked)
        case messages.Update():
            with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
                GuestCheckout(ctx, members.get(ctx.store, asked.id), folder).apply(asked)
        case messages.Release():
            _release(ctx, asked.id)
    return {}


def _survey(ctx: Context, asked: messages.Survey) -> messages.Surveyed:
    path = ctx.env.get("PATH", "")
    # A pod needs no sandbox, whose lack is the one warning.
    counted = ("error", "warning") if asked.is_thorough and not asked.is_pod else ("error",)
    problems = [each.message for each in programs.check_tools(ctx) if each.status in counted] if asked.backends else []
    found: dict[str, messages.Agent] = {}
    for name in asked.backends:
        backend = ctx.backend(name)
        if not shutil.which(backend.program, path=path):
            problems.append(f"`{backend.program}` is not on PATH.")
        elif asked.is_thorough:
            backend.prepare_home(ctx.env, None, is_new=asked.is_pod)
            has_key = backend.logins is None or any(map(ctx.env.get, backend.logins.key_variables))
            logged_in = has_key or account_registry.is_logged_in(ctx, account_registry.default_account(ctx, name))
            version = (
                versions.read_version([backend.program, backend.version_flag], path) if backend.tested_version else None
            )
            found[name] = messages.Agent(version, logged_in)
    return messages.Surveyed(projects.list_commits(ctx, asked.folder), problems, found)


def _start(ctx: Context, asked: messages.Start, pack: IO[bytes]) -> messages.Started:
    root = projects.receive(ctx, asked.project, pack, f"{asked.snapshot}^")
    state, backend = states.parse(worktrees.open_git(ctx, root), asked.snapshot), ctx.backend(asked.backend)
    # Its home takes the checkpoints and lands the work, so here it is like a reviewer's worktree.
    planned = creation.plan_worktree(ctx, root, asked.name, state.heads[0], detached=True)
    member = launch.new_member(
        ctx,
        id=asked.id,
        name=targets.free_name(ctx, asked.name, root),
        cwd=os.path.normpath(os.path.join(planned.path, asked.subfolder)),
        project=root,
        is_guest=True,
        **{name: getattr(asked, name) for name in ("backend", "permissions", "capabilities")},
    )
    with member_worktree.hold_locks(ctx, member, planned):
        member, reserved = member_worktree.reserve_for_member(ctx, member, planned)
        _restore_ignored(ctx, asked.earlier, creation.create_worktree(ctx, reserved, files=asked.snapshot))
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            GuestCheckout(ctx, member, folder).begin(asked)
        rules = os.path.join(member_folders.folder(ctx, member), "rules")
        for name, text in asked.rules.items():
            write_private(os.path.join(rules, name), text)
        given = {name: getattr(asked, name) for name in ("effort", "extra_arguments")}
        given |= {"usual_home": rules if asked.rules else None}
        given |= {"is_contained": asked.project.is_pod and ctx.config.sandbox.enabled is False}
        plan = launch.prepare(ctx, member, model=asked.model, resume=asked.resume, **given)
        with ctx.locks.hold("agent-homes"):
            backend.prepare_home(plan.launch.env, root, is_new=asked.project.is_pod)
        home = backend.home(plan.launch.env)
        # A host still has its own, which may go further.
        record_files.write_parts(home, (each for each in asked.records if not os.path.exists(f"{home}/{each.name}")))
        guest_calls.note_home_heard(ctx, member.id)
        supervisor_control.ensure(ctx)
        launch.start(ctx, plan, 0)
    return messages.Started(member.cwd, ctx.warnings)


def _restore_ignored(ctx: Context, earlier: list[str], worktree: Worktree) -> None:
    """Give a member that is resumed the ignored files of its last worktree on this machine."""
    for guest_id in earlier:
        if last := ALL_WORKTREES.first(ctx.store, "member_id = ? ORDER BY rowid DESC", guest_id):
            # The home's own request for this may be under way, or yet to come.
            _release(ctx, guest_id)
            if os.path.isdir(kept := removed.locate_kept_files(last)):
                ignored_files.move_back_ignored(ctx, kept, worktree)
            return


def _type(ctx: Context, asked: messages.Type) -> QueueItem:
    """Type an item unless that has been done, and return it. One that cannot be typed now is not kept."""
    member = members.get(ctx.store, asked.id)
    with ctx.locks.hold(members.pane_lock(member.id), handoff.PATIENCE_SECONDS, member.name):
        if not ITEMS.get(ctx.store, asked.item_id):
            # The home sends an item only once it has settled those before it.
            for earlier in prompt_queue.open_items(ctx, member.id):
                prompt_queue.finish(ctx, earlier, earlier.outcome or "unproven")
            images, kind = [Image(each.name, each.data) for each in asked.images], cast(prompt_queue.Kind, asked.kind)
            prompt_queue.enqueue(ctx, member, asked.body, kind=kind, images=images, item_id=asked.item_id)
        guard.advance_queue(ctx, member.id)
        prompt_queue.take_back(ctx, item := prompt_queue.get(ctx, asked.item_id))
    return replace(item, body="")


def _release(ctx: Context, member_id: str) -> None:
    """End a guest and remove its worktree, which `workspace restore` can bring back for a while."""
    with ctx.locks.hold(members.lock_name(member_id), what="a guest"):
        if member := MEMBERS.get(ctx.store, member_id):
            stopping.stop(ctx, [member], 5, force=True)
        for worktree in WORKTREES.select(ctx.store, "member_id = ?", member_id):
            branch = worktrees.read_current_branch(worktree)
            with ctx.locks.hold(worktree.id, what=worktree.name):
                removal.remove_worktree(ctx, worktree, ignored_files.list_ignored(ctx, worktree))
            for name in worktree.copied:
                Path(removed.locate_kept_files(worktree), name).unlink(missing_ok=True)
            # Git keeps a branch that another guest has checked out.
            if branch:
                worktrees.open_git(ctx, worktree.project).attempt("branch", "-D", "--", branch)
        if member:
            stopping.delete_member(ctx, member)
