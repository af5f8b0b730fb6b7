"""The TUI's only way to the engine. Each call runs a verb on its own thread, with its own Context."""

import asyncio
import os
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from rostra.engine.context import Context
from rostra.engine.dispatch import screen_support
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import Outcome
from rostra.engine.dispatch.screen_support import Pulse
from rostra.engine.errors import RostraError
from rostra.engine.system import desktop

if TYPE_CHECKING:
    from rostra.engine.verbs.brain import BrainResult
    from rostra.engine.verbs.dash import DashResult
    from rostra.engine.verbs.map import MapResult

T = TypeVar("T")
LOCKED_SECONDS = 2


async def run_in_thread(work: Callable[[], T], *, finish: bool = False) -> T:
    """Run blocking work on a new thread. The program's exit waits for it only with `finish`."""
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
        """Run a query, a dry run or a mutation. It never raises: a failure is a receipt with an exit code."""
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

        return await run_in_thread(work, finish=execute)

    async def receipt(
        self, name: str, arguments: Mapping[str, Any] | None = None, *, host: str | None = None
    ) -> dict[str, Any]:
        """Run a query and return its receipt. A failure is raised."""
        receipt, code = await self.verb(name, arguments, host=host)
        if code:
            raise RostraError(receipt["reason_code"], receipt["message"])
        return receipt

    @overload
    async def query(self, name: Literal["dash"], **arguments: Any) -> "DashResult": ...
    @overload
    async def query(self, name: Literal["map"], **arguments: Any) -> "MapResult": ...
    @overload
    async def query(self, name: Literal["brain"], **arguments: Any) -> "BrainResult": ...

    async def query(self, name: str, **arguments: Any) -> Any:
        """Return what `rostra NAME --cached --json` prints, as its result object. A failure is raised."""

        def work() -> object:
            with Context(token=self._token, busy_seconds=LOCKED_SECONDS) as ctx:
                return screen_support.run_query(ctx, name, {"cached": True, **arguments})

        return await run_in_thread(work)

    async def pulse(self) -> Pulse:
        """Check the store for changes, cheaply. It keeps its connection, so only one caller may use it."""
        ctx = self._kept = self._kept or Context(token=self._token, busy_seconds=LOCKED_SECONDS)
        return await run_in_thread(lambda: screen_support.read_pulse(ctx))

    def stamp_store(self) -> int | None:
        """Return a value that changes when the store is written. It never waits, so it needs no thread."""
        return screen_support.stamp_store(self._kept) if self._kept else None

    async def supervise(self) -> None:
        """Keep a supervisor running. Raises if the store cannot be written, which reads would never show."""

        def work() -> None:
            with Context(token=self._token, busy_seconds=LOCKED_SECONDS) as ctx:
                screen_support.keep_store_fresh(ctx)

        await run_in_thread(work)

    async def start_ahead(self, arguments: Mapping[str, Any]) -> str | None:
        return await self._change(lambda ctx: screen_support.start_ahead(ctx, arguments))

    async def drop_started_ahead(self, member_id: str) -> None:
        await self._change(lambda ctx: screen_support.drop_started_ahead(ctx, member_id))

    async def _change(self, change: Callable[[Context], T]) -> T:
        def work() -> T:
            with Context(token=self._token) as ctx:
                return change(ctx)

        return await run_in_thread(work, finish=True)

    async def save_clipboard_image(self) -> str:
        """Write the clipboard's image to a private temporary file, and return its path."""

        def work() -> str:
            data = desktop.read_clipboard_image(os.environ)
            with tempfile.NamedTemporaryFile(prefix="clipboard-", suffix=".png", delete=False) as file:
                file.write(data)
            return file.name

        return await run_in_thread(work)

    async def copy(self, text: str) -> None:
        """Copy text through tmux's paste buffer, because tmux does not let a pane set the clipboard by default."""

        def work() -> None:
            with Context(token=self._token) as ctx, tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                ctx.tmux(os.environ["TMUX"].rsplit(",", 2)[0]).run(["load-buffer", "-w", file.name])

        if os.environ.get("TMUX"):
            await run_in_thread(work)
