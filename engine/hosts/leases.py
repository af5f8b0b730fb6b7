"""What Rostra holds on other machines: a pod, or a guest on a host. Each is stored before it is made.

A lease serves one launch of one member, or one check. Nothing is read from it once it has ended, so an agent that was
replaced can never submit.
"""

import re
import time
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.hosts import clusters, messages, remote, saved_hosts
from rostra.engine.hosts.clusters import Cluster
from rostra.engine.hosts.saved_hosts import HOSTS, Host
from rostra.engine.store.member_row import LIVE, Member
from rostra.engine.store.table import Table
from rostra.engine.system.ids import derived_id
from rostra.engine.system.timestamp_files import seconds_since_touch

T = TypeVar("T")


class Lease(Struct, kw_only=True):
    id: str
    """Also the guest's id on its machine, and the name of the lock that is held while this is `opening`."""
    place: str
    member_id: str | None = None
    launch: int = 0
    pod: str | None = None
    kubectl: list[str] = []
    created_at: float
    state: Literal["opening", "running", "ended"] = "opening"
    snapshot: str | None = None
    """The state of the guest's worktree that last came home."""
    applied: str | None = None
    """The last state from home that the guest is known to have taken."""
    left_out: list[str] = []
    """What is in the guest's worktree and cannot come home: very large new files, and repositories of their own."""
    ignored: list[str] = []
    """The ignored files and folders that the guest has written, but for caches. They do not come home."""
    unfinished: str | None = None
    """Why the worktree here is not what the guest sees, as during a rebase."""
    target_tip: str | None = None
    """The tip of the target that the guest was last sent."""
    waits_for_command: bool = False


LEASES = Table("leases", Lease, json=["kubectl", "left_out", "ignored"])


def derive_id(member_id: str, launch: int) -> str:
    return derived_id("mb", member_id, launch)


def find_running(ctx: Context, member: Member) -> Lease | None:
    return LEASES.first(ctx.store, "id = ? AND state = 'running'", derive_id(member.id, member.launch))


def is_in_use(ctx: Context, lease: Lease) -> bool:
    """Return whether a lease is being opened, serves a check, or has a living member."""
    if ctx.locks.held(lease.id):
        return True
    served = f"""SELECT 1 FROM leases JOIN members ON members.id = member_id AND members.launch = leases.launch
        WHERE leases.id = ? AND leases.state = 'running' AND members.{LIVE}"""
    return bool(ctx.store.rows(served, lease.id))


def require_running(ctx: Context, member: Member) -> Lease:
    if lease := find_running(ctx, member):
        return lease
    raise Unavailable("target_unreachable", f"{member.name} is {member.state} on {member.place}, and has no pane.")


def describe_risk(ctx: Context, member: Member) -> str | None:
    """Say what of a member's work may be only on its own machine, if anything."""
    if not (lease := find_running(ctx, member) if member.place and not member.ended else None):
        return None
    if lease.left_out:
        return f"{member.name} has files that are only on {lease.place}: {', '.join(lease.left_out)}"
    if lease.unfinished:
        return f"{member.name} has git's work under way on {lease.place}, where {lease.unfinished}"
    is_silent = seconds_since_touch(locate_sign_of_life(ctx, member)) > 2 * messages.BEAT_SECONDS
    return f"{member.name} may have changes that {lease.place} has not sent" if is_silent else None


def warn_of_risks(ctx: Context, ending: Sequence[Member]) -> None:
    risks = [f"{words}." for member in ending if (words := describe_risk(ctx, member))]
    for member in (each for each in ending if each.place and not each.ended):
        # A host keeps them for a resume.
        if (lease := find_running(ctx, member)) and lease.pod and lease.ignored:
            risks.append(f"{member.name} has ignored files that are only in its pod: {', '.join(lease.ignored)}.")
    if risks:
        ctx.warnings["not_come_home"] = f"{' '.join(risks)} That ends with the member."


def require_all_home(ctx: Context, member_id: str | None) -> None:
    """Refuse to commit or submit a guest's work while a part of it is missing here."""
    lease = LEASES.first(ctx.store, "member_id = ? AND state = 'running'", member_id)
    if lease and lease.unfinished:
        cause, remedy = f"On {lease.place}, {lease.unfinished}.", "Finish that there, and go back to the branch."
        raise Refused("operation_in_progress", cause, remedy=remedy, next_action="finish_git_operation")
    if lease and lease.left_out:
        cause = (
            f"A new file over 20 MiB or a repository of its own is only on {lease.place}: {', '.join(lease.left_out)}."
        )
        remedy = "There, delete or ignore it, remove its .git, or `git add` the file."
        raise Refused("files_not_home", cause, remedy=remedy, next_action="fix_worktree")


def locate_sign_of_life(ctx: Context, member: Member) -> str:
    """Return the file that is touched whenever a member's machine is heard from."""
    return ctx.path("members", member.id, "heard")


def locate_screen(ctx: Context, member: Member) -> str:
    """Return the file with the screen that a member's machine last sent."""
    return ctx.path("members", member.id, f"screen-{member.launch}")


def add(ctx: Context, lease_id: str, place: str, label: str, **fields: Any) -> Lease:
    """Store a lease, and then make its pod if it is on a cluster. Hold the lock `lease_id` until it is running."""
    lease = Lease(id=lease_id, place=place, created_at=time.time(), **fields)
    if place in ctx.config.clusters:
        stem = re.sub(r"[^a-z0-9]+", "-", label.lower())[:40].strip("-") or "member"
        # An earlier try of the same launch may still have a pod.
        lease.pod = f"rostra-{stem}-{derived_id('', lease_id, lease.created_at)[-8:].lower()}"
        lease.kubectl = clusters.open_cluster(ctx, place).kubectl
    if earlier := LEASES.get(ctx.store, lease_id):
        release(ctx, earlier)
    LEASES.insert(ctx.store, lease)
    if lease.pod:
        get_cluster(ctx, lease).create_pod(lease.pod)
    return lease


def update(ctx: Context, lease: Lease, **changes: Any) -> Lease:
    return LEASES.update(ctx.store, lease, **{key: new for key, new in changes.items() if getattr(lease, key) != new})


def get_cluster(ctx: Context, lease: Lease) -> Cluster:
    return Cluster(ctx, lease.place, lease.kubectl)


def get_host(ctx: Context, lease: Lease) -> Host:
    """Return the way to a lease's machine."""
    if lease.pod:
        return Host(name=lease.place, via=[*lease.kubectl, "exec", "-i", lease.pod, "--"])
    return saved_hosts.get(ctx, lease.place)


def ask(ctx: Context, lease: Lease, request: messages.Request, kind: type[T]) -> T:
    return remote.ask(ctx, get_host(ctx, lease), request, kind)


def forward_verb(ctx: Context, member: Member, verb: str, arguments: dict[str, Any], kind: type[T]) -> T:
    """Run a verb that needs a member's pane on its own machine. A mutation is executed unless this is a dry run."""
    lease = require_running(ctx, member)
    execute, host = bool(ctx.operation_id) and not ctx.dry_run, get_host(ctx, lease)
    call = remote.Call(verb, arguments | {"target": lease.id}, execute, ctx.operation_id if execute else None)
    outcome = remote.send_call(ctx, host, call)
    receipt = msgspec.json.decode(msgspec.json.encode(outcome.receipt).replace(lease.id.encode(), member.id.encode()))
    return remote.read_answer(host, outcome._replace(receipt=receipt), kind)


def release(ctx: Context, lease: Lease) -> None:
    """End a lease, and remove what it holds. If that fails, the row stays so that it is tried again."""
    update(ctx, lease, state="ended")
    if lease.pod:
        get_cluster(ctx, lease).delete_pod(lease.pod)
    elif lease.member_id and HOSTS.get(ctx.store, lease.place):
        ask(ctx, lease, messages.Release(lease.id), dict)
    LEASES.delete(ctx.store, "id = ? AND created_at = ?", lease.id, lease.created_at)
