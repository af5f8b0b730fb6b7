"""Repaints a part of the screen with less work than Textual does, through its private compositor."""

from itertools import pairwise

from textual import screen
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.strip import Strip

FRAME_SECONDS = 0.004
"""How soon one paint may follow another. At Textual's 60 a second, a key could wait a whole frame for its own."""


class SparingCompositor(Compositor):
    """Renders only the lines that have changed, each by the widget in front.

    Textual's renders the whole of every widget near them, and of every container behind it.
    """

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


def speed_up(painted: screen.Screen[None]) -> None:
    """Give a new screen our compositor and our rate of frames."""
    screen.UPDATE_PERIOD = FRAME_SECONDS  # type: ignore[misc]
    painted._compositor = SparingCompositor()
