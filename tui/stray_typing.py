"""Tells keys that are meant as keys from text that is typed where no text is taken."""

import math

from textual.events import Key

BURST_SECONDS = 0.5
"""Letters that follow each other this closely may be a word."""
WORD_SECONDS = 0.35
"""How long a letter that has an effect waits for a next one, which would make it part of a word."""
PAUSE_SECONDS = 1.0
"""After a pause this long, ignored text has ended."""
_PART_OF_TEXT = ("enter", "backspace", "tab")


class StrayTyping:
    def __init__(self) -> None:
        self.last_at = -math.inf
        """When the last key came."""
        self.in_word = False
        """Whether the last key was a letter that closely followed a different one."""
        self.continues_word = False
        """Whether the last key came so soon after a letter that it may go on with a sentence, or end it."""
        self.reason: str | None = None
        """While text is being ignored, why its first key did nothing."""
        self._letter: str | None = None

    def admit(self, event: Key) -> bool:
        """Note a key, and return whether it may act."""
        gap, self.last_at = event.time - self.last_at, event.time
        self.in_word = event.is_printable and self._letter not in (None, event.key) and gap < BURST_SECONDS
        longest = PAUSE_SECONDS if event.key == "enter" else WORD_SECONDS * event.is_printable
        self.continues_word = len(self._letter or "") == 1 and gap < longest and not (event.character or "").isupper()
        self._letter = event.key if event.is_printable else None
        if gap >= PAUSE_SECONDS or not (event.is_printable or event.key in _PART_OF_TEXT):
            self.reason = None
        return self.reason is None

    def ignore_rest(self, reason: str = "") -> None:
        """Ignore what follows the last key, up to a pause or a key that is no part of text."""
        self.reason = reason
