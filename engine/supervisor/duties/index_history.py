"""Keeps the index of conversations fresh, once someone has had it built."""

import time

from rostra.engine.context import Context
from rostra.engine.history import freshness, index, member_sessions
from rostra.engine.supervisor.duties import BaseDuty

LISTING_SECONDS = freshness.LISTING_SECONDS / 2
"""So often that a search never finds a listing due."""
BUSY_SECONDS = 30
"""How often the record of a member in a long turn is read."""


class Duty(BaseDuty):
    period = 3

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._seen: dict[str, tuple[object, ...]] | None = None
        self._changed: set[str] = set()
        self._list_at = 0.0

    def tick(self) -> bool:
        if not index.exists(self.ctx):
            return False
        # A busy member's usage changes all the time, so the clock stands in for it.
        sql = "SELECT id, state, iif(state = 'busy', ?, usage) FROM members WHERE session_id IS NOT NULL"
        now = {row[0]: tuple(row) for row in self.ctx.store.rows(sql, time.monotonic() // BUSY_SECONDS)}
        changed = {key for key, row in now.items() if self._seen is not None and self._seen.get(key) != row}
        # An agent reports a turn's cost a moment after the turn, so each change is read twice.
        due, self._changed, self._seen = changed | self._changed, changed, now
        if due:
            with index.open_index(self.ctx) as opened:
                stays = member_sessions.list_current(self.ctx)
                member_sessions.catch_up(self.ctx, opened, (stay for stay in stays if stay.member_id in due))
        if time.monotonic() >= self._list_at:
            self._list_at = time.monotonic() + LISTING_SECONDS
            with index.open_index(self.ctx) as opened:
                if freshness.listed_at(opened) and freshness.is_listing_due(opened, LISTING_SECONDS / 2):
                    freshness.refresh_all(self.ctx, opened, 0)
        return False
