"""Keeps each member's line of activity up to date. A record is read only after its member has made progress."""

from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet import activity, members, view
from rostra.engine.supervisor.duties import BaseDuty

_PROGRESS = f"SELECT id, session_id, state_since, progress_at FROM members WHERE {view.CURRENT}"


class Duty(BaseDuty):
    period = 1.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._read: dict[str, tuple[object, ...]] = {}

    def tick(self) -> bool:
        before, self._read = self._read, {row[0]: tuple(row) for row in self.ctx.store.rows(_PROGRESS)}
        for member_id, progress in self._read.items():
            if before.get(member_id) != progress:
                # A record that cannot be read leaves the last line, and must not hold up the other members.
                with suppress(RostraError, OSError):
                    activity.update_activity(self.ctx, members.get(self.ctx.store, member_id))
        if before != self._read or not before:
            activity.forget_deleted(self.ctx)
        return False
