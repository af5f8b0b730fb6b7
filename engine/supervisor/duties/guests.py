"""Follows each member that runs on another machine, and releases the pods and guests that are no longer needed."""

import resource
import threading
import time
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.hosts import leases
from rostra.engine.hosts.leases import LEASES
from rostra.engine.store.member_row import LIVE
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.supervisor.guest_link import GuestLink

RETRY_SECONDS = 30
SPARE_FILES, FILES_OF_A_LINK = 256, 10
_LEASES = f"""SELECT leases.id, leases.state = 'running' AND members.id IS NOT NULL, stopped FROM leases
    LEFT JOIN members ON members.id = member_id AND members.launch = leases.launch AND members.{LIVE}"""
# These outlive a duty, which is made anew when the config changes.
_threads: dict[str, threading.Thread] = {}
_released_at: dict[str, float] = {}


def _allow_open_files(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < count:
        resource.setrlimit(resource.RLIMIT_NOFILE, (count if most < 0 else min(count, most), most))


class Duty(BaseDuty):
    period = 0.25

    def tick(self) -> bool:
        for lease_id in [key for key, thread in _threads.items() if not thread.is_alive()]:
            del _threads[lease_id]
        for lease_id, is_in_use, stopped in self.ctx.store.rows(_LEASES):
            if thread := _threads.get(lease_id):
                if stopped and isinstance(thread, GuestLink):
                    thread.tell_to_stop()
            elif is_in_use and (lease := LEASES.get(self.ctx.store, lease_id)):
                _allow_open_files(SPARE_FILES + FILES_OF_A_LINK * len(_threads))
                _threads.setdefault(lease_id, GuestLink(self.ctx, lease)).start()
            elif not self.ctx.locks.held(lease_id) and time.time() - _released_at.get(lease_id, 0) > RETRY_SECONDS:
                _threads.setdefault(
                    lease_id, threading.Thread(target=self._release, args=[lease_id], daemon=True)
                ).start()
        # A living member keeps the supervisor by itself.
        return any(not isinstance(thread, GuestLink) for thread in _threads.values())

    def _release(self, lease_id: str) -> None:
        with Context(supervisor=True) as ctx, suppress(RostraError):
            ctx.config, ctx.store_path = self.ctx.config, self.ctx.store_path
            if (lease := LEASES.get(ctx.store, lease_id)) and not leases.is_in_use(ctx, lease):
                _released_at[lease_id] = time.time()
                leases.release(ctx, lease)
                del _released_at[lease_id]
