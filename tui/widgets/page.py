"""A scrolling page of text that draws only the lines in view."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from rostra.tui.styled_text import Line
from rostra.tui.widgets.line_view import LineView

Writer = Callable[[int], Sequence[Line]]


def lines_to_move(way: str, page: int, total: int) -> int:
    """Return how many lines a cursor movement covers; negative is up."""
    page = max(1, page - 1)
    return {"down": 1, "up": -1, "page_down": page, "page_up": -page, "top": -total, "bottom": total}.get(way, 0)


class Page(LineView):
    """Shows the lines that a writer function returns. With `height: auto` it is as tall as they are."""

    def __init__(self, writer: Writer = lambda _: (), *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._writer, self._width = writer, 0
        self.lines: Sequence[Line] = ()
        self.tail = False
        """Whether it keeps to its last line, as long as the reader has not scrolled away from it."""
        self._end = 0

    def show(self, writer: Writer) -> None:
        """Show the lines of `writer(width)`, which is called again when the width changes."""
        self._writer = writer
        self._write(self._width)
        if not self._width:
            self.refresh(layout=True)

    def rewind(self) -> None:
        """Scroll to the top, before other content is shown."""
        self._end = 0
        self.scroll_to(y=0, animate=False, immediate=True, force=True)

    def _write(self, width: int) -> None:
        self._width, before = width, self.lines
        self.lines = self._writer(width) if width else ()
        following = self.tail and self.scroll_offset.y >= self._end
        self.virtual_size, self._end = Size(0, len(self.lines)), max(0, len(self.lines) - self.size.height)
        if following and self.scroll_offset.y != self._end:
            self.scroll_to(y=self._end, animate=False, immediate=True, force=True)
        if len(before) != len(self.lines):
            self.refresh(layout=self.styles.is_auto_height)
            return
        top = self.scroll_offset.y
        for y in range(top, min(len(before), top + self.size.height)):
            if before[y] != self.lines[y]:
                self.refresh_line(y)

    def on_resize(self) -> None:
        self._write(self.size.width - self.styles.scrollbar_size_vertical)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._writer(width - self.styles.scrollbar_size_vertical))

    def move(self, way: str) -> None:
        self.scroll_to(
            y=self.scroll_y + lines_to_move(way, self.size.height, len(self.lines)), animate=False, immediate=True
        )

    def list_lines(self, start: int, end: int) -> list[tuple[Line, bool]]:
        top = self.scroll_offset.y
        return [(self.lines[y] if y < len(self.lines) else [], False) for y in range(top + start, top + end)]
