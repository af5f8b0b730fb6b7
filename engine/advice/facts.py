"""One snapshot of all that the rules look at. It comes from the store alone: no git, tmux or transcript is read."""

import time
from typing import NamedTuple

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.accounts import burn_rate, capacity, quota_samples
from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import prompt_queue
from rostra.engine.drive import run_snapshot
from rostra.engine.drive.run_snapshot import Outlook
from rostra.engine.drive.state import DRIVES, Drive
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.system.timestamp_files import age
from rostra.engine.work import runs, worktree_lookup
from rostra.engine.workspace import cleaning, conflicts

_OF_INTEREST = "state != 'exited' OR NOT stopped OR id IN (SELECT member_id FROM items WHERE stage != 'done')"


class Leftover(NamedTuple):
    name: str
    since: float


class Facts(Struct, kw_only=True):
    now: float
    members: dict[str, Member] = {}
    """By id; of those that were stopped, only the ones that a prompt waits for."""
    shared_names: set[str] = set()
    queued: list[prompt_queue.Item] = []
    run_id: str | None = None
    work: Outlook = Outlook()
    """Of the current project's run, while that is active."""
    drive: Drive | None = None
    supervised: bool = True
    collisions: list[conflicts.Conflict] = []
    cleanable: list[Leftover] = []
    accounts: list[burn_rate.Burn] = []
    capacities: list[capacity.Capacity] = []

    @property
    def driven(self) -> bool:
        """Then the autopilot sees to tasks and workers, and what it will do needs no advice."""
        return self.drive is not None and self.drive.on

    def target(self, member: Member) -> str:
        """For a command: its name where nothing else could be meant."""
        return member.name if member.named and member.name not in self.shared_names else member.id


def gather(ctx: Context) -> Facts:
    run, now = runs.current(ctx), time.time()
    facts = Facts(
        now=now,
        members={member.id: member for member in MEMBERS.select(ctx.store, _OF_INTEREST)},
        shared_names={row[0] for row in ctx.store.rows("SELECT name FROM members GROUP BY name HAVING count(*) > 1")},
        queued=prompt_queue.open_items(ctx),
        collisions=conflicts.current(ctx),
    )
    if run:
        facts.run_id, facts.drive = run.id, DRIVES.get(ctx.store, run.id)
        facts.work = run_snapshot.of(ctx, run) if run.state == "active" else Outlook()
        facts.supervised = (
            bool(supervisor_control.running(ctx))
            or age(supervisor_control.starting_path(ctx)) < supervisor_control.WANTED_SECONDS
        )
    if removable := cleaning.cleanable(ctx):
        ours = worktree_lookup.list_projects(ctx)
        facts.cleanable = [Leftover(each.name, each.verdict_since) for each in removable if each.project in ours]
    sql = (
        f"SELECT DISTINCT backend FROM quota_samples UNION SELECT backend FROM members WHERE {quota_samples.REPORTING}"
    )
    for (backend,) in ctx.store.rows(sql):
        if backend in backends.names(ctx.config.backends):
            facts.capacities += capacity.everything(ctx, backend)
    facts.accounts = [burn_rate.of(ctx, each) for each in facts.capacities]
    return facts
