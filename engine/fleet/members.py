"""Define the stored member, its table and its locks."""

import time

from msgspec.structs import asdict

from rostra.engine.errors import NotFound
from rostra.engine.store import events
from rostra.engine.store.database import Store
from rostra.engine.store.member_row import ENDED, LIVE, MEMBERS, Load, Member

__all__ = ["ENDED", "LIVE", "MEMBERS", "Load", "Member"]


def get(store: Store, member_id: str) -> Member:
    if member := MEMBERS.get(store, member_id):
        return member
    raise NotFound("target_not_found", f"The member {member_id} was deleted. See `rostra active`.")


def lock_name(member_id: str) -> str:
    """Return the name of the lock that is held while a member is started, stopped or deleted."""
    return member_id


def pane_lock(member_id: str) -> str:
    """Return the name of the lock that is held while anything is typed into a member's pane."""
    return f"{member_id}.pane"


def add(store: Store, member: Member) -> None:
    MEMBERS.insert(store, member)


def delete(store: Store, member: Member) -> None:
    MEMBERS.delete(store, "id = ?", member.id)


def rename(store: Store, member: Member, name: str) -> Member:
    """Give it a name that no longer follows the agent's own."""
    return MEMBERS.update(store, member, name=name, named=True, named_after_prompt=False)


def end_standby(
    store: Store, member: Member, name: str, branch: str | None, *, named_after_prompt: bool = False
) -> Member:
    """Show a member that was started ahead."""
    return MEMBERS.update(store, member, name=name, branch=branch, named_after_prompt=named_after_prompt, standby=None)


def adopt(
    store: Store, member: Member, name: str, run_id: str, role: str | None, capabilities: tuple[str, ...]
) -> Member:
    """Give a running agent a name and a place in a run. It is stored first if it was only seen so far."""
    if MEMBERS.get(store, member.id) is None:
        add(store, member)
    place = {"run_id": run_id, "role": role, "capabilities": capabilities}
    return MEMBERS.update(store, member, name=name, named=True, adopted=not member.launch, **place)


def set_capabilities(store: Store, member: Member, capabilities: tuple[str, ...]) -> None:
    MEMBERS.update(store, member, capabilities=capabilities)


def set_token_hash(store: Store, member: Member, token_hash: str | None) -> None:
    MEMBERS.update(store, member, token_hash=token_hash)


def set_session(store: Store, member: Member, session_id: str | None) -> None:
    MEMBERS.update(store, member, session_id=session_id)


def set_pane(store: Store, member: Member, server: str, pane_id: str, pane_pid: int) -> None:
    MEMBERS.update(store, member, server=server, pane_id=pane_id, pane_pid=pane_pid)


def set_remote_folder(store: Store, member: Member, cwd: str) -> Member:
    return MEMBERS.update(store, member, remote_cwd=cwd, reason=None)


def move_to_account(store: Store, member: Member, label: str | None, home: str) -> Member:
    return MEMBERS.update(store, member, account=label, home=home, home_since=time.time())


def set_notes(store: Store, member: Member, notes: dict[str, str]) -> None:
    MEMBERS.update(store, member, notes=notes)


def mark_seen(store: Store, member: Member) -> None:
    MEMBERS.update(store, member, unseen=False)


def mark_unseen(store: Store, member: Member) -> None:
    MEMBERS.update(store, member, unseen=True)


def mark_stopped(store: Store, member: Member, *, asleep: bool = False) -> None:
    """Record that it was told to end."""
    reason = {"reason": "stopped", "blocker": "not_running"} if member.asleep and not asleep else {}
    MEMBERS.update(store, member, stopped=True, asleep=asleep, **reason)


def give_up_lost(store: Store, member: Member) -> None:
    """Record that a lost member is no longer wanted, so that it asks for no attention."""
    MEMBERS.update(store, member, state="exited", stopped=True, unseen=False)


def end_sleep(store: Store, member: Member) -> None:
    MEMBERS.update(store, member, asleep=False, reason="it could not be woken", blocker="not_running")


def cancel_stop(store: Store, member: Member) -> None:
    """Take back `mark_stopped`, unless it has ended."""
    MEMBERS.update(store, member, stopped=member.stopped and member.ended, asleep=member.asleep and member.ended)


def mark_never_started(store: Store, member: Member) -> None:
    """End a member that was stored but not launched."""
    gone = {"state": "exited", "reason": "it never started", "blocker": "not_running", "stopped": True}
    MEMBERS.update(store, member, state_since=time.time(), **gone)
    ids = {"run_id": member.run_id, "member_id": member.id, "task_id": member.task_id}
    events.record(store, "member.state", **ids, name=member.name, state="exited", was=member.state)


def record_launch(store: Store, member: Member) -> None:
    """Replace the whole row of a stored member that is about to be launched."""
    MEMBERS.update(store, member, **asdict(member))


def undo_resume(store: Store, member: Member, before: Member, *, lost: bool) -> None:
    """Give a member whose resume failed its earlier conversation back. If `lost`, `resume --all` tries it again."""
    again = {"state": "lost", "reason": "its resume failed", "stopped": False} if lost else {}
    MEMBERS.update(store, member, session_id=before.session_id, usage=before.usage, **again)
