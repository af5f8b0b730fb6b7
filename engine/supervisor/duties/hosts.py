"""Fetches each host's fleet, on a thread of its own so that one that hangs holds up no other."""

import threading
import time

from rostra.engine.context import Context
from rostra.engine.fleet import remote_fleets
from rostra.engine.hosts.saved_hosts import HOSTS, Host
from rostra.engine.supervisor.duties import BaseDuty


class Duty(BaseDuty):
    period = 0.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._threads: dict[str, threading.Thread] = {}

    def tick(self) -> bool:
        if not remote_fleets.polling_is_wanted(self.ctx):
            return False
        for host in HOSTS.select(self.ctx.store):
            if host.name not in self._threads or not self._threads[host.name].is_alive():
                self._threads[host.name] = threading.Thread(target=self._fetch, args=(host,), daemon=True)
                self._threads[host.name].start()
        return True

    def _fetch(self, host: Host) -> None:
        with Context(supervisor=True) as ctx:
            ctx.config, ctx.store_path = self.ctx.config, self.ctx.store_path
            remote_fleets.fetch(ctx, host)
        time.sleep(remote_fleets.POLL_SECONDS)
