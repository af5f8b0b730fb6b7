"""Move a member and its conversation to another account: stop it, copy its record, and resume it.

The intent is stored first and each step can be repeated, so another process can finish an interrupted move.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.accounts import quota_samples
from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import guard, prompt_queue
from rostra.engine.errors import Refused, RostraError, Unavailable
from rostra.engine.fleet import account_registry, conversation_checks, member_folders, members, observe
from rostra.engine.fleet.account_registry import Account
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch, resume, stopping
from rostra.engine.store import events
from rostra.engine.store.table import Table
from rostra.engine.system import checkout, processes
from rostra.engine.workspace import worktrees


class PendingMove(Struct):
    member_id: str
    label: str
    launch: int
    """The member's launch count before the move."""


MOVES = Table("account_moves", PendingMove, key="member_id")
LockWork = Callable[[Context, Member], AbstractContextManager[None]]
"""Locks a member's assignments for the time of a move. The caller hands it in, because `work` lies above."""


def account_trusts_folder(ctx: Context, member: Member, account: Account) -> bool:
    repository = checkout.locate(member.cwd).project
    return account_registry.require_logins(ctx, member.backend).trusts(account.home, member.cwd, repository, ctx.env)


def check(ctx: Context, member: Member, account: Account) -> None:
    """Check that the member can be moved to the account, going by the last observation. This changes nothing."""
    conversation_checks.require_here(member, "use an account of this machine")
    worktrees.require_folder(ctx, member.cwd)
    if not account_trusts_folder(ctx, member, account):
        start = f"rostra member create NAME --coding-agent {member.backend} --account {account.label} -x"
        raise Refused(
            "folder_not_trusted",
            f"The account {account.label} is not known to trust {member.cwd}, so {member.name} would stop at a dialog. "
            f"Run `{start}` in that folder, answer the dialog, then try again.",
            next_action="trust_folder",
        )
    if not member.ended:
        if why := _why_not_at_rest(member):
            message = f"{member.name} was not moved, because {why}. Try again when it is idle."
            raise Refused("member_not_idle", message, next_action="retry_later", state=member.state)
        if not member.session_sure:
            message = f"{member.name} does not show which conversation it is in, so it cannot be moved."
            raise Refused("conversation_unknown", message)
    session_id = conversation_checks.require_stored(ctx, member)
    conversation_checks.require_closed(ctx, member)
    launch.prepare(ctx, replace(member, home=account.home), resume=session_id)


def _why_not_at_rest(member: Member) -> str | None:
    """Return why the member is not at rest, or None.

    A limited member can be at rest, but its blocker says nothing of its editor.
    """
    if member.state != "limited":
        return member.blocker and prompt_queue.HELD[member.blocker]
    return {"empty": None, "draft": prompt_queue.HELD["draft_in_editor"]}.get(
        member.editor, prompt_queue.HELD["editor_not_ready"]
    )


def move(ctx: Context, member: Member, account: Account, lock_work: LockWork) -> Member:
    """Move the member to the account, and make that the chosen account. An ended member is moved but not started."""
    supervisor_control.ensure(ctx)
    with lock_work(ctx, member), conversation_checks.lock_conversation(ctx, member):
        observe.fleet(ctx)
        guard.settle_open_items(ctx, members.get(ctx.store, member.id))
        member = observe.look_at_member(ctx, member.id).member
        check(ctx, member, account)
        if member.state == "idle" and any(
            each.stage == "sent" and not each.outcome for each in prompt_queue.open_items(ctx, member.id)
        ):
            raise Refused("member_not_idle", f"{member.name} has just been sent a prompt.", next_action="retry_later")
        for sample in quota_samples.of_member(member):
            quota_samples.save_sample(ctx, sample)
        # A copy that cannot be made is found out while the agent still runs.
        _copy_conversation(ctx, member, account)
        if member.ended and not MOVES.get(ctx.store, member.id):
            with ctx.store.transaction():
                account_registry.choose(ctx, account)
                return _set_home(ctx, member, account.label, account.home)
        if not member.ended:
            check(ctx, member := observe.look_at_member(ctx, member.id).member, account)
        with ctx.store.transaction():
            MOVES.delete(ctx.store, "member_id = ?", member.id)
            MOVES.insert(ctx.store, PendingMove(member.id, account.label, member.launch))
        if not member.ended and stopping.stop(ctx, [member]):
            message = f"{member.name} was told to end and still runs, so it was not moved. Try again."
            raise Unavailable("stop_timeout", message)
        return _resume_in_new_home(ctx, members.get(ctx.store, member.id), account)


def _copy_conversation(ctx: Context, member: Member, account: Account) -> None:
    try:
        account_registry.require_logins(ctx, member.backend).copy_conversation(
            member_folders.conversation(ctx, member), account.home
        )
    except (RostraError, OSError) as error:
        said = str(error).replace(account.home, f"<home of {account.label}>").replace(member.home, "<its own home>")
        reason = error.reason_code if isinstance(error, RostraError) else "copy_failed"
        raise Refused(reason, f"{member.name}'s conversation could not be copied: {said}") from None


def _set_home(ctx: Context, member: Member, label: str | None, home: str) -> Member:
    with ctx.store.transaction():
        ids = {"run_id": member.run_id, "member_id": member.id, "task_id": member.task_id}
        events.record(ctx.store, "member.moved", **ids, name=member.name, account=label, was=member.account)
        return members.move_to_account(ctx.store, member, label, home)


def _resume_in_new_home(ctx: Context, before: Member, account: Account) -> Member:
    """Finish the move of a stopped member. If it does not start in the new home, it goes back to the old one."""
    # The pane that it had is gone, and no other held the conversation when it was stopped.
    options = resume.ResumeOptions(assume_closed=True)
    try:
        _copy_conversation(ctx, before, account)
        moved = resume.resume(ctx, _set_home(ctx, before, account.label, account.home), options)
    except RostraError as error:
        member = members.get(ctx.store, before.id)
        if member.ended:
            member = _set_home(ctx, member, before.account, before.home)
            with suppress(RostraError):
                member = resume.resume(ctx, member, options)
        MOVES.delete(ctx.store, "member_id = ?", before.id)
        now = f"Bring it back with `rostra resume {member.id} -x`" if member.ended else f"It is {member.state}"
        message = f"{before.name} could not be moved to {account.label}: {error.message} {now}, with its history."
        raise Unavailable("move_failed", message, next_action="inspect_output", state=member.state) from error
    _finish(ctx, moved, account)
    return moved


def _finish(ctx: Context, member: Member, account: Account) -> None:
    with ctx.store.transaction():
        account_registry.choose(ctx, account)
        MOVES.delete(ctx.store, "member_id = ?", member.id)


def settle_interrupted(ctx: Context, member_id: str, lock_work: LockWork) -> None:
    """Finish a move whose process died, or give it up if the agent never ended."""
    with ctx.locks.attempt(members.lock_name(member_id)) as got:
        if not got or (intent := MOVES.get(ctx.store, member_id)) is None:
            return
        try:
            member = members.get(ctx.store, member_id)
            account = account_registry.get(ctx, member.backend, intent.label)
        except RostraError:
            MOVES.delete(ctx.store, "member_id = ?", member_id)
            return
        if member.stopped and (process := processes.find(member.pid, member.started)):
            processes.wait_for_exit([process], stopping.STOP_SECONDS)
    with lock_work(ctx, member), conversation_checks.lock_conversation(ctx, member):
        if MOVES.get(ctx.store, member_id) != intent:
            return
        member = observe.look_at_member(ctx, member_id).member
        if member.ended and (member.launch == intent.launch or not member.stopped):
            _resume_in_new_home(ctx, member, account)
        elif member.launch != intent.launch and member.account == account.label:
            # Until it has a pane, its launch may yet turn out to have been cut off.
            if member.pane_id:
                _finish(ctx, member, account)
        else:
            with ctx.store.transaction():
                members.cancel_stop(ctx.store, member)
                MOVES.delete(ctx.store, "member_id = ?", member_id)
