"""Writes the receipt of `active --json` to a file whenever the store has changed; see `system/published_listing.py`."""

import time

import msgspec

from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.fleet import freshness
from rostra.engine.fleet.members import LIVE, MEMBERS
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system import published_listing
from rostra.engine.system.files import write_private


class Duty(BaseDuty):
    period = 1

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._published = ""

    def tick(self) -> bool:
        ctx, path = self.ctx, published_listing.listing_path()
        if not freshness.is_fresh(ctx, ctx.socket):
            return False
        where = (ctx.store_path, ctx.config.tmux.socket or "")
        if published_listing.describe_sources(*where)[0] == self._published:
            return False
        # While we hold the write lock, no change is in the files that is not yet committed.
        with ctx.store.transaction():
            sources, changed_at = published_listing.describe_sources(*where)
            # An adopted member has no token, so only the engine can tell it from the operator.
            if time.time() - changed_at < published_listing.SETTLED_SECONDS or MEMBERS.count(
                ctx.store, f"adopted AND {LIVE}"
            ):
                return False
        receipt, exit_code = invoke(ctx, "active")
        if exit_code == 0 and receipt["freshness"] == "CACHED":
            receipt_text = msgspec.json.encode(receipt).decode()
            observed = freshness.observed_path(ctx, ctx.socket)
            write_private(path, published_listing.format_listing(*where, observed, sources, receipt_text))
            self._published = sources
        return False
