"""Tells the operator when a member needs them, a turn ends or the autopilot stops."""

import time

from rostra.engine.notify import causes, channels
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 1.0

    def tick(self) -> bool:
        ctx, now = self.ctx, time.time()
        present = list(causes.find_causes(ctx, now))
        # What happens in a pane that is being looked at has been seen, so it is noted at once and never told.
        watched = [cause for cause in present if cause.member and cause.member.watched]
        settling = [cause for cause in present if 0 <= now - cause.since < causes.SETTLE_SECONDS]
        news = [
            cause
            for cause in present
            if (cause in watched or cause not in settling) and causes.record_if_new(ctx, cause)
        ]
        if due := [cause for cause in news if cause not in watched and cause.kind in ctx.config.notify.on]:
            channels.send_notifications(ctx, due)
        return bool(settling)
