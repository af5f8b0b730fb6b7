"""What a row of the dash tells: the cells at its right edge, and the line that says what its agent is at."""

import time
from collections.abc import Callable
from typing import NamedTuple

from rostra.engine.system.text import format_duration
from rostra.engine.verbs.dash import ENDED, MemberView
from rostra.tui.dash import pull_requests
from rostra.tui.dash.rows import Row
from rostra.tui.review.file_lines import format_counts
from rostra.tui.styled_text import Line

_ACTIVITIES = {"question": ("", "warn"), "prompt": ("› ", "muted"), "tool_call": ("", "muted")}
_ACTIVITIES |= {"answer": ("", "muted"), "error": ("✗ ", "bad")}


class Cell(NamedTuple):
    """A column of the list. It is as wide as its widest entry, and takes no room while all are empty."""

    title: str
    room: int
    """The width that the list needs, beyond its names, for this to be shown."""
    format: Callable[[Row], Line]
    worth: int = 0
    """Short of room, the cell with the least goes first."""


def format_amount(number: float | None, step: int = 1000) -> str:
    for power, unit in ((3, "G"), (2, "M"), (1, "k")):
        if number and number >= step**power:
            return f"{number / step**power:.{1 if number < 9.95 * step**power else 0}f}{unit}"
    return "" if number is None else f"{number:.0f}"


def _format_percent(value: float | None, high: float) -> tuple[str, str]:
    return ("", "") if value is None else (f"{value:.0f}%", "warn bold" if value >= high else "muted")


def _of_member(format: Callable[[MemberView], tuple[str, str]]) -> Callable[[Row], Line]:
    return lambda row: [format(row.member)] if row.member else []


def _format_check(row: Row) -> Line:
    if not (worktree := row.worktree):
        return []
    passed = "muted" if worktree.target_moved_since_check else "good"
    check = {"passed": ("✓", passed), "failed": ("✗", "bad bold")}.get(worktree.check or "", ("", ""))
    return [("↯" if worktree.conflicts else "", "bad bold"), check]


def _format_extras(row: Row) -> Line:
    if not (worktree := row.worktree):
        return []
    words = ["race" if worktree.race else "", f":{worktree.port}" if worktree.running else ""]
    return [(" ".join(filter(None, words)), "special")]


def format_lines_changed(row: Row) -> Line:
    worktree = row.worktree
    return (
        format_counts(worktree.added or 0, worktree.removed or 0)
        if worktree and (worktree.added or worktree.removed)
        else []
    )


CELLS = [
    Cell("account", 110, _of_member(lambda member: ((member.account or "")[:12], "muted"))),
    Cell("tokens", 90, _of_member(lambda member: (format_amount(member.tokens), "muted"))),
    Cell("cpu", 80, _of_member(lambda member: _format_percent(member.cpu_pct, 100))),
    Cell("mem", 80, _of_member(lambda member: (format_amount(member.memory_bytes, 1024), "muted"))),
    Cell("ctx", 48, _of_member(lambda member: _format_percent(member.context_pct, 80))),
    Cell("", 30, _format_extras),
    Cell("", 0, _format_check, 3),
    Cell("", 0, format_lines_changed, 1),
    # Last, so that the local check's mark is not read as the pull request's.
    Cell("", 0, pull_requests.format_cell, 2),
]


def format_setup(row: Row) -> tuple[str, str, str]:
    """Return the sign, the words and the style for a worktree that is not ready."""
    if row.worktree and row.worktree.setup_since:
        return "◌", f"setting up {format_duration(time.time() - row.worktree.setup_since)}", "accent"
    return "✗", "setup failed", "bad"


def format_note(row: Row) -> Line:
    """Format what a row's agent asks, does or last said; failing that, why it is in its state, or its task."""
    if row.worktree and row.setup and (row.setup == "running" or not row.member):
        return [("".join((row.worktree.setup_output or "").strip().splitlines()[-1:]), "muted")]
    if (member := row.member) is None:
        assert row.worktree
        way = " → ".join(filter(None, (row.worktree.branch or "no branch", row.worktree.target)))
        return [(row.worktree.problem or way, "muted")]
    if member.limited_until:
        return [(f"reset in {format_duration(member.limited_until - time.time())}", "special")]
    if row.folder_gone:
        return [("its folder was removed", "muted")]
    if row.setup and member.state in ENDED:
        return [("✗ setup failed", "bad")]
    if (told := row.activity) and (told.kind == "question" or member.state in ("busy", "idle", "asleep", "exited")):
        sign, look = _ACTIVITIES[told.kind]
        return [(sign + told.text, "" if member.unseen and told.kind == "answer" else look)]
    return [(member.reason or row.task or member.role or member.branch or "", "muted")]
