"""The list of members, by project."""

import os
import time
from collections.abc import Callable
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from rich.cells import cell_len

from rostra.engine.system.text import format_duration
from rostra.engine.verbs.dash import GLYPHS, DashResult, MemberView, urgency_key
from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

SORTS: dict[str, Callable[[MemberView], Any]] = {
    "urgency": urgency_key,
    "name": lambda member: (member.name.lower(), member.id),
    "latest change": lambda member: -member.state_since,
    "context": lambda member: -(member.context_pct or 0),
    "cpu": lambda member: -(member.cpu_pct or 0),
}


class Column(NamedTuple):
    title: str
    width: int
    room: int
    """The width that the list needs, beyond its names, for this to be shown."""
    cell: Callable[[MemberView], tuple[str, str]]


def format_amount(number: float | None, step: int = 1000) -> str:
    for power, unit in ((3, "G"), (2, "M"), (1, "k")):
        if number and number >= step**power:
            return f"{number / step**power:.{1 if number < 9.95 * step**power else 0}f}{unit}"
    return "" if number is None else f"{number:.0f}"


def _format_percent(value: float | None, high: float) -> tuple[str, str]:
    return ("", "") if value is None else (f"{value:.0f}%", "warn bold" if value >= high else "muted")


_FIGURES = (
    Column("account", 9, 90, lambda member: (member.account or "", "muted")),
    Column("tokens", 6, 80, lambda member: (format_amount(member.tokens), "muted")),
    Column("cpu", 4, 58, lambda member: _format_percent(member.cpu_pct, 100)),
    Column("mem", 5, 58, lambda member: (format_amount(member.memory_bytes, 1024), "muted")),
    Column("ctx", 4, 30, lambda member: _format_percent(member.context_pct, 80)),
)


def project_key(member: MemberView) -> tuple[str, str, str]:
    """Return the key by which members are grouped: host, project name and project path."""
    return member.host or "", os.path.basename(member.project) or member.project, member.project


class MemberList(RowList[MemberView]):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda member: member.id, self._draw_member, moved=moved, id="fleet", classes="panel")
        self.always_lit, self.order = True, "urgency"
        self._board, self._filter, self._names = DashResult.empty(), "", 8

    def show_board(self, board: DashResult, filter_text: str) -> None:
        self._board, self._filter = board, filter_text
        words = filter_text.lower().split()
        listed = [each for each in board.members if all(word in self._searched(each) for word in words)]
        listed = sorted(sorted(listed, key=SORTS[self.order]), key=project_key)
        self.marked &= {member.id for member in board.members}
        self._names = max([8, *(cell_len(member.name[:24]) for member in listed)])
        hosts, rows = {host.name: host for host in board.hosts}, list[MemberView | Heading]()
        for (host, project, _), group in groupby(listed, key=project_key):
            members = list(group)
            stale = any(member.freshness == "STALE" for member in members)
            state = (" · STALE", "bad bold") if stale else (" · CACHED", "muted")
            line: Line = [(f" {project}", "bold"), *([(f" @ {host}", "special"), state] if host else [])]
            rows += [Heading([])] if rows and self.size.height > 16 else []
            rows += [Heading(line if rows else self._with_titles(line)), *members]
        for name in () if words else hosts:
            if hosts[name].error and not hosts[name].member_count:
                rows.append(Heading([(f" @ {name}", "special"), (" · STALE", "bad bold")]))
        self.show(rows if listed else [])
        facts = [f"/{filter_text}: {len(listed)} of {len(board.members)}"] if words else []
        facts += [f"by {self.order}"] if self.order != "urgency" else []
        facts += [f"{len(self.marked)} marked"] if self.marked else []
        styled_text.set_title(self, "fleet", " · ".join(facts))

    def on_resize(self) -> None:
        self.show_board(self._board, self._filter)

    def _searched(self, member: MemberView) -> str:
        parts = (member.name, member.backend, member.state, member.branch, member.account, member.role)
        return " ".join(
            filter(None, (*parts, *project_key(member)[:2], self._board.tasks.get(member.task_id or "")))
        ).lower()

    def _figures(self, width: int) -> list[Column]:
        return [column for column in _FIGURES if width - self._names >= column.room]

    def _with_titles(self, line: Line) -> Line:
        width = self.scrollable_content_region.width
        titles = "".join(styled_text.fit(each.title, each.width + 1, right=True) for each in self._figures(width - 1))
        return styled_text.justify(line, [(f"{titles} ", "muted")], width)

    def _draw_member(self, member: MemberView, width: int) -> Line:
        shell = cast("Shell", self.app)
        faded = member.state == "exited" or member.freshness == "STALE" or shell.poller.stale
        look = "muted" if faded else styled_text.STATE_STYLES[member.state]
        calls = member.state == "waiting" or member.unseen
        names = min(self._names, max(8, width // 4))
        left: Line = [
            (f"{GLYPHS[member.state]} ", look),
            (styled_text.fit(member.name, names) + "  ", "muted" if faded else "bold" if calls else ""),
            (styled_text.fit(member.backend, 8) + "  " if width - names >= 46 else "", "muted"),
            (styled_text.fit(member.state, 9), f"{look} bold" if member.state == "waiting" else look),
            (styled_text.fit(styled_text.format_age(member.state_since), 3, right=True) + "  ", "muted"),
        ]
        mail = self._board.mail.get(member.id)
        flags = (("★", member.unseen, "good"), (f"»{member.queued}", member.queued, "warn"))
        flags += ((f"✉ {mail}", mail, "accent"), ("✎", member.id in shell.drafts, "special"))  # type: ignore[assignment]
        left += [(f"{flag} ", style) for flag, present, style in flags if present]
        right: Line = []
        for column in self._figures(width):
            text, style = column.cell(member)
            right.append((" " + styled_text.fit(text, column.width, right=True), style))
        return styled_text.justify([*left, self._note(member)], [*right, (" ", "")], width)

    def _note(self, member: MemberView) -> tuple[str, str]:
        if member.limited_until:
            return f"reset in {format_duration(member.limited_until - time.time())}", "special"
        if title := self._board.tasks.get(member.task_id or ""):
            return title, ""
        return member.reason or member.role or member.branch or "", "muted"
