"""Present members in listings."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Struct

from rostra.engine.backends.values import State
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.fleet.freshness import Freshness
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.system.text import format_count

GLYPHS = {
    "waiting": "◆",
    "limited": "◷",
    "lost": "✗",
    "unknown": "?",
    "busy": "●",
    "starting": "◌",
    "idle": "○",
    "asleep": "z",
    "exited": "·",
}
"""The symbol of each state, most urgent first."""
MOST_ENDED = 10
CURRENT = f"""id IN (SELECT id FROM members WHERE {LIVE} OR state = 'lost'
    UNION ALL SELECT id FROM members WHERE (asleep OR NOT stopped) AND (asleep OR task_id IS NULL AND exit_code != 0)
    UNION ALL SELECT * FROM (SELECT id FROM members WHERE state = 'exited' ORDER BY state_since DESC LIMIT {MOST_ENDED})
    UNION ALL SELECT member_id FROM open_prompts UNION ALL SELECT member_id FROM worktrees_with_work)"""
"""SQL for a member that is not archived: it runs, has work that waits, has crashed, or is among the last that ended."""
COLUMNS = ("name", "backend", "state", "state_since", "pane_id", "branch", "context_pct", "queued", "cwd", "place")

Archived = Annotated[bool, arg("Add the members that ended earlier, and have no work that waits.")]


class MemberView(Struct, kw_only=True):
    id: str
    name: str
    backend: str
    origin: str
    state: State | Literal["asleep"]
    state_since: float
    reason: str | None = None
    freshness: Freshness
    pane_id: str | None = None
    session_id: str | None = None
    project: str
    cwd: str
    branch: str | None = None
    account: str | None = None
    role: str | None = None
    task_id: str | None = None
    permissions: str | None = None
    host: str | None = None
    place: str | None = None
    """The cluster or host that `--on` named."""
    cpu_pct: float | None = None
    memory_bytes: int | None = None
    tokens: int | None = None
    context_pct: float | None = None
    limited_until: float | None = None
    dialog_id: str | None = None
    exit_code: int | None = None
    unseen: bool = False
    """Whether a turn has ended and no one has looked since."""
    queued: int = 0
    """The number of prompts that wait for it, or whose delivery is unknown."""
    held_because: str | None = None
    """Why a prompt would wait just now."""


def member_view(member: Member, freshness: Freshness, queued: int = 0) -> MemberView:
    same = {name: getattr(member, name) for name in MemberView.__struct_fields__ if name in Member.__struct_fields__}
    same["state"] = "asleep" if member.asleep else member.state
    if member.state == "idle":
        # A short turn can pass between two looks at the pane, and then shows only in the agent's record.
        same["state_since"] = max(member.state_since, member.progress_at or 0)
    return MemberView(
        **same,
        freshness=freshness,
        cpu_pct=member.load.cpu_pct if member.load else None,
        memory_bytes=member.load.memory_bytes if member.load else None,
        tokens=member.usage.tokens if member.usage else None,
        context_pct=member.usage.context_pct if member.usage else None,
        dialog_id=member.dialog.id if member.dialog else None,
        queued=queued,
        held_because=member.blocker,
    )


def urgency_key(member: MemberView) -> tuple[float, float, str]:
    """Return the sort key that puts the most urgent member first.

    A finished turn that no one has seen comes before members still at work. Ties go to the longest in its state.
    """
    order = list(GLYPHS)
    rank = (
        order.index("busy") - 0.5 if member.unseen and member.state in ("idle", "asleep") else order.index(member.state)
    )
    return rank, member.state_since, member.id


def list_members(ctx: Context, freshness: Freshness, where: str = "1", *values: object) -> list[MemberView]:
    """Return the views of the members that match an SQL condition, most urgent first."""
    sql = "SELECT member_id FROM open_prompts WHERE is_queued"
    queued = Counter(row[0] for row in ctx.store.rows(sql))
    members = MEMBERS.select(ctx.store, f"standby IS NULL AND ({where})", *values)
    return sorted((member_view(member, freshness, queued[member.id]) for member in members), key=urgency_key)


def describe_archived(ctx: Context, where: str = "1", *values: object) -> str:
    count = MEMBERS.count(ctx.store, where, *values) - MEMBERS.count(ctx.store, f"{where} AND {CURRENT}", *values)
    return f"{format_count(count, 'member')} that ended earlier: add --archived to list them too." if count else ""


def count_by_state(members: list[MemberView]) -> dict[str, int]:
    found = Counter[str](member.state for member in members)
    return {state: number for state in GLYPHS if (number := found[state])}
