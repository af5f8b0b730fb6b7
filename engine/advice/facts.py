"""Gathers everything that the advice rules look at. It never reads git, tmux or a transcript."""

import time
from typing import NamedTuple

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.accounts import burn_rate, capacity, quota_samples
from rostra.engine.config import layers
from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import prompt_queue
from rostra.engine.drive import run_snapshot
from rostra.engine.drive.run_snapshot import RunSnapshot
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.forge import view as pull_view
from rostra.engine.work import worktree_lookup
from rostra.engine.work.run import night_branch, pauses, runs
from rostra.engine.work.run.drives import DRIVES, Drive
from rostra.engine.workspace.lifetime import cleaning
from rostra.engine.workspace.radar import conflicts
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

SLOW_SETUP_SECONDS = 10
_OF_INTEREST = """standby IS NULL
    AND (state != 'exited' OR NOT stopped OR id IN (SELECT member_id FROM items WHERE body != ''))"""


class CleanableWorktree(NamedTuple):
    name: str
    since: float


class Facts(Struct, kw_only=True):
    now: float
    members: dict[str, Member] = {}
    """The members by id. A stopped member is included only if a prompt waits for it."""
    shared_names: set[str] = set()
    queued: list[prompt_queue.QueueItem] = []
    expired: list[prompt_queue.QueueItem] = []
    run_id: str | None = None
    work: RunSnapshot = RunSnapshot()
    """The unfinished work of the current project's run; empty unless that run is active."""
    drive: Drive | None = None
    supervised: bool = True
    last_round_at: float | None = None
    collisions: list[conflicts.Conflict] = []
    cleanable: list[CleanableWorktree] = []
    nights: list[Worktree] = []
    """The worktrees of the run's own branches."""
    slow_setup: Worktree | None = None
    """The project's newest worktree, if its `setup` was slow and has no `setup_inputs`."""
    pulls: list[pull_view.PullView] = []
    accounts: list[burn_rate.BurnRate] = []
    capacities: list[capacity.Capacity] = []

    @property
    def driven(self) -> bool:
        """Whether the autopilot is on. It then handles tasks and workers, so they need no advice."""
        return self.drive is not None and self.drive.on

    def target(self, member: Member) -> str:
        """Return how a command should name the member: by name if that is unambiguous, otherwise by id."""
        return member.name if member.named and member.name not in self.shared_names else member.id


def _find_slow_setup(ctx: Context) -> Worktree | None:
    newest = WORKTREES.first(ctx.store, "project = ? AND kind = 'work' ORDER BY id DESC", ctx.project)
    if not (newest and newest.state == "ready" and newest.setup_output is not None):
        return None
    slow = (newest.ready_at or 0) - newest.created_at > SLOW_SETUP_SECONDS
    return newest if slow and layers.workspace_settings(ctx.store, ctx.project)[0].setup_inputs is None else None


def gather_facts(ctx: Context) -> Facts:
    run, now = runs.current(ctx), time.time()
    facts = Facts(
        now=now,
        members={member.id: member for member in MEMBERS.select(ctx.store, _OF_INTEREST)},
        shared_names={row[0] for row in ctx.store.rows("SELECT name FROM members GROUP BY name HAVING count(*) > 1")},
        queued=prompt_queue.open_items(ctx),
        expired=prompt_queue.list_expired(ctx),
        collisions=conflicts.list_current(ctx),
        slow_setup=_find_slow_setup(ctx),
        pulls=pull_view.list_views(ctx),
    )
    if run:
        facts.run_id, facts.drive = run.id, DRIVES.get(ctx.store, run.id)
        facts.work = run_snapshot.take_snapshot(ctx, run) if run.state == "active" else RunSnapshot()
        facts.supervised = supervisor_control.is_running_or_starting(ctx)
        facts.last_round_at = pauses.read_last_round(ctx, run.id)
        facts.nights = [each for each in night_branch.list_worktrees(ctx, run.id) if each.state != "removed"]
    # The verdict on a night's worktree lags behind the landings on it.
    if removable := [each for each in cleaning.list_removable(ctx) if each not in facts.nights]:
        ours = worktree_lookup.list_projects(ctx)
        facts.cleanable = [
            CleanableWorktree(each.name, each.verdict_since) for each in removable if each.project in ours
        ]
    sql = (
        f"SELECT DISTINCT backend FROM quota_samples UNION SELECT backend FROM members WHERE {quota_samples.REPORTING}"
    )
    for (backend,) in ctx.store.rows(sql):
        if backend in backends.names(ctx.config.backends):
            facts.capacities += capacity.of_all_accounts(ctx, backend)
    facts.accounts = [burn_rate.for_account(ctx, each) for each in facts.capacities]
    return facts
