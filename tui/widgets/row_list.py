"""A list that draws only the rows in view, and holds its selection by id while they reorder."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, Generic, NamedTuple, TypeVar

from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message

from rostra.tui import styled_text
from rostra.tui.styled_text import Line
from rostra.tui.widgets.line_view import LineView
from rostra.tui.widgets.page import Writer, lines_to_move

T = TypeVar("T")


class Heading(NamedTuple):
    """A row that cannot be selected."""

    line: Line
    owner: str | None = None
    """The id of the row above, if this is its second line. It is then highlighted and clicked with that row."""
    draw: Callable[[int], Line] | None = None
    """Gives its line for a width, in place of `line`, once it is in view."""


class RowList(LineView, Generic[T]):
    class Opened(Message):
        """A double click. Enter is the pane's own action."""

        def __init__(self, rows: "RowList[Any]") -> None:
            super().__init__()
            self.rows = rows

    def __init__(
        self,
        key: Callable[[T], str],
        draw: Callable[[T, int], Line],
        *,
        moved: Callable[[], object] = lambda: None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """`draw(row, width)` gives a row's line; `moved()` is called when another row is selected."""
        super().__init__(id=id, classes=classes)
        self._key, self._draw, self._moved = key, draw, moved
        self.rows: Sequence[T | Heading] = ()
        self.selected_id: str | None = None
        self.marked: set[str] = set()
        self.empty: Writer = lambda _: ()
        """Writes the lines shown when there are no rows."""
        self.always_lit = False
        """Whether the selection is highlighted while the focus is elsewhere."""
        self.shows_cursor = True
        """Whether the selection has its pointer while the focus is elsewhere."""
        self._at: dict[str, int] = {}
        self._ids: list[str] = []
        self._drawn: dict[tuple[int, int, bool, bool], Line] = {}
        """The rows that were drawn since the last `repaint`."""
        self._last_id: str | None = None

    @property
    def selected(self) -> T | None:
        return self.get(self.selected_id)

    @property
    def values(self) -> list[T]:
        return [row for row in self.rows if not isinstance(row, Heading)]

    @property
    def chosen(self) -> list[T]:
        """The marked rows that are listed, else the selected one."""
        ids: list[str | None] = [id for id in self._at if id in self.marked] if self.marked else []
        return [row for id in ids or [self.selected_id] if (row := self.get(id)) is not None]

    @property
    def in_view(self) -> list[T]:
        top = self.scroll_offset.y
        return [row for row in self.rows[top : top + self.size.height] if not isinstance(row, Heading)]

    def reset(self) -> None:
        """Forget the selection, before rows of something else are shown."""
        self.selected_id = self._last_id = None

    def get(self, id: str | None) -> T | None:
        row = self.rows[self._at[id]] if id in self._at and id is not None else None
        return None if isinstance(row, Heading) else row

    def show(self, rows: Sequence[T | Heading]) -> None:
        was, resized = self._at.get(self.selected_id or ""), len(rows) != len(self.rows)
        in_view = was is not None and 0 <= was - self.scroll_offset.y < self.size.height
        self.rows = rows
        self._at = {self._key(row): y for y, row in enumerate(rows) if not isinstance(row, Heading)}
        self._ids = list(self._at)
        if resized:
            self.virtual_size = Size(0, len(rows))
        if self.selected_id not in self._at:
            # After a time without rows, as under a filter that nothing fits, the selection comes back.
            self._last_id = self.selected_id or self._last_id
            nearest = min(self._at, key=lambda id: abs(self._at[id] - (was or 0)), default=None)
            self.select(self._last_id if self._last_id in self._at else nearest)
        elif in_view and was != self._at[self.selected_id]:
            self._follow()
        self.repaint()

    def select(self, id: str | None) -> None:
        if id != self.selected_id and (id is None or id in self._at):
            before, self.selected_id = self.selected_id, id
            self._follow()
            for y in (self._at[each] for each in (before, id) if each is not None and each in self._at):
                self._repaint_lines(y, self._find_end(y))
            self._moved()

    def _find_end(self, y: int) -> int:
        """Return the place after a row and the further lines that it owns."""
        below = takewhile(lambda row: isinstance(row, Heading) and row.owner, self.rows[y + 1 : y + self.size.height])
        return y + 1 + len(list(below))

    def toggle_mark(self) -> None:
        if self.selected_id:
            self.marked ^= {self.selected_id}
            self.move("down")
            self.repaint()

    def move(self, way: str) -> None:
        if self.selected_id in self._at:
            ids, page = self._ids, self.size.height * len(self._ids) // len(self.rows)
            to = self._find_position() + lines_to_move(way, page, len(ids))
            self.select(ids[max(0, min(len(ids) - 1, to))])

    def select_next(self, wanted: Callable[[T], bool], step: int = 1) -> None:
        """Select the next row that is wanted, going round at the end. With a `step` of -1, the one before."""
        start, count = self._find_position(), len(self._ids)
        ids = (self._ids[(start + step * far) % count] for far in range(1, count + 1))
        self.select(next((id for id in ids if (row := self.get(id)) is not None and wanted(row)), self.selected_id))

    def _find_position(self) -> int:
        """Return how many rows that can be selected stand before the selected one."""
        return bisect_left(self._ids, self._at.get(self.selected_id or "", 0), key=self._at.__getitem__)

    def repaint(self) -> None:
        """Paint the rows in view whose lines have changed."""
        self._drawn.clear()
        if self.rows:
            self._repaint_lines(0, len(self.rows) + self.size.height)
        else:
            self.refresh()

    def _repaint_lines(self, start: int, end: int) -> None:
        top = self.scroll_offset.y
        start, end = max(0, start - top), min(end - top, self.size.height)
        lines, width = enumerate(self.list_lines(start, end), start), self.size.width
        if changed := [Region(0, y, width, 1) for y, line in lines if self._painted.get(y) != line]:
            self.refresh(*changed)

    def _follow(self) -> None:
        if self.selected_id in self._at and (height := self.size.height):
            y, margin = self._at[self.selected_id], min(2, (height - 1) // 2)
            top = max(min(y, self._find_end(y) + margin - height), min(self.scroll_offset.y, y - margin))
            if max(0, top) != self.scroll_offset.y:
                self.scroll_to(y=max(0, top), animate=False, immediate=True, force=True)

    def list_lines(self, start: int, end: int) -> list[tuple[Line, bool]]:
        if not self.rows:
            lines = self.empty(self.size.width)
            return [(lines[y] if y < len(lines) else [], False) for y in range(start, end)]
        top, width, focused = self.scroll_offset.y, self.scrollable_content_region.width, self.has_focus
        return [self._line(top + y, width, focused) for y in range(start, end)]

    def _line(self, y: int, width: int, focused: bool) -> tuple[Line, bool]:
        if y >= len(self.rows):
            return [], False
        row, lit = self.rows[y], focused or self.always_lit
        id = row.owner if isinstance(row, Heading) else self._key(row)
        here = id is not None and id == self.selected_id
        if (line := self._drawn.get(key := (y, width, here, focused))) is None:
            if not isinstance(row, Heading):
                line = self._draw(row, width - 1)
            else:
                line = [(" ", ""), *row.draw(width - 1)] if row.draw else styled_text.clip(row.line, width)
            self._drawn[key] = line
        if isinstance(row, Heading):
            return line, here and lit
        if id in self.marked:
            return [("▶" if here else "▌", "special bold"), *line], here and lit
        return [("▸" if here and (focused or self.shows_cursor) else " ", "accent bold"), *line], here and lit

    def on_resize(self) -> None:
        self._follow()

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        y = offset.y + self.scroll_offset.y if offset is not None else len(self.rows)
        if y < len(self.rows) and (id := row.owner if isinstance(row := self.rows[y], Heading) else self._key(row)):
            self.select(id)
            if event.ctrl:
                self.marked ^= {id}
                self.repaint()
            elif event.chain == 2:
                self.post_message(self.Opened(self))
