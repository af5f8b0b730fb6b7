"""Enforces a run's limits on `spawn`, and on any other way in which a member starts another."""

import math
import time
from typing import Any

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.errors import NotPermitted, Refused
from rostra.engine.fleet.members import LIVE, Member
from rostra.engine.hosts import places
from rostra.engine.work.run import runs
from rostra.engine.work.run.runs import Run

TIGHTEST_FIRST = ("read-only", "interactive", "workspace-write", "own")


def slots_used(ctx: Context, run_id: str) -> int:
    """Count the live members that use a slot. One that has submitted, finished or asked a question uses none."""
    resting = "SELECT 1 FROM assignments a WHERE a.member_id = members.id AND a.state NOT IN ('starting', 'working')"
    resting += " UNION ALL SELECT 1 FROM open_questions WHERE member_id = members.id"
    counted = "SELECT 1 FROM spawns WHERE member_id = members.id"
    sql = f"SELECT count(*) FROM members WHERE run_id = ? AND {LIVE} AND EXISTS ({counted}) AND NOT EXISTS ({resting})"
    return int(ctx.store.value(sql, run_id))


def count_spawns(ctx: Context, run_id: str) -> int:
    return int(ctx.store.value("SELECT count(*) FROM spawns WHERE run_id = ?", run_id))


def require_room(ctx: Context, run: Run) -> None:
    """Check that the run's limits allow one more member to start."""
    limits, now = runs.policy(run).limits, time.time()
    if run.awaits_approval and ctx.caller:
        message = "The operator has not approved the plan yet. Tell `operator` that it is ready, and end your turn."
        raise Refused("plan_unapproved", message, next_action="ask_operator")

    def refusal(name: str, words: str, next_action: str, **more: Any) -> Refused:
        most = getattr(limits, name)
        message = f"The run's limit `{name}` is {most}, and it is reached. {words}"
        return Refused("ceiling_reached", message, next_action=next_action, limit=name, most=most, **more)

    if count_spawns(ctx, run.id) >= limits.per_run:
        raise refusal(
            "per_run", "The operator can raise it in the config, then `rostra run reload -x`.", "ask_operator"
        )
    if slots_used(ctx, run.id) >= limits.concurrent:
        raise refusal("concurrent", "A slot is freed when a member finishes or ends.", "wait_for_slot")
    recent = ctx.store.rows("SELECT at FROM spawns WHERE run_id = ? AND at BETWEEN ? AND ?", run.id, now - 60, now)
    if len(recent) >= limits.spawns_per_minute:
        seconds = math.ceil(min((row[0] for row in recent), default=now) + 60 - now)
        raise refusal("spawns_per_minute", f"Try again in {seconds} s.", "retry_later", retry_after_seconds=seconds)


def record_spawn(ctx: Context, member: Member) -> None:
    """Check the limits and count a new member, once.

    Call this in the transaction that stores the member, before storing it.
    """
    if member.run_id and not ctx.store.rows("SELECT 1 FROM spawns WHERE member_id = ?", member.id):
        require_room(ctx, runs.get_active(ctx, member.run_id))
        ctx.store.change("INSERT INTO spawns VALUES (?, ?, ?)", member.run_id, member.id, time.time())


def check_child(ctx: Context, parent: Member, member: Member) -> Member:
    """Check a member that another member starts without `spawn`, and return it as part of its parent's run."""
    if parent.run_id is None:
        raise NotPermitted("capability_denied", f"{parent.name} is in no run, so it may start no member.")
    run = runs.get_active(ctx, parent.run_id)
    role = runs.policy(run).roles.get(parent.role or "")
    held = parent.permissions or (role.permissions if role else "read-only")
    # The fork of a found agent has no profile and follows the user's settings, as an adopted parent already does.
    wanted = member.permissions or ("own" if parent.permissions else "workspace-write")
    if TIGHTEST_FIRST.index(wanted) > TIGHTEST_FIRST.index(held):
        message = f"Your permissions are {held}, and a member that you start gets no more. Add `--permissions {held}`."
        raise NotPermitted("permissions_too_loose", message)
    if member.project not in [project.root for project in runs.projects(ctx, run.id)]:
        message = f"{member.project} is no project of your run, so you may start no member there."
        raise NotPermitted("outside_run", f"{message} See `rostra project list`.")
    require_room(ctx, run)
    return replace(member, run_id=run.id)


def check_place(ctx: Context, place: str | None) -> str | None:
    """Check that the caller may start a member on this cluster or host, and return it."""
    if place is not None:
        ctx.require(OPERATOR)
        places.require_usable(ctx, place)
    return place
