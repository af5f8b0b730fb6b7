"""Dialogs that only show text: the help, and a verb's result."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.events import Key

from rostra.engine.config.keys import DEFAULTS
from rostra.tui import receipt_lines, styled_text
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.styled_text import Line
from rostra.tui.widgets.page import Page, Writer

if TYPE_CHECKING:
    from rostra.tui.app import Shell

_COMPOSER = {
    "send": "Send the prompt",
    "newline": "Start a new line",
    "editor": "Write it in $EDITOR",
    "paste_image": "Attach the clipboard's image",
}


class TextPage(Dialog[str]):
    def __init__(
        self, title: str, writer: Writer, copy: str = "", *, offers: Mapping[str, str] = {}, tail: bool = False
    ) -> None:
        """`offers` has labels by action id. The key of one closes the page, with that id as the answer."""
        super().__init__(title, classes="-large")
        self._page, self._copy = Page(writer, classes="body"), copy
        self._offers, self._page.tail = offers, tail

    def body(self) -> ComposeResult:
        yield self._page

    def hints(self) -> Iterable[Hint]:
        for action, label in self._offers.items():
            yield self.shell.keymap.key(action), label, partial(self.close, action)
        yield f"{self.shell.keymap.key('down')}/{self.shell.keymap.key('up')}", "scroll", None
        if self._copy:
            yield "c", "copy command", lambda: self.copy(self._copy)
        yield "esc", "close", self.close

    def pressed(self, event: Key) -> bool:
        if way := self.way(event):
            self._page.move(way)
        elif action := next((each for each in self._offers if self.shell.keymap.matches(each, event)), None):
            self.close(action)
        elif event.key == "c" and self._copy:
            self.copy(self._copy)
        elif event.key in ("enter", "q", "question_mark"):
            self.close()
        else:
            self.ignore(event)
        return True


def make_result_page(name: str, answer: Mapping[str, Any], columns: Mapping[str, Sequence[str]], line: str) -> TextPage:
    def write(width: int) -> list[Line]:
        parts = (
            receipt_lines.format_message(answer, width),
            receipt_lines.format_details(answer, columns, width),
            receipt_lines.format_command(line, width),
        )
        return [each for part in parts if part for each in [*part, []]][:-1]

    return TextPage(name, write, line)


def _format_narrow(keys: Sequence[str], words: str, look: str, width: int) -> list[Line]:
    key = "".join(keys).ljust(5) + " "
    first, *rest = styled_text.wrap(words, width, look, " " * len(key))
    return [[(key, look or "accent bold"), *first[1:]], *rest]


def make_help_page(shell: "Shell") -> TextPage:
    own = [(each.id, each.help, each.why_not()) for each in shell.actions if each not in shell.common]
    sections: dict[str, Sequence[tuple[str, str, str | None]]] = {
        shell.pane_name: sorted(own, key=lambda each: each[2] is not None),
        "everywhere": [(each.id, each.help, None) for each in shell.common],
        "composer": [(id, _COMPOSER[id], None) for id in DEFAULTS["composer"]],
    }

    def section(name: str, width: int) -> list[Line]:
        lines = [
            styled_text.justify(
                [(name, "bold")], [("id in [keys]" if name == shell.pane_name and width >= 60 else "", "muted")], width
            )
        ]
        for id, words, reason in sections[name]:
            if width < 60:
                lines += _format_narrow(shell.keymap.all(id)[:1], words, "muted" if reason else "", width)
                continue
            keys = styled_text.fit(" ".join(shell.keymap.all(id)[: 1 if name == "composer" else 2]), 12)
            left: Line = [(f"{keys} ", "muted" if reason else "accent bold"), (words, "muted" if reason else "")]
            lines.append(styled_text.justify(left, [(id, "muted")], width))
        if name == shell.pane_name and (legend := shell.pane.list_signs()):
            lines.append([])
            for sign, words in legend.items():
                wide: Line = [(styled_text.fit(sign, 13), "special"), (words, "")]
                lines += _format_narrow([sign], words, "", width) if width < 60 else [wide]
        return [*lines, []]

    def write(width: int) -> list[Line]:
        if width < 130:
            return [line for name in sections for line in section(name, width)][:-1]
        half = width // 2 - 2
        left, right = section(shell.pane_name, half), section("everywhere", half) + section("composer", half)
        pairs = list(zip_longest(left, right, fillvalue=Line()))[:-1]
        return [[*first, (" " * (half + 4 - styled_text.width(first)), ""), *second] for first, second in pairs]

    return TextPage("keys and signs", write)
