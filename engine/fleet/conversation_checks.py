"""Check that a member's conversation can be opened: it must be stored, and open nowhere else."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rostra.engine.context import Context
from rostra.engine.errors import Refused
from rostra.engine.fleet import member_folders, members
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.system import processes
from rostra.engine.system.files import resolve_path

LOCK_SECONDS = 120


def is_stored(ctx: Context, member: Member) -> bool:
    records = ctx.backend(member.backend).records
    return bool(records and member.session_id and records.exists(member_folders.conversation(ctx, member)))


def require_here(member: Member, what: str) -> None:
    """Refuse a member that runs on another machine. `what` says what cannot be done with it."""
    if member.place:
        message = f"{member.name} runs on {member.place}, so it cannot {what}."
        raise Refused("remote_unsupported", message, next_action="none")


def require_stored(ctx: Context, member: Member) -> str:
    """Return the id of the member's conversation. Refuse if the agent has no record of it."""
    if member.session_id and is_stored(ctx, member):
        return member.session_id
    if ctx.backend(member.backend).records is None:
        reason, why = "resume_unsupported", f"Rostra cannot open a conversation of {member.backend} again"
    elif member.session_id is None and not member.launch:
        reason, why = "conversation_unknown", f"{member.backend} never showed which conversation {member.name} had"
    elif member.usage and member.usage.tokens:
        reason, why = "conversation_missing", f"{member.backend} no longer has the record of {member.name}'s turns"
    else:
        reason, why = "no_conversation", f"{member.name} has had no turn that {member.backend} has a record of"
    way = f"`rostra resume {member.id} --blank -x` starts it with no history" if member.ended else "Give it a prompt"
    raise Refused(
        reason,
        f"{why}. {way}.",
        next_action="start_blank" if member.ended else "hand_off_prompt",
        target=member.name,
        member_id=member.id,
        session_id=member.session_id,
        context_preserved=False,
    )


def require_closed(ctx: Context, member: Member, *, trust_unknown: bool = False) -> None:
    """Check that the conversation is open nowhere else, going by the last observation.

    With `trust_unknown`, panes that do not show their conversation are assumed not to hold it.
    """
    if _headless_turn_is_running(ctx, member):
        raise Refused("conversation_open", f"A headless turn is still running in {member.name}'s conversation.")
    others = MEMBERS.select(ctx.store, f"{LIVE} AND backend = ? AND id != ?", member.backend, member.id)
    if holder := next((other for other in others if other.session_id == member.session_id), None):
        message = f"{member.name}'s conversation is open in {holder.name}. See `rostra attach {holder.id}`."
        raise Refused("conversation_open", message, next_action="use_open_member", open_in=holder.id)
    records = ctx.backend(member.backend).records
    holders = records.holders(member_folders.conversation(ctx, member)) if records else []
    if outside := [pid for pid in holders if member.ended or pid != member.pid]:
        message = f"{member.name}'s conversation is open outside the fleet, in process {outside[0]}. Close it there."
        if not ctx.backend(member.backend).recognises(processes.Process(outside[0])):
            message = f"{member.name}'s conversation is held by a background process, {outside[0]}. "
            message += "A shared daemon lets go about a minute after the pane has closed: try again then."
        raise Refused("conversation_open", message)
    if not trust_unknown and (unsure := [other for other in others if _may_hold(other, member)]):
        panes = ", ".join(f"{other.name} in pane {other.pane_id}" for other in unsure[:5])
        raise Refused(
            "conversation_may_be_open",
            f"{member.name}'s conversation may be open where Rostra cannot tell: {panes}. Close that agent, or "
            f"look there and then use `rostra resume {member.id} --assume-closed -x`.",
            next_action="inspect_before_retry",
            open_in=unsure[0].id,
        )


def _may_hold(other: Member, member: Member) -> bool:
    # An agent that we started tells of any conversation that it opens, as long as we can read it at all.
    if other.session_sure or (other.launch and other.state != "unknown"):
        return False
    # One whose worktree is still being set up has no agent yet.
    if not (other.launch or other.pid) or resolve_path(other.home) != resolve_path(member.home):
        return False
    process = processes.find(other.pid, other.started)
    return other.project == member.project or bool(process and (member.session_id or "") in " ".join(process.argv))


@contextmanager
def lock_conversation(ctx: Context, member: Member) -> Iterator[Member]:
    """Keep others from starting the member, opening its conversation or typing into it.

    Yield the member as it now is.
    """
    with ctx.locks.hold(members.lock_name(member.id), LOCK_SECONDS, member.name):
        member = members.get(ctx.store, member.id)
        with (
            ctx.locks.hold(_conversation_key(member), LOCK_SECONDS, f"{member.name}'s conversation"),
            ctx.locks.hold(members.pane_lock(member.id), LOCK_SECONDS, member.name),
        ):
            yield member


def _conversation_key(member: Member) -> str:
    """Return a key for the conversation itself, since two members may remember the same one."""
    return "cv-" + hashlib.sha256(f"{member.backend} {member.session_id or member.id}".encode()).hexdigest()[:24]


def headless_path(ctx: Context, member: Member) -> str:
    """Return the file that names the process of a headless turn. That process lives on if Rostra is killed."""
    return ctx.path("headless", _conversation_key(member))


def _headless_turn_is_running(ctx: Context, member: Member) -> bool:
    with suppress(FileNotFoundError), open(headless_path(ctx, member), encoding="ascii") as file:
        return processes.find(*json.load(file)) is not None
    return False


def require_known_limits(ctx: Context, member: Member, permissions: str | None) -> None:
    """Refuse to start an agent again without the flags that it may have had, unless a profile is chosen for it."""
    if member.started and not (permissions or member.permissions) and ctx.backend(member.backend).hides_start_limits:
        cause = f"{member.name} was started outside Rostra, and {member.backend} hides the flags that may limit it."
        raise Refused(
            "flags_unknown", cause, remedy="Add --permissions own if it had none.", next_action="fix_arguments"
        )
