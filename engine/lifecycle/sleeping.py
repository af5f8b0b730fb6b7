"""Stops members that have long been idle, and resumes them when they are wanted."""

import time
from contextlib import suppress

from rostra.engine.context import Context, environment
from rostra.engine.delivery import prompt_queue
from rostra.engine.errors import RostraError
from rostra.engine.fleet import conversation_checks, members, observe
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.lifecycle import resume, stopping
from rostra.engine.system import processes

_MAY_SLEEP = """state = 'idle' AND blocker IS NULL AND launch AND role IS NULL AND standby IS NULL AND session_sure
    AND NOT is_guest AND place IS NULL
    AND NOT watched AND NOT stopped AND max(state_since, coalesce(progress_at, 0)) < ?"""
"""SQL for a member that Rostra started outside a run, with an empty editor that no one looks at."""


def _runs_a_command(member: Member) -> bool:
    """Return whether anything runs below the agent but its own helpers. Agents give each command a session."""
    below = list(processes.Tree().under(member.pid or 0))
    return any(each.running() and each.find_session() != below[0].find_session() for each in below)


def put_idle_to_sleep(ctx: Context, seconds: float) -> None:
    """Stop each member that has been idle for this long, unless that would lose anything."""
    since = time.time() - seconds
    for each in MEMBERS.select(ctx.store, _MAY_SLEEP, since):
        if _runs_a_command(each) or not conversation_checks.is_stored(ctx, each):
            continue
        with ctx.locks.attempt(members.pane_lock(each.id)) as free:
            member = observe.look_at_member(ctx, each.id).member
            still = MEMBERS.count(ctx.store, f"id = ? AND {_MAY_SLEEP}", member.id, since)
            if free and still and not prompt_queue.open_items(ctx, member.id):
                for running in stopping.stop(ctx, [member], asleep=True):
                    members.cancel_stop(ctx.store, running)


def wake(ctx: Context, member: Member) -> Member:
    """Resume a member if it is asleep, in the environment that it had. If that fails, it counts as stopped."""
    with conversation_checks.lock_conversation(ctx, member):
        if (member := members.get(ctx.store, member.id)).asleep and not member.ended:
            stopping.stop(ctx, [member], asleep=True)
        if not member.asleep:
            return member
        own, ctx.env = ctx.env, environment.read_saved(ctx, member.id) or ctx.env
        try:
            return resume.resume(ctx, member)
        except RostraError:
            members.end_sleep(ctx.store, member)
            raise
        finally:
            ctx.env = own


def wake_prompted(ctx: Context) -> None:
    """Wake each member for which a prompt waits. One that cannot be woken keeps the prompt, and advice says so."""
    waiting = "SELECT member_id FROM items WHERE stage != 'done' AND stage = 'waiting' AND kind != 'notice'"
    for member in MEMBERS.select(ctx.store, f"id IN ({waiting}) AND asleep"):
        with suppress(RostraError):
            wake(ctx, member)
