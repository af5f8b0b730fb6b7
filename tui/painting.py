"""Repaints a part of the screen with less work than Textual does, through its private compositor."""

from itertools import pairwise
from typing import Any

from rich.console import RenderableType
from textual import events, screen
from textual._compositor import ChopsUpdate, Compositor, ReflowResult
from textual._context import visible_screen_stack
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

FRAME_SECONDS = 0.004
"""How soon one paint may follow another. At Textual's 60 a second, a key could wait a whole frame for its own."""


class SparingCompositor(Compositor):
    """Renders only the lines that have changed, each by the widget in front.

    Textual's renders the whole of every widget near them, and of every container behind it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._sizes: dict[Widget, Size] = {}

    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        """Lay the screen out, and report every widget whose size has changed since the last time.

        Textual misses one if a widget's region was looked up in between, and that widget then stays blank.
        """
        result, before = super().reflow(parent, size), self._sizes
        self._sizes = {widget: place.region.size for widget, place in self._full_map.items()}
        resized = {widget for widget, now in self._sizes.items() if before.get(widget) != now} - result.shown
        if resized - result.resized:
            self._dirty_regions.add(size.region)
        return result._replace(resized=resized | result.resized)

    def render_update(
        self, full: bool = False, screen_stack: list[screen.Screen[Any]] | None = None, simplify: bool = False
    ) -> RenderableType | None:
        """Render what has changed, also where that is the whole screen."""
        if full:
            return super().render_update(full, screen_stack, simplify)
        visible_screen_stack.set(screen_stack or [])
        return self.render_partial_update()

    def render_partial_update(self) -> ChopsUpdate | None:
        spans = list(self._regions_to_spans(each.intersection(self.size.region) for each in self._dirty_regions))
        self._dirty_regions.clear()
        if not spans:
            return None
        cuts = self.cuts
        # A line is cut wherever a widget starts or ends, and a piece is known by the column at which it starts.
        pieces: list[dict[int, Strip | None]] = [dict.fromkeys(line[:-1]) for line in cuts]
        missing = {(y, x, end) for y, left, right in spans for x, end in pairwise(cuts[y]) if x < right and end > left}
        for widget, (region, clip) in self.visible_widgets.items():
            shown = region.intersection(clip)
            if not (own := [piece for piece in missing if shown.contains(piece[1], piece[0])]):
                continue
            top, bottom = min(own)[0], max(own)[0]
            strips = widget.render_lines(Region(shown.x - region.x, top - region.y, shown.width, bottom - top + 1))
            for y, x, end in own:
                pieces[y][x] = strips[y - top].crop(x - shown.x, end - shown.x)
            missing.difference_update(own)
        return ChopsUpdate(pieces, spans, [line[1:] for line in cuts])


def speed_up(painted: screen.Screen[Any]) -> None:
    """Give a new screen our compositor and our rate of frames."""
    screen.UPDATE_PERIOD = FRAME_SECONDS  # type: ignore[misc]
    painted._compositor = SparingCompositor()


class BaseScreen(screen.Screen[None]):
    """The screen of the panes. Textual would style and paint it once while it is still empty."""

    def __init__(self, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        speed_up(self)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = event.refresh_styles and self.app._is_mounted

    def _compositor_refresh(self) -> None:
        if self.app._is_mounted:
            super()._compositor_refresh()
