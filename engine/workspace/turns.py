"""Tell who works in a worktree, and whether one of them is in the middle of a turn."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rostra.engine.context import Context
from rostra.engine.delivery import guard, prompt_queue
from rostra.engine.errors import Refused
from rostra.engine.fleet import freshness, members, observe
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.system.text import format_count
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

PROOF_SECONDS = 5
"""How long to wait for the record of an agent that looks idle to show that its turn has ended."""


def list_members(ctx: Context, worktree: Worktree) -> list[Member]:
    """Return the members that work or worked in the worktree: the living first, then the newest first."""
    where = "id = ?1 OR cwd = ?2 OR cwd >= ?2 || '/' AND cwd < ?2 || '0' ORDER BY created_at DESC"
    return sorted(MEMBERS.select(ctx.store, where, worktree.member_id, worktree.path), key=lambda member: member.ended)


def find_worker(ctx: Context, worktree: Worktree) -> Member | None:
    """Return who does the work in a worktree: one that is running there, or else the one that it was made for."""
    able = [
        each for each in list_members(ctx, worktree) if each.id == worktree.member_id or each.permissions != "read-only"
    ]
    return min(able, key=lambda each: (each.ended, each.id != worktree.member_id), default=None)


def find_worktree(ctx: Context, member: Member) -> Worktree | None:
    """Return the stored worktree in which a member works."""
    where = "kind = 'work' AND state = 'ready' AND instr(? || '/', path || '/') = 1 ORDER BY length(path) DESC"
    return WORKTREES.first(ctx.store, where, member.cwd)


def looks_at_rest(member: Member) -> bool:
    return member.ended or member.state in ("idle", "limited")


def is_in_turn(ctx: Context, member: Member) -> bool:
    """Return whether the member may be writing files. One that was just given a prompt still looks idle."""
    typed = any(item.stage in ("typing", "sent") for item in prompt_queue.open_items(ctx, member.id))
    return not member.ended and (typed or not looks_at_rest(member))


def has_work_left(ctx: Context, member: Member | None) -> bool:
    """Return whether a member is in a turn or may go on with one, so that its commits may not be its last."""
    if member is None or member.ended:
        return False
    due = member.state == "limited" or bool(prompt_queue.open_items(ctx, member.id))
    return due or is_in_turn(ctx, member) or not freshness.is_fresh(ctx, member.socket)


def describe_unsent(ctx: Context, member: Member) -> str | None:
    """Say what a member holds that a person wrote and its model has not been given, if anything."""
    waiting = [
        item for item in prompt_queue.open_items(ctx, member.id) if item.stage == "waiting" and item.kind != "notice"
    ]
    held = ["a draft in its editor"] if member.editor == "draft" and not member.ended else []
    if waiting:
        held.append(f"{format_count(len(waiting), 'prompt')} waiting")
    return f"{member.name} has {' and '.join(held)}" if held else None


def observe_member(ctx: Context, member: Member) -> Member:
    """Look at the member now, and bring its typed prompts up to date unless someone is typing one."""
    if member.ended:
        return member
    member = observe.look_at_member(ctx, member.id).member
    with ctx.locks.attempt(members.pane_lock(member.id)) as got:
        if got:
            guard.settle_open_items(ctx, member)
    return member


def require_no_turn(ctx: Context, worktree: Worktree) -> list[Member]:
    """Refuse while a member of the worktree is in a turn. Return its members, as `list_members` does."""
    deadline = time.monotonic() + PROOF_SECONDS
    while True:
        inside = [observe_member(ctx, member) for member in list_members(ctx, worktree)]
        if (busy := next((member for member in inside if is_in_turn(ctx, member)), None)) is None:
            return inside
        if not looks_at_rest(busy) or time.monotonic() > deadline:
            ways = f"Wait for it, or run `rostra member interrupt {busy.name} -x`."
            ways = f"Wait for it, or stop it in `rostra attach {busy.name}`." if busy.background_id else ways
            ways = f"Wait until {busy.place} answers." if busy.place and busy.state == "unknown" else ways
            state = "has just been given a prompt" if looks_at_rest(busy) else f"is {busy.state}"
            message = f"{busy.name} {state}, so its turn may still change files. {ways}"
            raise Refused("member_busy", message, next_action="wait", member_id=busy.id)
        time.sleep(0.2)


@contextmanager
def hold_prompts(ctx: Context, worktree: Worktree) -> Iterator[list[Member]]:
    """Refuse during a turn, and keep Rostra from starting one until the block ends. Yields the worktree's members."""
    with ExitStack() as stack:
        for member in sorted(list_members(ctx, worktree), key=lambda each: each.id):
            stack.enter_context(ctx.locks.hold(members.pane_lock(member.id), what=member.name))
        yield require_no_turn(ctx, worktree)
