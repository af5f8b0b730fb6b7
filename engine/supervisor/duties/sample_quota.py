"""Stores the quota that members report, and drops what is older than `[accounts] retention_days`."""

import time

from rostra.engine.accounts import quota_samples
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.context import Context
from rostra.engine.fleet.members import LIVE
from rostra.engine.supervisor.duties import BaseDuty

PRUNE_SECONDS = 3600


class Duty(BaseDuty):
    period = 2

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._reports: list[tuple[object, ...]] | None = None
        self._seen: set[QuotaSample] = set()
        self._prune_at = 0.0

    def tick(self) -> bool:
        sql = f"SELECT id, state, usage, limited_until FROM members WHERE {LIVE} AND {quota_samples.REPORTING}"
        if (reports := list(map(tuple, self.ctx.store.rows(sql)))) != self._reports:
            present, oldest = quota_samples.reported_now(self.ctx), quota_samples.retention_cutoff(self.ctx)
            for sample in present:
                if sample not in self._seen and sample.at >= oldest:
                    quota_samples.save_sample(self.ctx, sample)
            self._reports, self._seen = reports, set(present)
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + PRUNE_SECONDS
            quota_samples.prune(self.ctx)
        return False
