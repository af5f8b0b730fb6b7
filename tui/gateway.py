"""The one way from the screen to the engine. Each call has a thread and a Context of its own."""

import asyncio
import os
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from rostra.engine.context import Context, supervisor_control
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.fleet import freshness
from rostra.engine.hosts import remote_fleets
from rostra.engine.store.database import MEMORY

T = TypeVar("T")
LOCKED_SECONDS = 2


class Pulse(NamedTuple):
    version: int
    """Changes whenever the store does."""
    fresh: bool
    """The supervisor has just looked at the fleet."""


async def in_thread(work: Callable[[], T], *, finish: bool = False) -> T:
    """With `finish`, the program's exit waits for it. Nothing else that hangs can hold up a quit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    future.set_running_or_notify_cancel()
    threading.Thread(target=run, daemon=not finish).start()
    return await asyncio.wrap_future(future)


class Gateway:
    def __init__(self, token: str | None = None) -> None:
        self._token = token
        self._kept: Context | None = None
        self.running: dict[object, str] = {}
        """What each mutation under way is doing."""

    async def verb(
        self, name: str, arguments: Mapping[str, Any] | None = None, *, execute: bool = False, host: str | None = None
    ) -> Outcome:
        """A query, a dry run or a mutation. Never raises: a failure is a receipt with an exit code."""
        call = object()

        def progress(words: str) -> None:
            if execute:
                self.running[call] = words

        def work() -> Outcome:
            try:
                progress(name)
                with Context(token=self._token, progress=progress) as ctx:
                    return invoke(ctx, name, arguments, execute=execute, host=host)
            finally:
                self.running.pop(call, None)

        return await in_thread(work, finish=execute)

    async def read(self, reader: Callable[..., T], *arguments: Any) -> T:
        """`reader(ctx, *arguments)`, on a connection that cannot write. Raises what it raises."""

        def work() -> T:
            with Context(token=self._token, busy_seconds=LOCKED_SECONDS) as ctx:
                ctx.store.rows("PRAGMA query_only = 1")
                return reader(ctx, *arguments)

        return await in_thread(work)

    async def pulse(self) -> Pulse:
        """Cheap enough to ask several times a second. One caller only: the connection is kept."""

        def work() -> Pulse:
            ctx = self._kept = self._kept or Context(token=self._token, busy_seconds=LOCKED_SECONDS)
            if ctx.store.path == MEMORY and os.path.exists(ctx.store_path):
                ctx.close()
            version = 0 if ctx.store.path == MEMORY else ctx.store.value("PRAGMA data_version")
            return Pulse(version, freshness.is_fresh(ctx, ctx.socket))

        return await in_thread(work)

    async def supervise(self) -> None:
        """Keep a supervisor running. Raises if the store cannot be written, which reads would never show."""

        def work() -> None:
            with Context(token=self._token, busy_seconds=LOCKED_SECONDS) as ctx:
                supervisor_control.ensure(ctx)
                remote_fleets.want(ctx)
                with ctx.store.transaction():
                    pass

        await in_thread(work)

    async def copy(self, text: str) -> None:
        """Inside tmux, fill its paste buffer and through it the clipboard, which a pane may not set by default."""

        def work() -> None:
            with Context(token=self._token) as ctx, tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                ctx.tmux(os.environ["TMUX"].rsplit(",", 2)[0]).run(["load-buffer", "-w", file.name])

        if os.environ.get("TMUX"):
            await in_thread(work)
