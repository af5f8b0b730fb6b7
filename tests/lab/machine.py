"""What can happen to the machine, done to all processes of one lab."""

import time
from contextlib import contextmanager, suppress

import psutil

from rostra.engine.context import Context


def _freeze(lab):
    """Stop every process, at a moment when none writes to the store, so that the test can still read it."""
    frozen = set()
    with Context() as ctx, ctx.store.transaction():
        while new := set(lab.processes()) - frozen:
            # Parents first, since tmux and the launcher continue a child that stops.
            for process in sorted(new, key=lambda each: each.pid):
                with suppress(psutil.Error):
                    process.suspend()
            frozen |= new
    return frozen


@contextmanager
def asleep(lab):
    frozen = _freeze(lab)
    try:
        yield
    finally:
        for process in sorted(frozen, key=lambda each: -each.pid):
            with suppress(psutil.Error):
                process.resume()


def suspend(lab, seconds):
    with asleep(lab):
        time.sleep(seconds)


def crash(lab):
    """End everything at once, as a loss of power does."""
    frozen = _freeze(lab)
    for process in frozen:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(frozen, 2)
