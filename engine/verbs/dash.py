import os
import shutil
from typing import Annotated, Literal, get_args

from msgspec import Struct

from rostra.engine import backends
from rostra.engine.accounts import capacity
from rostra.engine.accounts.capacity import Capacity
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.delivery import view as item_view
from rostra.engine.delivery.prompt_queue import HELD
from rostra.engine.fleet import activity, freshness, remote_fleets, view
from rostra.engine.fleet.activity import Activity
from rostra.engine.fleet.members import ENDED, LIVE, MEMBERS
from rostra.engine.fleet.view import GLYPHS, MemberView, urgency_key
from rostra.engine.forge.view import PullView, list_views
from rostra.engine.hosts.saved_hosts import HOSTS
from rostra.engine.mail.sending import unread_counts
from rostra.engine.work.assignment import member_work
from rostra.engine.workspace import listing
from rostra.engine.workspace.drift import Drift, list_drifted
from rostra.engine.workspace.lifetime import removed as removed_worktrees
from rostra.engine.workspace.listing import WorktreeView

# The result, and the terms that a front end needs to present it.
__all__ = [
    "ENDED",
    "GLYPHS",
    "HELD",
    "Activity",
    "Capacity",
    "DashResult",
    "Drift",
    "MemberView",
    "PullView",
    "WorktreeView",
    "urgency_key",
    "verb",
]

Part = Literal["fleet", "items", "accounts", "programs", "removed"]


class Request(Struct):
    cached: Annotated[bool, arg("With --json: print what is stored, without asking tmux or the hosts.")] = False
    part: Annotated[list[Part], arg("With --json: fill in only this part.")] = []
    popup: Annotated[bool, arg("For a tmux popup: close once Enter has gone to a member.")] = False
    sidebar: Annotated[bool, arg("For a narrow tmux pane: Enter moves it beside the member's own pane.")] = False


class DashResult(Result, kw_only=True):
    freshness: freshness.Freshness
    counts: dict[str, int]
    members: list[MemberView]
    """Of this machine and of every host, most urgent first."""
    hosts: list[remote_fleets.HostView]
    tasks: dict[str, str]
    """The titles of the members' tasks, by id."""
    mail: dict[str, int]
    """Unread messages, by member id or `operator`."""
    items: list[item_view.ItemView]
    """Prompts on their way."""
    cut_off: list[str] = []
    """The ids of the members that `resume --all` would bring back."""
    activities: dict[str, Activity] = {}
    """What each member of this machine asks, does or last said, by its id."""
    worktrees: list[WorktreeView] = []
    """Those of every project on this machine, as they were last read."""
    pull_requests: list[PullView] = []
    """The newest of each worktree, as last polled."""
    drifted: list[Drift] = []
    """The target branches that are ahead of their upstreams or behind them, as of the last fetch."""
    folder_gone: list[str] = []
    """The ids of the members that have ended and whose folder no longer exists."""
    accounts: list[Capacity] = []
    removed: list[removed_worktrees.RemovedView] = []
    """The worktrees that `workspace restore` can bring back."""
    installed: list[str] = []
    """The backends whose programs are installed."""
    missing: dict[str, str] = {}
    """What must be installed before any member can start, each with the command that installs it."""

    @classmethod
    def empty(cls) -> "DashResult":
        return cls(freshness="CACHED", counts={}, members=[], hosts=[], tasks={}, mail={}, items=[])


@query(
    Request,
    DashResult,
    OPERATOR,
    terminal=True,
    columns={"members": view.COLUMNS, "items": item_view.COLUMNS},
    examples=["rostra dash", "rostra dash --json", "rostra dash --json --cached --part accounts"],
)
def verb(ctx: Context, request: Request) -> DashResult:
    """Open the dash, a live view of the fleet.

    With --json or in a pipe, print its data once.
    """
    shown, parts = DashResult.empty(), request.part or get_args(Part)
    if request.cached:
        shown.freshness = freshness.of_stored(ctx)
    else:
        shown.freshness = freshness.refresh(ctx)
        remote_fleets.wait_for_hosts(ctx)
    if "fleet" in parts:
        _add_fleet(ctx, shown)
    if "items" in parts:
        shown.items = item_view.item_views(ctx, item_view.open_items_for_target(ctx, None))
    if "accounts" in parts:
        shown.accounts = capacity.of_all_accounts(ctx)
    if "removed" in parts:
        shown.removed = removed_worktrees.list_restorable(ctx)
    if "programs" in parts:
        _add_programs(ctx, shown)
    return shown


_OF_STANDBYS = (
    "SELECT path FROM present_worktrees CROSS JOIN members ON members.id = member_id WHERE standby IS NOT NULL"
)


def _add_fleet(ctx: Context, shown: DashResult) -> None:
    hosts = HOSTS.select(ctx.store, "1 ORDER BY name")
    local = view.list_members(ctx, "LIVE" if shown.freshness == "LIVE" else "CACHED", view.CURRENT)
    shown.members = sorted(local + remote_fleets.member_views(hosts), key=urgency_key)
    shown.counts = view.count_by_state(shown.members)
    shown.hosts = [remote_fleets.host_view(host) for host in hosts]
    titles = ctx.store.rows(
        f"SELECT id, title FROM tasks WHERE id IN (SELECT task_id FROM members WHERE {view.CURRENT})"
    )
    shown.tasks = dict(map(tuple, titles))
    shown.mail = unread_counts(ctx.store)
    hidden = {path for (path,) in ctx.store.rows(_OF_STANDBYS)}
    shown.activities = activity.list_activities(ctx)
    shown.worktrees = [each for each in listing.list_cached(ctx) if each.path not in hidden]
    shown.pull_requests = list_views(ctx)
    projects = {each.project for each in local} | {each.project for each in shown.worktrees}
    shown.drifted = [each for project in sorted(projects) for each in list_drifted(ctx, project)]
    shown.folder_gone = [each.id for each in local if each.state in ENDED and not os.path.isdir(each.cwd)]
    if MEMBERS.count(ctx.store, f"NOT ({LIVE}) AND NOT stopped"):
        shown.cut_off = [member.id for member in member_work.list_interrupted(ctx)]
    if not shown.members:
        shown.message = "No agents in tmux. Start one with `rostra member create NAME -x`."


def _add_programs(ctx: Context, shown: DashResult) -> None:
    every = [ctx.backend(name) for name in backends.relevant_names(ctx.config.backends, os.environ)]
    shown.installed = [backend.name for backend in every if shutil.which(backend.program)]
    if not shown.installed:
        shown.missing = {backend.name: backend.install_hint for backend in every if backend.install_hint}
    if not shutil.which("tmux"):
        shown.missing["tmux"] = "apt install tmux, or brew install tmux"
