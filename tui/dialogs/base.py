"""The base of all dialogs: a box with a line of key hints, which handles keys in the order typed."""

import asyncio
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from rostra.engine.system.text import escape_controls
from rostra.tui import painting, styled_text
from rostra.tui.global_actions import MOVES
from rostra.tui.widgets.bar import Bar, Part

if TYPE_CHECKING:
    from rostra.tui.app import Shell

T = TypeVar("T")
Hint = tuple[str, str, Callable[[], object] | None]
"""A key, what it does, and what a click on it does."""
SECOND_ENTER = "your text opened this: enter again if it belongs here"


class Dialog(ModalScreen[None], Generic[T], inherit_bindings=False):
    """A modal dialog, opened with `await shell.ask(dialog)`.

    A subclass defines `body`, `hints` and `pressed`, and calls `close` with its answer.
    """

    answer: "asyncio.Future[T | None]"
    acts = False
    """Whether Enter acts with no confirmation. If so, text that may have opened the dialog takes a second Enter."""
    _may_be_stray: bool | None = None
    _held_enter = False

    def __init__(self, title: str, *, classes: str = "") -> None:
        super().__init__(classes=classes)
        painting.speed_up(self)
        self.box, self._hints, self._ready = Vertical(id="box"), Bar(id="hints"), asyncio.Event()
        styled_text.set_title(self.box, title)

    @property
    def shell(self) -> "Shell":
        return cast("Shell", self.app)

    def body(self) -> ComposeResult:
        yield from ()

    def hints(self) -> Iterable[Hint]:
        return [("esc", "close", self.close)]

    def opened(self) -> None:
        """Finish setting up, once the widgets are mounted."""

    def pressed(self, event: events.Key) -> bool:
        """Handle a key, and return whether it was used. An unused key goes to the focused widget."""
        return False

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.body()
            yield self._hints

    def on_mount(self) -> None:
        self.set_focus(next((each for each in self.query("*") if each.focusable), None))
        self.opened()
        self.show_hints()
        self._ready.set()

    def show_hints(self) -> None:
        """Show the hints. Short of room, those between the first and the last give way."""
        parts = [Part(styled_text.format_hints([(key, label)]), click) for key, label, click in self.hints()]
        room = self._hints.size.width or self.app.size.width - 4
        while len(parts) > 2 and sum(styled_text.width(part.line) for part in parts) > room + 2:
            del parts[-2 if len(parts) > 3 else -1]
        self._hints.show(parts)

    def close(self, answer: T | None = None) -> None:
        if not self.answer.done() and self.app.screen is self:
            self.answer.set_result(answer)
            self.app.pop_screen()

    def copy(self, text: str) -> None:
        self.shell.spawn(self.shell.verbs.copy(text))
        self.box.border_subtitle = "copied"

    def ignore(self, event: events.Key) -> None:
        """Pass over a key that has no use here. If it is a letter, so is the text that follows, with its Enter."""
        if event.is_printable:
            self.shell.typing.ignore_rest()

    def way(self, event: events.Key) -> str | None:
        """Return the cursor movement that a key stands for, if any."""
        return next((way for way in MOVES if self.shell.keymap.matches(way, event)), None)

    async def take(self, event: events.Key | events.Paste) -> None:
        """Pass a key or a paste to the dialog, and wait until it has been handled."""
        await self._ready.wait()
        if isinstance(event, events.Paste):
            event.text = escape_controls(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        if isinstance(event, events.Key) and self._hold_enter(event):
            return
        if isinstance(event, events.Key) and event.key in ("escape", "ctrl+c"):
            self.close()
        elif not (isinstance(event, events.Key) and self.pressed(event)) and (widget := self.focused):
            # Waiting for the widget keeps a quick Enter from overtaking the text before it.
            taken = asyncio.Event()
            event.stop()
            if not (isinstance(event, events.Key) and await self.app._check_bindings(event.key)):
                widget.post_message(event)
            if widget.call_later(taken.set):
                await taken.wait()
        # Whoever awaits the answer may open the next dialog, which the next key is meant for.
        for _ in range(2):
            await asyncio.sleep(0)

    def _hold_enter(self, event: events.Key) -> bool:
        """Ask for a second Enter if the dialog's text and the letter that opened it were typed as one word."""
        if self._may_be_stray is None:
            self._may_be_stray = self.acts and self.shell.typing.continues_word
        was_held, self._held_enter = self._held_enter, self._may_be_stray and event.key == "enter"
        if self._held_enter and was_held:
            self._may_be_stray = self._held_enter = False
        if self._held_enter or was_held:
            self.box.border_subtitle = SECOND_ENTER if self._held_enter else ""
        return self._held_enter

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()
