"""Starts a member as a guest on another machine. `launch` calls this for a member that has a place."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rostra.engine.backends.values import Launch
from rostra.engine.context import Context, supervisor_control
from rostra.engine.errors import Refused, RostraError
from rostra.engine.fleet import members, observed_changes, record_files, state_rules
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.hosts import leases, messages, places
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.system.files import write_private
from rostra.engine.workspace.remote import mirroring, sending


@contextmanager
def hold_machine(ctx: Context, member: Member, launch: int) -> Iterator[Lease]:
    """Yield the lease for a launch, once its machine has answered. Unless the guest is started, nothing of it stays."""

    def show(reason: str) -> None:
        if stored := MEMBERS.get(ctx.store, member.id):
            if stored.stopped and not stored.ended:
                raise Refused("spawn_canceled", f"{member.name} was stopped before it could start.")
            observed_changes.save(ctx, time.time(), [(stored, {"reason": f"waits for a pod ({reason})"})], [])

    lease_id, place = leases.derive_id(member.id, launch), member.place or ""
    held = LEASES.first(ctx.store, "id = ? AND state = 'opening'", lease_id) if ctx.locks.held(lease_id) else None
    about = {"member_id": member.id, "launch": launch}
    with nullcontext(held) if held else places.open_lease(ctx, lease_id, place, member.name, show, **about) as lease:
        if not held and (problems := sending.survey(ctx, lease, member.project, [member.backend]).problems):
            raise Refused("program_missing", f"On {place}: {problems[0]}", next_action="install_program")
        yield lease


def start_guest(ctx: Context, member: Member, launch: Launch) -> Member:
    """Start a member that is stored as starting, and have the supervisor follow it. If that fails, it has ended."""
    try:
        with hold_machine(ctx, member, member.launch) as lease:
            member = _send_start(ctx, member, launch, lease)
    except RostraError as error:
        ended = state_rules.ended_state("exited", error.cause[:200])
        observed_changes.save(ctx, time.time(), [(member, ended)], [])
        raise
    supervisor_control.ensure(ctx)
    return member


def _send_start(ctx: Context, member: Member, launch: Launch, lease: Lease) -> Member:
    if (worktree := mirroring.find_worktree(ctx, member)) is None:
        raise Refused("no_worktree", f"{member.name} has no worktree, and needs one to run on {member.place}.")
    with mirroring.open_checkout(ctx, worktree) as checkout:
        snapshot, branches = checkout.read().commit(checkout.git), mirroring.list_branches(checkout.git, worktree)
        side = mirroring.hand_on_side_branches(ctx, checkout.git, worktree, to_pod=bool(lease.pod))

    def build(project: messages.Project) -> messages.Start:
        return messages.Start(
            project=project,
            id=lease.id,
            **{name: getattr(member, name) for name in ("name", "backend", "permissions", "capabilities")},
            **{name: getattr(launch, name) for name in ("model", "effort", "extra_arguments", "resume")},
            earlier=[leases.derive_id(member.id, launch) for launch in reversed(range(lease.launch))],
            branch=checkout.git.branch(),
            side_branches=side,
            snapshot=snapshot,
            subfolder=os.path.relpath(member.cwd, worktree.path),
            rules=ctx.backend(member.backend).export_rules(launch),
            records=list(record_files.read_new_parts(member.home, record_files.measure_files(member.home), {})),
        )

    started = sending.send_project(
        ctx, lease, member.project, [snapshot, *side.values()], branches, build, messages.Started
    )
    ctx.warnings |= {code: f"On {member.place}: {words}" for code, words in started.warnings.items()}
    write_private(leases.locate_sign_of_life(ctx, member), "")
    with ctx.store.transaction():
        leases.update(ctx, lease, state="running", snapshot=snapshot, target_tip=next(iter(branches.values()), None))
        return members.set_remote_folder(ctx.store, member, started.cwd)
