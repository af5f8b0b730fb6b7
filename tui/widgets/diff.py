"""A git diff with line numbers, highlighted code and a cursor. Long lines wrap, and a wide one stands side by side."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets import diff_code, diff_lines
from rostra.tui.widgets.diff_lines import DiffLine
from rostra.tui.widgets.row_list import Heading, RowList

SIDE_BY_SIDE_CELLS = 140
_SIGNS = {"+": "good", "-": "bad", " ": "muted"}
_GUTTER = 7


class DiffView(RowList[DiffLine]):
    """Shows a diff. `selected` is the line under the cursor; of two that stand side by side, the new one."""

    def __init__(
        self, *, moved: Callable[[], object] = lambda: None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(lambda line: line.id, self._draw_line, moved=moved, id=id, classes=classes)
        self.flagged: Collection[str] = ()
        """The ids of the lines that have changed since the user read them."""
        self.sought = ""
        """Text to mark wherever it stands, in lower case."""
        self.folded: frozenset[str] = frozenset()
        """The files of which only the heading is shown."""
        self.wants_sides: bool | None = None
        """Whether old and new stand side by side. None leaves that to the width."""
        self.selection_start: str | None = None
        """The id of the line at which a selection of several lines began."""
        self._lines: Sequence[DiffLine] = ()
        self._notes: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {})
        self._layout: object = None
        self._totals = Counter[tuple[str, str]]()
        self._pairs: list[tuple[DiffLine | None, DiffLine | None]] = []
        self._others: dict[str, DiffLine] = {}
        """Each changed line's counterpart, by its id."""
        self._split: set[str] = set()
        """The files that stand side by side."""
        self._starts: dict[str, tuple[int, str]] = {}
        """The row of each file's heading, and the id of its first changed line."""

    @property
    def has_sides(self) -> bool:
        return self.size.width >= SIDE_BY_SIDE_CELLS if self.wants_sides is None else self.wants_sides

    def show_diff(self, lines: Sequence[DiffLine], comments: Mapping[str, str], marks: Mapping[str, str] = {}) -> None:
        """Show a diff, with each comment and mark under the line whose id is its key. It opens on its first change."""
        if lines is not self._lines:
            self._lines, self._layout, self._pairs = lines, None, list(diff_lines.pair_lines(lines))
            self._totals = Counter((line.path, line.kind) for line in lines)
            changed = [(old, new) for old, new in self._pairs if old and new and old is not new]
            self._others = {one.id: other for pair in changed for one, other in (pair, pair[::-1])}
            self.select_from(None)
        self._notes, opening = (comments, marks), self.selected_id is None
        self.lay_out()
        if opening and lines and self.selected_id == lines[0].id:
            self.go_to_file(lines[0].path)

    def lay_out(self) -> None:
        """Build the rows again, if anything that they depend on has changed."""
        layout = self.size.width, self.has_sides, self.folded, self._notes
        if layout == self._layout and (self.selected_id or not self._lines):
            return self.repaint()
        self._layout, self._starts, rows = layout, {}, list[DiffLine | Heading]()
        # A new or a deleted file has only one side.
        paths = {path for path, _ in self._totals} if self.has_sides else set()
        self._split = {path for path in paths if sum(bool(self._totals[path, kind]) for kind in "+- ") > 1}
        beside = {old.id for old, new in self._pairs if old and new and old is not new and old.path in self._split}
        # In a file that is not split, no line has a counterpart.
        for line in (each for old, new in self._pairs if (each := new or old)) if self._split else self._lines:
            if line.kind == "file" or line.path not in self.folded:
                self._add_rows(rows, line)
        if self.selected_id in beside:
            self.selected_id = self._others[self.selected_id].id
        return self.show(rows)

    def _add_rows(self, rows: list[DiffLine | Heading], line: DiffLine) -> None:
        rows += [Heading([]), line] if line.kind == "file" and rows else [line]
        top, first = self._starts.setdefault(line.path, (len(rows) - 1, line.id))
        if line.kind in ("+", "-") and first.startswith(f"{line.path}:file:"):
            self._starts[line.path] = top, line.id
        shown = self.list_row_lines(line)
        if line.number and self.size.width:
            cells = self._count_cells(line, self.size.width - 2)
            more = range(1, max(diff_code.count_rows(each, cells) for each in shown))
            rows += [Heading([], line.id, partial(self._draw_code, line, part=part)) for part in more]
        for each in shown if any(self._notes) else ():
            if mark := self._notes[1].get(each.id):
                rows.append(Heading([("      ! ", "bad bold"), (mark, "bad")]))
            rows += [
                Heading([("      ┃ ", "warn"), (row, "warn")]) for row in self._notes[0].get(each.id, "").splitlines()
            ]

    def on_resize(self) -> None:
        self.lay_out()

    def list_row_lines(self, line: DiffLine) -> list[DiffLine]:
        """Return the lines that the row of this one shows, the old one first."""
        other = self._others.get(line.id) if line.path in self._split else None
        return [other, line] if other else [line]

    def select_next(self, wanted: Callable[[DiffLine], bool], step: int = 1) -> None:
        super().select_next(lambda line: any(map(wanted, self.list_row_lines(line))), step)

    def select(self, id: str | None) -> None:
        super().select(id)
        if self.selection_start:
            self.select_from(self.selection_start)

    def select_from(self, anchor: str | None) -> None:
        """Select the lines from this one to the cursor. None ends the selection, as does a cursor in another file."""
        self.selection_start, self.marked = None, set()
        if (first := self.get(anchor)) and (here := self.selected) and first.path == here.path:
            top, bottom = sorted((self._at[first.id], self._at[here.id]))
            between = (row for row in self.rows[top : bottom + 1] if not isinstance(row, Heading))
            self.selection_start, self.marked = anchor, {line.id for line in between if line.number}
        self.repaint()

    def list_selected(self) -> list[DiffLine]:
        """Return the selected lines, or else those of the cursor's row."""
        return [each for line in self.chosen for each in self.list_row_lines(line)]

    def list_hunk(self) -> list[DiffLine]:
        """Return the changed lines of the hunk under the cursor."""
        return diff_lines.find_hunk(self._lines, self._lines.index(self.selected)) if self.selected else []

    def go_to_file(self, path: str) -> None:
        """Select a file's first changed line, and scroll its heading to the top."""
        if path in self._starts:
            top, first = self._starts[path]
            self.select(first)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)
            self._follow()

    def _count_cells(self, line: DiffLine, width: int) -> int:
        """Return how many cells a row has for a line's code. It is the same with and without a scrollbar."""
        return max(8, ((width - 1) // 2 if line.path in self._split else width) - _GUTTER)

    def _draw_line(self, line: DiffLine, width: int) -> Line:
        if line.kind == "file":
            added, removed = (self._totals[line.path, sign] for sign in "+-")
            left: Line = [(line.path, "accent bold"), ("  folded" if line.path in self.folded else "", "muted")]
            return styled_text.justify(left, [(f"+{added}", "good"), (f" -{removed} ", "bad")], width)
        if line.kind in ("hunk", "note"):
            indent = "   ⋯  " if line.kind == "hunk" else "      "
            return styled_text.clip([(indent, "muted"), (line.text, "muted")], width)
        return self._draw_code(line, width, part=0)

    def _draw_code(self, line: DiffLine, width: int, *, part: int) -> Line:
        cells, lit = self._count_cells(line, self.size.width - 2), line.id == self.selected_id and self.has_focus
        if line.path not in self._split:
            return self._draw_side(line, line.number, part, cells, width, lit=lit)
        old = self._others.get(line.id) if line.kind == "+" else line
        half = _GUTTER + cells
        return [
            *self._draw_side(old, old and (old.old_number or old.number), part, cells, half, lit=lit),
            ("│", "border"),
            *self._draw_side(None if line.kind == "-" else line, line.number, part, cells, width - half - 1, lit=lit),
        ]

    def _draw_side(
        self, line: DiffLine | None, number: int | None, part: int, cells: int, width: int, *, lit: bool
    ) -> Line:
        if line is None:
            return [(" " * width, "")]
        rows = diff_code.wrap_code(line, self._others.get(line.id), self.sought, cells, tinted=styled_text.has_tints())
        flag = "•" if line.id in self.flagged and not part else " "
        label = str(number) if not part else "↪" if part < len(rows) else ""
        gutter: Line = [(f"{label:>4}", "muted"), (flag if len(label) < 5 else "", "info bold")]
        spans = [
            *gutter,
            (f"{line.kind if label else ' '} ", f"{_SIGNS[line.kind]} bold"),
            *(rows[part] if part < len(rows) else ()),
        ]
        ground = "" if lit else diff_code.GROUNDS.get(line.kind, "")
        return [(words, f"{ground} {look}") for words, look in [*spans, (" " * (width - styled_text.width(spans)), "")]]
