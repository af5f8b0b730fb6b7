"""One line whose parts can be clicked."""

from collections.abc import Callable, Coroutine
from typing import NamedTuple

from textual.events import Click
from textual.strip import Strip
from textual.widget import Widget

from rostra.tui import styled_text


class Part(NamedTuple):
    line: styled_text.Line
    click: Callable[[], object] | None = None


class Bar(Widget):
    DEFAULT_CSS = "Bar { height: 1; }"

    def __init__(self, parts: list[Part] | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._parts = parts or []

    def show(self, parts: list[Part]) -> None:
        if [part.line for part in parts] != [part.line for part in self._parts]:
            self.refresh()
        self._parts = parts

    def render_line(self, y: int) -> Strip:
        return styled_text.to_strip(
            [span for part in self._parts for span in part.line], self.rich_style, self.size.width
        )

    async def on_click(self, event: Click) -> None:
        event.stop()
        x = event.x - self.gutter.left
        for part in self._parts:
            if (x := x - styled_text.width(part.line)) < 0:
                if part.click and isinstance(work := part.click(), Coroutine):
                    await work
                return
