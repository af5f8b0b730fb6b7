"""A form field that shows a few words side by side, of which one is chosen."""

from collections.abc import Sequence
from functools import partial

from textual.events import Key
from textual.message import Message

from rostra.tui import styled_text
from rostra.tui.widgets.bar import Bar, Part


class Choice(Bar, can_focus=True):
    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], value: str) -> None:
        super().__init__()
        self.options = list(dict.fromkeys([*options, value]))
        self.value = value

    def on_resize(self) -> None:
        self.choose(self.value)

    def choose(self, value: str) -> None:
        self.value, self.options = value, list(dict.fromkeys([*self.options, value]))
        parts = [
            Part(
                [
                    (
                        f"{'●' if each == value else '○'} {each or 'default'}  ",
                        "accent bold" if each == value else "muted",
                    )
                ],
                partial(self.choose, each),
            )
            for each in self.options
        ]
        while (
            sum(styled_text.width(part.line) for part in parts[: self.options.index(value) + 1])
            > self.size.width + 2
            > 2
        ):
            if (first := next(at for at, part in enumerate(parts) if part.line)) == self.options.index(value):
                break
            parts[first] = Part([])
        self.show(parts)
        self.post_message(self.Changed())

    def on_key(self, event: Key) -> None:
        if step := {"left": -1, "h": -1, "right": 1, "l": 1, "space": 1}.get(event.key):
            self.choose(self.options[(self.options.index(self.value) + step) % len(self.options)])
