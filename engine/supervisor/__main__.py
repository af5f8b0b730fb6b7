"""Run the supervisor's process, which repeats each duty until there is nothing to watch."""

import json
import os
import pkgutil
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from importlib import import_module

from rostra.engine import VERSION
from rostra.engine.config import paths
from rostra.engine.context import Context, fault_log, supervisor_control
from rostra.engine.supervisor import duties
from rostra.engine.supervisor.pacing import Pacer
from rostra.engine.system import processes
from rostra.engine.system.files import write_private
from rostra.engine.system.redaction import redact
from rostra.engine.system.timestamp_files import seconds_since_touch


def _modified_at(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


def _report(error: BaseException, source: str) -> None:
    """Log a fault, and leave one line about it on stderr, which is the log that `doctor` looks at."""
    where = fault_log.record(error, f"supervisor, {source}")
    print(time.strftime("%F %T"), source, redact(repr(error)), where, file=sys.stderr, flush=True)


class DutyThread(threading.Thread):
    def __init__(self, name: str, home: Context, pacer: Pacer) -> None:
        super().__init__(name=name, daemon=True)
        self._home, self._pacer = home, pacer
        self.needed = True

    def _context(self) -> Context:
        """Return a context with the current config. While that is invalid, use the supervisor's first one."""
        ctx = Context(supervisor=True)
        ctx.store_path = self._home.store_path
        try:
            ctx.config  # noqa: B018
        except Exception:
            ctx.config = self._home.config
        return ctx

    def run(self) -> None:
        duty, config, stamp, last_failure = None, paths.config_file(os.environ), 0, ""
        while True:
            try:
                if duty is None or stamp != _modified_at(config):
                    stamp = _modified_at(config)
                    duty = import_module(f"{duties.__name__}.{self.name}").Duty(self._context())
                self.needed = duty.tick()
            except Exception as error:
                # A duty that cannot even start must not keep us alive for ever.
                self.needed = self.needed and duty is not None
                if (failure := traceback.format_exc()) != last_failure:
                    _report(error, self.name)
                last_failure = failure
            if not self._pacer.pause(
                duty.period if duty else 5, may_rest=bool(duty and duty.rests and not self.needed)
            ):
                return


def _serve(ctx: Context, stop: threading.Event) -> None:
    me = processes.Process(os.getpid())
    write_private(
        supervisor_control.info_path(ctx), json.dumps(supervisor_control.SupervisorInfo(me.pid, me.started, VERSION))
    )
    with suppress(FileNotFoundError):
        os.unlink(supervisor_control.starting_path(ctx))
    pacer = Pacer(ctx, stop)
    workers = [DutyThread(module.name, ctx, pacer) for module in pkgutil.iter_modules(duties.__path__)]
    for worker in workers:
        worker.start()
    info = supervisor_control.info_path(ctx)
    while pacer.watch_store() and os.path.exists(info) and os.path.exists(ctx.store_path):
        if not any(worker.needed for worker in workers) and not _is_wanted(ctx):
            break
    pacer.stop()
    deadline = time.monotonic() + supervisor_control.FINISH_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))


def _is_wanted(ctx: Context) -> bool:
    return seconds_since_touch(supervisor_control.wanted_path(ctx)) < supervisor_control.WANTED_SECONDS


def main() -> None:
    ctx, stop, told = Context(supervisor=True), threading.Event(), threading.Event()

    def end(*_: object) -> None:
        told.set()
        stop.set()

    signal.signal(signal.SIGTERM, end)
    patience = 0.5
    if (other := supervisor_control.find_running(ctx)) and supervisor_control.is_older(other.version):
        if process := processes.find(other.pid, other.started):
            process.send(signal.SIGTERM)
        patience = supervisor_control.FINISH_SECONDS + 5
    while True:
        with ctx.locks.attempt(supervisor_control.LOCK, patience) as got:
            if got:
                _serve(ctx, stop)
        # Someone may have asked for us as we were leaving, and seen the lock still held.
        if not got or told.is_set() or not _is_wanted(ctx) or not os.path.exists(ctx.store_path):
            return
        stop.clear()


if __name__ == "__main__":
    sys.excepthook = lambda _, error, __: _report(error, "main thread")
    threading.excepthook = lambda args: _report(args.exc_value or args.exc_type(), "background thread")
    with suppress(FileNotFoundError):
        main()
