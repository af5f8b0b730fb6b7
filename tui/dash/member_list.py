"""The list of members and worktrees, by project. A row has two lines while all of them fit."""

from collections.abc import Callable
from itertools import groupby
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len

from rostra.engine.verbs.dash import GLYPHS, DashResult, Drift, MemberView
from rostra.tui import styled_text
from rostra.tui.dash import cells, rows
from rostra.tui.dash.cells import Cell
from rostra.tui.dash.rows import Row, project_key
from rostra.tui.review import comments
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import Heading, RowList

if TYPE_CHECKING:
    from rostra.tui.app import Shell

NOTE_CELLS = 22
"""The room that a row of one line keeps for what its agent is at."""
STATE_CELLS = 23
"""The room for a row's sign, state, age and star, with the gaps."""
SHORT_NAME_CELLS = 12


def _format_drift(drift: Drift) -> tuple[str, str]:
    counts = "".join(f" {arrow}{count}" for arrow, count in (("↓", drift.behind), ("↑", drift.ahead)) if count)
    return f"  {drift.branch}{counts}", "warn"


class MemberList(RowList[Row]):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__(lambda row: row.id, self._draw_row, moved=moved, id="fleet", classes="panel")
        self.always_lit, self.order = True, "urgency"
        self.room = 0
        """The lines that the list may take."""
        self.total = 0
        """How many rows there are, whether or not they fit the filter."""
        self._board, self._filter, self._names, self._tall = DashResult.empty(), "", 8, False
        self._cells: list[tuple[Cell, int]] = []
        self._shows_state = True

    @property
    def members(self) -> list[MemberView]:
        return [row.member for row in self.values if row.member]

    def show_board(self, board: DashResult, filter_text: str) -> None:
        self._board, self._filter = board, filter_text
        words, every = filter_text.lower().split(), rows.list_rows(board)
        cleaned = 0 if words else sum(map(rows.is_cleaned_up, every))
        every = [row for row in every if words or not rows.is_cleaned_up(row)]
        self.total = len(every)
        listed = sorted((row for row in every if rows.match_filter(row, words)), key=rows.SORTS[self.order])
        listed.sort(key=project_key)
        self.marked &= {row.id for row in every}
        self._tall = 2 * len(every) + 2 * len(set(map(project_key, every))) - 1 <= self.room
        self._measure(listed)
        hosts, lines = {host.name: host for host in board.hosts}, list[Row | Heading]()
        for (host, project, _), group in groupby(listed, key=project_key):
            here = list(group)
            stale = any(row.member and row.member.freshness == "STALE" for row in here)
            state = (" · STALE", "bad bold") if stale else (" · CACHED", "muted")
            line: Line = [(f" {project}", "bold"), *([(f" @ {host}", "special"), state] if host else [])]
            line += [_format_drift(each) for each in board.drifted if not host and each.project == here[0].project]
            lines += [Heading([])] if lines and self.size.height > 16 else []
            lines.append(Heading(line if lines else self._with_titles(line)))
            for row in here:
                lines += [row, Heading([("   ", ""), *cells.format_note(row)], row.id)] if self._tall else [row]
        for name in () if words else hosts:
            if hosts[name].error and not hosts[name].member_count:
                lines.append(Heading([(f" @ {name}", "special"), (" · STALE", "bad bold")]))
        before = self.selected
        self.show(lines if listed else [])
        if before and before.worktree and not self.get(before.id):
            # A worktree's row takes another id when an agent starts in it, or is deleted.
            self.select(next((row.id for row in listed if row.folder == before.folder), self.selected_id))
        facts = [f"/{filter_text}: {len(listed)} of {len(every)}"] if words else []
        facts += [f"{cleaned} cleaned up"] if cleaned else []
        facts += [f"by {self.order}"] if self.order != "urgency" else []
        facts += [f"{len(self.marked)} marked"] if self.marked else []
        styled_text.set_title(self, "fleet", " · ".join(facts))

    def on_resize(self) -> None:
        self.show_board(self._board, self._filter)

    def _measure(self, listed: list[Row]) -> None:
        """Choose the width of the names, and the cells that there is room for."""
        width = self.size.width
        longest = max([8, *(cell_len(row.name[:28]) for row in listed)])
        self._names = min(longest, max(8, width * 2 // 5 if self._tall or width < 50 else width // 4))
        room, self._cells = width - self._names - (0 if self._tall else NOTE_CELLS), []
        for cell in cells.CELLS:
            if max(0, room) >= cell.room and (
                most := max([0, *(styled_text.width(cell.format(row)) for row in listed)])
            ):
                self._cells.append((cell, max(most, len(cell.title))))
        self._shows_state = room - (0 if self._tall else 8) >= 20
        # The state and the star come first. Long names give way to the cells, and then the cells do.
        while (lacking := self._count_lacking(width)) > 0 and self._cells:
            if self._names > SHORT_NAME_CELLS:
                self._names = max(SHORT_NAME_CELLS, self._names - lacking)
            else:
                self._cells.remove(min(self._cells, key=lambda each: each[0].worth))

    def _count_lacking(self, width: int) -> int:
        state = STATE_CELLS if self._shows_state else STATE_CELLS - 9
        return self._names + state + sum(most + 1 for _, most in self._cells) - width

    def _with_titles(self, line: Line) -> Line:
        titles = "".join(styled_text.fit(cell.title, width + 1, right=True) for cell, width in self._cells)
        return styled_text.justify(line, [(f"{titles} ", "muted")], self.size.width - 1)

    def _draw_row(self, row: Row, width: int) -> Line:
        right: Line = []
        for cell, most in self._cells:
            line = cell.format(row)
            right += [(" " * (most + 1 - styled_text.width(line)), ""), *line]
        spare = width - self._names - styled_text.width(right) - (0 if self._tall else NOTE_CELLS + 8)
        left = [*self._format_state(row, spare), *self._format_flags(row)]
        if not self._tall and width - styled_text.width(left) - styled_text.width(right) > 8:
            left += cells.format_note(row)
        elif self._tall and row.task and row.activity:
            left.append((row.task, "muted"))
        return styled_text.justify(left, [*right, (" ", "")], width)

    def _format_state(self, row: Row, spare: int) -> Line:
        """Format the sign, name, backend, state and age. The backend needs `spare` cells."""
        name = styled_text.fit(row.name, self._names) + " "
        if row.setup == "running" or (row.setup and not row.member):
            sign, words, look = cells.format_setup(row)
            return [(f"{sign} ", look), (name, ""), (f" {words} ", look)]
        if (member := row.member) is None:
            return [
                ("· ", "muted"),
                (name, ""),
                (" no agent " if self._tall or self._shows_state else "     ", "muted"),
            ]
        faded = member.state == "exited" or member.freshness == "STALE" or cast("Shell", self.app).poller.stale
        look = "muted" if faded else styled_text.STATE_STYLES[member.state]
        calls = member.state == "waiting" or member.unseen
        return [
            (f"{GLYPHS[member.state]} ", look),
            (name, "muted" if faded else "bold" if calls else ""),
            (f" {styled_text.fit(member.backend, 8)}" if spare >= 33 else "", "muted"),
            (f" {member.state:<8}" if self._shows_state else "", f"{look} bold" if member.state == "waiting" else look),
            (styled_text.fit(styled_text.format_age(member.state_since), 4, right=True) + " ", "muted"),
        ]

    def _format_flags(self, row: Row) -> Line:
        drafts, member, mail = cast("Shell", self.app).drafts, row.member, self._board.mail.get(row.id)
        flags = (
            ("★", member and member.unseen, "good"),
            ("!", row.worktree and row.worktree.checkpoint_trouble, "bad"),
            (f"»{member and member.queued}", member and member.queued, "warn"),
            (f"✉ {mail}", mail, "accent"),
            ("✎", row.id in drafts or comments.has_comments(drafts, row.subject), "special"),
        )
        return [(f"{flag} ", style) for flag, present, style in flags if present]
