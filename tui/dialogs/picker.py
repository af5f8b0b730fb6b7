"""Small dialogs that ask one thing: which of a few entries, or one line of text."""

from collections.abc import Iterable, Mapping

from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Input

from rostra.tui import styled_text
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.styled_text import Line
from rostra.tui.widgets.row_list import RowList


class Picker(Dialog[str]):
    """Its answer is the key of the chosen entry."""

    def __init__(self, title: str, entries: Mapping[str, Line]) -> None:
        super().__init__(title)
        self._entries = entries
        self._list = RowList[str](str, lambda id, width: styled_text.clip([(" ", ""), *entries[id]], width))

    def body(self) -> ComposeResult:
        yield self._list

    def opened(self) -> None:
        self._list.show(list(self._entries))

    def hints(self) -> Iterable[Hint]:
        return [("enter", "choose", self.on_row_list_opened), ("↑↓", "move", None), ("esc", "back", self.close)]

    def on_row_list_opened(self) -> None:
        self.close(self._list.selected)

    def pressed(self, event: Key) -> bool:
        if event.key == "enter":
            self.on_row_list_opened()
        elif way := self.way(event):
            self._list.move(way)
        else:
            self.ignore(event)
        return True


class Question(Dialog[str]):
    def __init__(self, title: str, text: str = "", *, does: str = "run") -> None:
        """`does` says what Enter does. Typing replaces `text`, and an arrow key edits it."""
        super().__init__(title)
        self._text, self._does, self._key = text, does, f"question {title} {text}"

    def body(self) -> ComposeResult:
        self._input = Input(self.shell.drafts.get(self._key, self._text), compact=True)
        yield self._input

    def on_input_changed(self) -> None:
        if not self.answer.done():
            self.shell.keep_draft(self._key, self._input.value)

    def close(self, answer: str | None = None) -> None:
        self.shell.keep_draft(self._key, "")
        super().close(answer)

    def hints(self) -> Iterable[Hint]:
        return [("enter", self._does, lambda: self.close(self._input.value)), ("esc", "cancel", self.close)]

    def pressed(self, event: Key) -> bool:
        if event.key == "enter":
            self.close(self._input.value)
        return event.key == "enter"
