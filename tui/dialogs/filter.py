"""The line in which a pane's filter, or a search of a diff, is typed."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Input, Label

from rostra.tui.dialogs.base import Dialog, Hint


class Filter(Dialog[bool]):
    def __init__(self, text: str, placeholder: str, apply: Callable[[str], None]) -> None:
        super().__init__("")
        self._apply = apply
        self._input = Input(text, placeholder, compact=True, select_on_focus=False)

    def body(self) -> ComposeResult:
        yield from (Label("/ "), self._input)

    def hints(self) -> Iterable[Hint]:
        return [("enter", "keep", lambda: self.close(True)), ("esc", "clear", self.close)]

    def pressed(self, event: Key) -> bool:
        if event.key == "enter":
            self.close(True)
        elif event.key in ("up", "down") and (move := getattr(self.app.screen_stack[0].focused, "move", None)):
            move(event.key)
        return event.key in ("enter", "up", "down")

    def close(self, answer: bool | None = None) -> None:
        self._apply(self._input.value.strip() if answer else "")
        super().close(answer)

    def on_input_changed(self) -> None:
        if not self.answer.done():
            self._apply(self._input.value.strip())
