"""A private tmux server and a temporary store, in which an agent can be tried without touching the fleet."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.system import processes
from rostra.engine.system.tmux import Tmux

END_SECONDS = 5
_WATCH = 'while kill -0 "$1" 2>/dev/null; do sleep 1; done; tmux -S "$2/tmux" kill-session -a; sleep 1; rm -rf "$2"'
"""Ends the agents and removes the folder if the process that owns them is killed."""


@contextmanager
def open_bench(ctx: Context, cwd: str) -> Iterator[Context]:
    """Yield a context with the operator's environment and descriptions, but a server and a store of its own.

    No supervisor is started for it, so the caller must observe members and advance their queues.
    """
    # The path of a socket has about 100 bytes.
    parent = tempfile.gettempdir() if len(os.path.realpath(tempfile.gettempdir())) < 70 else "/tmp"
    folder = os.path.realpath(tempfile.mkdtemp(prefix="rostra-check-", dir=parent))
    socket = os.path.join(folder, "tmux")
    server = Tmux(socket)
    # The user's tmux.conf may restore their sessions into any new server.
    server.argv += ["-f", os.devnull]
    try:
        watcher = ["sh", "-c", _WATCH, "sh", str(os.getpid()), folder]
        server.open_window("watch", "watch", "/", watcher, (80, 24))
        with Context(cwd=cwd, supervisor=True) as bench:
            storage = replace(ctx.config.storage, path=os.path.join(folder, "store.db"))
            bench.config = replace(ctx.config, storage=storage, tmux=replace(ctx.config.tmux, socket=socket))
            bench.env, bench.catalog = ctx.env, ctx.catalog
            bench.begin_executing()
            yield bench
    finally:
        _end_server(server)
        shutil.rmtree(folder, ignore_errors=True)


def _end_server(server: Tmux) -> None:
    with suppress(Unavailable):
        tree = processes.Tree()
        started = [each for pane in server.panes().values() if not pane.dead for each in tree.under(pane.pid)]
        # A process that has left its terminal is a daemon, which the user's other agents may share.
        attached = [each for each in started if each.in_foreground()]
        server.run(["kill-server"])
        for process in processes.wait_for_exit(attached, END_SECONDS):
            process.send(signal.SIGKILL)
