"""One snapshot of all that the rules look at. It comes from the store alone: no git, tmux or transcript is read."""

import time
from typing import NamedTuple

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.accounts import burn, capacity, samples
from rostra.engine.core.context import Context
from rostra.engine.delivery import items
from rostra.engine.drive import outlook
from rostra.engine.drive.outlook import Outlook
from rostra.engine.drive.state import DRIVES, Drive
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.supervisor import control
from rostra.engine.system.stamps import age
from rostra.engine.work import runs
from rostra.engine.workspace import cleaning, conflicts, places


class Leftover(NamedTuple):
    name: str
    since: float


class Facts(Struct, kw_only=True):
    now: float
    members: dict[str, Member] = {}
    """The whole fleet, by id."""
    queued: list[items.Item] = []
    run_id: str | None = None
    work: Outlook = Outlook()
    """Of the current project's run, while that is active."""
    drive: Drive | None = None
    supervised: bool = True
    collisions: list[conflicts.Conflict] = []
    cleanable: list[Leftover] = []
    accounts: list[burn.Burn] = []
    capacities: list[capacity.Capacity] = []

    @property
    def driven(self) -> bool:
        """Then the autopilot sees to tasks and workers, and what it will do needs no advice."""
        return self.drive is not None and self.drive.on

    def target(self, member: Member) -> str:
        """For a command: its name where nothing else could be meant."""
        namesakes = sum(each.name == member.name for each in self.members.values())
        return member.name if namesakes == 1 and member.named else member.id


def gather(ctx: Context) -> Facts:
    run, now = runs.current(ctx), time.time()
    facts = Facts(
        now=now,
        members={member.id: member for member in MEMBERS.select(ctx.store, "state != 'exited' OR NOT stopped")},
        queued=items.open_items(ctx),
        collisions=conflicts.current(ctx),
    )
    if run:
        facts.run_id, facts.drive = run.id, DRIVES.get(ctx.store, run.id)
        facts.work = outlook.of(ctx, run) if run.state == "active" else Outlook()
        facts.supervised = bool(control.running(ctx)) or age(control.starting_path(ctx)) < control.WANTED_SECONDS
    if removable := cleaning.cleanable(ctx):
        ours = places.projects(ctx)
        facts.cleanable = [Leftover(each.name, each.verdict_since) for each in removable if each.project in ours]
    sql = f"SELECT DISTINCT backend FROM quota_samples UNION SELECT backend FROM members WHERE {samples.REPORTING}"
    for (backend,) in ctx.store.rows(sql):
        if backend in backends.names(ctx.config.backends):
            facts.capacities += capacity.everything(ctx, backend)
    facts.accounts = [burn.of(ctx, each) for each in facts.capacities]
    return facts
