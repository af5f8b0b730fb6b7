"""The base of the dialogs in which one key agrees to something. Text that is typed into one cancels it."""

import asyncio

from textual import events

from rostra.tui.dialogs.base import Dialog, T
from rostra.tui.stray_typing import BURST_SECONDS, WORD_SECONDS

CANCELLED = "That was cancelled by another key, and nothing was done."
TOO_EARLY = "That was cancelled by a key that came before you could read it, and nothing was done."


class Agreement(Dialog[T]):
    """A subclass reads what it asks in `read`, shows it in `show`, and calls `agree` or `cancel` from `pressed`."""

    shown = False
    _agreeing = False
    _meant: T | None = None
    """The answer that an Enter would give at once, after a single `y` or digit."""

    async def read(self) -> None:
        """Find out what there is to agree to."""

    def show(self) -> None:
        """Show what was read."""

    def opened(self) -> None:
        self.shell.spawn(self.reload(BURST_SECONDS * self.shell.typing.in_word))

    async def reload(self, delay: float = 0) -> None:
        """Read and show. The `delay` gives the rest of a word the time to arrive, if a word opened the dialog."""
        await asyncio.gather(self.read(), asyncio.sleep(delay))
        if not self.answer.done():
            self.shown = True
            self.show()
            self.show_hints()

    def agree(self, answer: T, event: events.Key) -> None:
        """Close with an answer. A letter or digit may begin a word, so it counts only if no other follows it."""

        async def close_later() -> None:
            await asyncio.sleep(WORD_SECONDS)
            self.close(answer)

        if event.is_printable:
            self._agreeing, self._meant = True, None if self.shell.typing.in_word else answer
            self.shell.spawn(close_later())
        else:
            self.close(answer)

    def cancel(self, reason: str = CANCELLED) -> None:
        self.close()
        self.shell.typing.ignore_rest(reason)
        if reason:
            self.shell.say(reason, "warning")

    async def take(self, event: events.Key | events.Paste) -> None:
        await self._ready.wait()
        if self._meant is not None and isinstance(event, events.Key) and event.key == "enter":
            return self.close(self._meant)
        if isinstance(event, events.Paste) or self._agreeing:
            return self.cancel()
        if not self.shown and (event.is_printable or event.key == "enter"):
            return self.cancel(TOO_EARLY)
        return await super().take(event)
