"""The line in which a pane's filter is typed."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Input, Label

from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.pane import Pane


class Filter(Dialog[bool]):
    def __init__(self, pane: Pane) -> None:
        super().__init__("")
        self._pane = pane
        self._input = Input(pane.filter_text, "filter: every word must match", compact=True, select_on_focus=False)

    def body(self) -> ComposeResult:
        yield from (Label("/ "), self._input)

    def hints(self) -> Iterable[Hint]:
        return [("enter", "keep", lambda: self.close(True)), ("esc", "clear", self.close)]

    def pressed(self, event: Key) -> bool:
        if event.key == "enter":
            self.close(True)
        elif event.key in ("up", "down") and (move := getattr(self._pane.screen.focused, "move", None)):
            move(event.key)
        return event.key in ("enter", "up", "down")

    def close(self, answer: bool | None = None) -> None:
        self._apply(self._input.value if answer else "")
        super().close(answer)

    def on_input_changed(self) -> None:
        if not self.answer.done():
            self._apply(self._input.value)

    def _apply(self, text: str) -> None:
        self._pane.filter_text = text.strip()
        self._pane.filtered()
