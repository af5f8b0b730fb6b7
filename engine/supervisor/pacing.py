"""Let the duties sleep longer while nothing changes, and wake them when something does."""

import threading
import time
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError

QUIET_SECONDS = 6
"""How long the store must stay unchanged before the duties rest."""
REST_SECONDS = 4
WATCH_SECONDS = 0.25


class Pacer:
    def __init__(self, ctx: Context, stop: threading.Event) -> None:
        self._ctx, self._stop = ctx, stop
        self._version: object = None
        self._changed_at = time.monotonic()
        self._awake = threading.Event()
        self._awake.set()

    def watch_store(self) -> bool:
        """Wait a moment, and wake the duties if the store has changed. Return False once the supervisor stops."""
        stopped, version = self._stop.wait(1 if self._awake.is_set() else WATCH_SECONDS), object()
        with suppress(RostraError):
            version = self._ctx.store.value("PRAGMA data_version")
        if stopped or version != self._version:
            self._version, self._changed_at = version, time.monotonic()
            self._awake.set()
        elif time.monotonic() - self._changed_at > QUIET_SECONDS:
            self._awake.clear()
        return not stopped

    def pause(self, seconds: float, *, may_rest: bool) -> bool:
        """Wait between two ticks of a duty. Return False once the supervisor stops."""
        if may_rest and seconds < REST_SECONDS and not self._awake.is_set():
            self._awake.wait(REST_SECONDS)
            return not self._stop.is_set()
        return not self._stop.wait(seconds)

    def stop(self) -> None:
        self._stop.set()
        self._awake.set()
