"""The base of the widgets that scroll through lines. It paints a line once, however often that line moves."""

from itertools import groupby

from rich.style import Style
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip

from rostra.tui import styled_text
from rostra.tui.styled_text import Line

MOST_STRIPS = 600


class LineView(ScrollView, can_focus=True, inherit_bindings=False):
    """Textual paints every line in view again after a scroll. This keeps the finished strips by their content."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._strips: dict[object, Strip] = {}
        self._look: object = None
        self._base = Style()
        self._painted: dict[int, tuple[Line, bool]] = {}
        """What was last painted on each line in view."""

    def list_lines(self, start: int, end: int) -> list[tuple[Line, bool]]:
        """Return these lines of the view, counted from its top, each with whether it is highlighted."""
        raise NotImplementedError

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._look = None

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Paint the lines first, and the scrollbar in the next frame, since it costs as much as they do."""
        if round(old_value) != round(new_value):
            self.refresh(self.size.region)
        self.call_after_refresh(self._move_scrollbar)

    def _move_scrollbar(self) -> None:
        if self.show_vertical_scrollbar:
            self.vertical_scrollbar.position = self.scroll_y

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base, outer, inner, top = self.rich_style, self.region.size, self.size, self.gutter.top
        look = self._base, outer, inner, self.styles.border_left, styled_text.parse_style("accent on_selection")
        if look != self._look or len(self._strips) > MOST_STRIPS:
            self._look, self._strips = look, {}
        start, end = max(0, crop.y - top), min(inner.height, crop.bottom - top)
        lines = dict(enumerate(self.list_lines(start, end), start))
        self._painted |= lines
        keys = {y + top: (lit, *line) for y, (line, lit) in lines.items()}
        strips: list[Strip] = []
        for known, run in groupby(crop.line_range, key=lambda y: keys.get(y) in self._strips):
            rows = list(run)
            if known:
                strips += [self._strips[keys[y]] for y in rows]
                continue
            # Textual keeps strips by position, and has no public way to drop one without asking for another paint.
            self._styles_cache.set_dirty(*(Region(0, y, 1, 1) for y in rows if y in keys))
            painted = super().render_lines(Region(0, rows[0], outer.width, len(rows)))
            self._strips |= {keys[y]: strip for y, strip in zip(rows, painted, strict=True) if y in keys}
            strips += painted
        return strips if crop.width == outer.width else [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        line, lit = self._painted.get(y, ([], False))
        return styled_text.to_strip(line, self._base, self.size.width, selected=lit)
