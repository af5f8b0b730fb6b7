"""Tells which parts of a diff have changed since the user last read it. What was read is kept with the drafts."""

from collections.abc import Collection, MutableMapping
from typing import Any

from rostra.tui.review.changes import Changes

_DRAFT = "read "
REVIEWED = "reviewed "
"""Before a subject, the key of the id of its change as that was last reviewed."""


class Reading:
    """One sitting with a diff. A block that is new stays marked for the sitting, and beyond it unless it was seen."""

    def __init__(self, drafts: MutableMapping[str, Any], subject: str) -> None:
        self._drafts, self._key = drafts, _DRAFT + subject
        self._before = set(drafts[self._key].split()) if self._key in drafts else None
        self._changes: Changes | None = None
        self._seen: set[str] = set()
        self._saved = False
        self.new_lines: dict[str, str] = {}
        """The block of each line that has changed since the last sitting, by the line's id."""
        self.new_paths: set[str] = set()
        self.new_starts: set[str] = set()
        """The ids of the first lines of those blocks."""

    def compare(self, changes: Changes) -> None:
        self._changes, self._saved = changes, False
        new = {
            key: block for key, block in changes.blocks.items() if self._before is not None and key not in self._before
        }
        self.new_lines = {line.id: key for key, block in new.items() for line in block}
        self.new_paths = {block[0].path for block in new.values()}
        self.new_starts = {block[0].id for block in new.values()}

    def note_seen(self, line_ids: Collection[str]) -> None:
        """Record that the user has these lines in view. The first time, the whole diff counts as read."""
        if self._changes is None:
            return
        if self._before is None:
            self._before = set(self._changes.blocks)
        seen = {self.new_lines[id] for id in line_ids if id in self.new_lines}
        if not self._saved or not seen <= self._seen:
            self._seen |= seen
            read = [key for key in self._changes.blocks if key in self._before or key in self._seen]
            self._drafts[self._key], self._saved = " ".join(["-", *read]), True


def forget_reading(drafts: MutableMapping[str, Any], subject: str) -> None:
    drafts.pop(_DRAFT + subject, None)
    drafts.pop(REVIEWED + subject, None)
