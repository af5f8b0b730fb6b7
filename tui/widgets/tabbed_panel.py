"""A panel that shows one of its bodies, with their names in its lower border."""

from collections.abc import Mapping

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget


class Tabbed(Widget):
    class Changed(Message):
        pass

    def __init__(self, bodies: Mapping[str, Widget], *children: Widget, id: str) -> None:
        super().__init__(*children, id=id, classes="panel")
        self._bodies, self.tab = bodies, next(iter(bodies))
        self._mark()

    @property
    def body(self) -> Widget:
        """What takes the focus."""
        return self._bodies[self.tab]

    def tab_changed(self) -> None:
        self.post_message(self.Changed())

    def show_tab(self, tab: str) -> None:
        # `has_focus` lags a message behind the screen.
        focused, self.tab = self.screen.focused is self.body, tab
        self._mark()
        if focused:
            self.screen.set_focus(self.body)
        self.tab_changed()

    def next_tab(self, step: int = 1) -> None:
        names = list(self._bodies)
        self.show_tab(names[(names.index(self.tab) + step) % len(names)])

    def on_resize(self) -> None:
        self._mark()

    def _list_names(self) -> list[str]:
        """Return the names that fit in the border. The first ones give way to the current one."""
        names = list(self._bodies)
        while 0 < self.size.width < sum(len(name) + 2 for name in names) + 4 and len(names) > 1:
            names.pop(0 if names.index(self.tab) > len(names) // 2 else -1)
        return names

    def _mark(self) -> None:
        for body in self._bodies.values():
            body.display = body is self._bodies[self.tab]
        names = [(f" {name} ", "bold reverse $primary" if name == self.tab else "") for name in self._list_names()]
        self.border_subtitle = Content.assemble(*names)

    def on_click(self, event: Click) -> None:
        x = event.screen_x - self.region.x - 3
        for name in self._list_names() if event.screen_y == self.region.bottom - 1 else ():
            if 0 <= x < len(name) + 2:
                self.show_tab(name)
            x -= len(name) + 2
