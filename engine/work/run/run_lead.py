"""Finds and appoints a run's lead, and adopts a running agent into a run."""

import os
import time

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.engine.errors import Refused, Usage
from rostra.engine.fleet import members, observe, targets
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.store import events
from rostra.engine.system.ids import derived_id
from rostra.engine.system.processes import Process
from rostra.engine.work.run import runs
from rostra.engine.work.run.runs import RUNS, Run

LEAD = "lead"


def observe_lead(ctx: Context, run: Run) -> Member | None:
    """Return the run's lead, freshly observed. It may have ended."""
    lead = MEMBERS.get(ctx.store, run.lead_id)
    return lead and observe.look_at_member(ctx, lead.id).member


def has_live_lead(ctx: Context, run: Run) -> bool:
    return bool(MEMBERS.count(ctx.store, f"id = ? AND {LIVE}", run.lead_id))


def appoint_lead(ctx: Context, run_id: str, member: Member) -> None:
    with ctx.store.transaction():
        if (run := runs.get(ctx, run_id)).lead_id != member.id:
            RUNS.update(ctx.store, run, lead_id=member.id)
            events.record(ctx.store, "run.led", run_id=run_id, member_id=member.id, name=member.name)


def require_vacant(ctx: Context, run: Run, member: Member) -> None:
    """Check that no other running member leads the run."""
    if lead := MEMBERS.first(ctx.store, f"id = ? AND id != ? AND {LIVE}", run.lead_id, member.id):
        message = f"The run already has a lead: {lead.name}, in pane {lead.pane_id}. See `rostra attach {lead.name}`."
        raise Refused("lead_exists", message, next_action="observe_target", member_id=lead.id)


def require_adoptable(ctx: Context, run: Run, member: Member) -> None:
    if member.ended:
        raise Refused("target_not_alive", f"{member.name} is {member.state}. Resume it first: `rostra resume -h`.")
    if member.task_id:
        message = f"{member.name} was spawned for a task, and keeps its role. Choose another member."
        raise Refused("already_in_run", message, next_action="check_target")
    if member.run_id not in (None, run.id) and runs.get(ctx, member.run_id or "").state != "stopped":
        raise Refused(
            "already_in_run", f"{member.name} belongs to the run {member.run_id}.", next_action="check_target"
        )


def adopt_member(ctx: Context, run: Run, member: Member, name: str, role: str | None) -> Member:
    """Add a member to the run under a name and a role.

    From now on its process's descendants call as this member. A member that Rostra started keeps using its token.
    """
    with ctx.store.transaction():
        targets.check_name(ctx, name, member.project, but=member.id)
        capabilities = runs.policy(run).roles[role].capabilities if role else ()
        member = members.adopt(ctx.store, member, name, run.id, role, capabilities)
        events.record(ctx.store, "member.adopted", run_id=run.id, member_id=member.id, name=name, role=role)
        if role == LEAD:
            require_vacant(ctx, run, member)
            appoint_lead(ctx, run.id, member)
        elif run.lead_id == member.id:
            RUNS.update(ctx.store, run, lead_id=None)
        return member


def calling_member(ctx: Context, backend: str | None) -> tuple[Member, bool]:
    """Return the member of the pane that this command runs in, and whether an agent was seen there.

    If there is none, return an unstored member for the pane's own program, with the given backend.
    """
    observe.fleet(ctx)
    panes = ctx.tmux().panes()
    family = {ctx.pid, *(each.pid for each in Process(ctx.pid).ancestors())}
    pane = next((each for each in panes.values() if each.pid in family), panes.get(os.environ.get("TMUX_PANE", "")))
    if pane is None or pane.dead:
        message = "This is no pane of the operator's tmux server. Run it in one, or use `rostra run start --lead -x`."
        raise Usage("not_in_tmux", message, next_action="run_inside_tmux")
    if member := MEMBERS.first(ctx.store, f"server = ? AND pane_id = ? AND {LIVE}", pane.server, pane.id):
        if backend not in (None, member.backend):
            message = f"This pane's member is {member.backend}, not {backend}. Leave out --coding-agent."
            raise Refused("backend_mismatch", message, next_action="fix_arguments")
        return member, True
    process, now, kind = Process(pane.pid), time.time(), ctx.backend(backend or backends.DEFAULT)
    member = Member(
        id=derived_id("mb", pane.server, pane.id, process.pid, process.started),
        name=LEAD,
        backend=kind.name,
        origin="found",
        project=ctx.project,
        cwd=os.path.realpath(ctx.cwd),
        home=kind.home(ctx.env),
        created_at=now,
        socket=ctx.socket,
        server=pane.server,
        pane_id=pane.id,
        pane_pid=pane.pid,
        pid=process.pid,
        started=process.started,
        started_at=process.created_at,
        state="unknown",
        blocker="state_unknown",
        state_since=now,
    )
    return member, False
