"""Keeps the screen up to date cheaply: it polls the store's version, and reads again when that has changed."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from rostra.engine.dispatch import receipts
from rostra.engine.verbs.dash import Capacity, DashResult, MemberView
from rostra.tui.pane import PANES

if TYPE_CHECKING:
    from rostra.tui.app import Shell

PULSE_SECONDS = 0.25
CALM_PULSE_SECONDS = 2
"""The time between two pulses once the store's file has stood still for that long."""
SUPERVISE_SECONDS = 3
SOON_SECONDS = 5
UNCHANGED_SECONDS = 30
"""How often to read while the store is unchanged, because ages and advice change with time alone."""
LISTING_SECONDS = 300
"""How often the cost takes in conversations outside the fleet. The supervisor keeps those of members indexed."""
PATIENCE_SECONDS = 4
"""How long the supervisor may be silent before the TUI observes the fleet itself."""


def describe_error(error: Exception) -> str:
    """Return the message to show for an exception. An unexpected one is logged with its traceback."""
    return str(receipts.of_error("tui", error).receipt["message"])


class Job:
    """A read that never runs twice at once, and that runs again if it was asked for meanwhile."""

    def __init__(self, shell: "Shell", name: str, work: Callable[[], Awaitable[None]], *, draws: bool = True) -> None:
        self._shell, self._name, self._work, self._draws = shell, name, work, draws
        self._task: asyncio.Task[None] | None = None
        self._again = False
        self.began = self._ended = float("-inf")

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> "asyncio.Task[None]":
        self._again = True
        if self._task is None or self._task.done():
            self._task = self._shell.spawn(self._run())
        return self._task

    def every(self, seconds: float) -> None:
        if not self.busy and time.monotonic() - self._ended >= seconds:
            self.start()

    async def _run(self) -> None:
        while self._again:
            self._again, self.began = False, time.monotonic()
            try:
                await self._work()
                self._shell.troubles.pop(self._name, None)
            except Exception as error:
                self._shell.troubles[self._name] = describe_error(error)
            self._ended = time.monotonic()
            if self._draws:
                self._shell.redraw()


class Poller:
    def __init__(self, shell: "Shell") -> None:
        self._shell, self._gateway = shell, shell.gateway
        self.board = DashResult.empty()
        self.capacity: list[Capacity] = []
        self.today: dict[str, Any] | None = None
        """The receipt of `cost` for today."""
        self._listed_at = float("-inf")
        self.badges: dict[str, int] = {}
        self.observed = False
        """Whether the fleet has been observed since the TUI started."""
        self.stale = False
        self._version, self._fresh_at = -1, time.monotonic()
        self.fleet, self.pane = Job(shell, "fleet", self._read_fleet), Job(shell, "pane", lambda: shell.pane.load())
        self._pulse, self._probe = (
            Job(shell, "pulse", self._check_pulse, draws=False),
            Job(shell, "probe", self._observe),
        )
        self._shown: object = None
        self._supervise = Job(shell, "store", self._gateway.supervise, draws=False)
        self._drafts = Job(shell, "drafts", self._save_drafts, draws=False)
        self._header = (
            Job(shell, "badges", self._read_badges),
            Job(shell, "capacity", self._read_capacity),
            Job(shell, "cost", self._read_cost),
        )
        self.changed_at = self._written_at = time.monotonic()
        self._stamp: int | None = None
        self._doubts = True

    @property
    def members(self) -> list[MemberView]:
        return self.board.members

    def tick(self) -> None:
        if (stamp := self._gateway.stamp_store()) != self._stamp or stamp is None or self._doubts:
            self._stamp, self._written_at = stamp, time.monotonic()
        self._shell.themes.follow_files()
        if (file := self._shell.draft_file) and file.saved != self._shell.drafts:
            self._drafts.every(SOON_SECONDS if "drafts" in self._shell.troubles else 0)
        self._pulse.every(0 if time.monotonic() - self._written_at < CALM_PULSE_SECONDS else CALM_PULSE_SECONDS)
        self._shell.pane.tick()
        self.pane.every(SOON_SECONDS if self._shell.troubles else self._shell.pane.period)
        self._supervise.every(SUPERVISE_SECONDS)
        # A host's rows grow stale with time alone.
        self.fleet.every(SOON_SECONDS if self.board.hosts or self._shell.troubles else UNCHANGED_SECONDS)
        if any(each.setup_since for each in self.board.worktrees):
            self.fleet.every(1)
        for job in self._header:
            job.every(SOON_SECONDS if job.began < self.changed_at or self._shell.troubles else UNCHANGED_SECONDS)
        if (status := (self._shell.troubles.copy(), self._gateway.running.copy())) != self._shown:
            self._shown = status
            self._shell.redraw()

    def refresh(self) -> None:
        self.fleet.start()
        self.pane.start()

    async def _save_drafts(self) -> None:
        if file := self._shell.draft_file:
            await asyncio.to_thread(file.save, dict(self._shell.drafts))

    async def _check_pulse(self) -> None:
        pulse = await self._gateway.pulse()
        self._doubts = not pulse.fresh
        if pulse.fresh:
            self._fresh_at = time.monotonic()
            self._shell.troubles.pop("probe", None)
        elif time.monotonic() - self._fresh_at > PATIENCE_SECONDS:
            self._probe.every(1)
        stale = time.monotonic() - self._fresh_at > PATIENCE_SECONDS * 2
        now = (pulse.version, self.observed or pulse.fresh, stale)
        if now != (self._version, self.observed, self.stale):
            self._version, self.observed, self.stale = now
            self.changed_at = time.monotonic()
            self.refresh()

    async def _observe(self) -> None:
        await self._gateway.receipt("active", {"probe": True, "limit": 1})
        self.observed, self._fresh_at = True, time.monotonic() - PATIENCE_SECONDS
        self.fleet.start()

    async def _read_fleet(self) -> None:
        self.board = await self._gateway.query("dash", part=["fleet"])
        self._shell.pane.fleet_changed()

    async def _read_capacity(self) -> None:
        """Keep the accounts that are in use or next in line, if their capacity is known."""
        accounts = (await self._gateway.query("dash", part=["accounts"])).accounts
        self.capacity = [each for each in accounts if each.left_pct is not None and (each.chosen or each.members)]

    async def _read_cost(self) -> None:
        if not (cached := time.monotonic() - self._listed_at < LISTING_SECONDS):
            self._listed_at = time.monotonic()
        arguments = {"since": "today", "by": "backend", "cached": cached, "wait": 0}
        self.today = (await self._gateway.verb("cost", arguments)).receipt

    async def _read_badges(self) -> None:
        for name, listed in PANES.items():
            if listed.badge:
                self.badges[name] = await listed.badge(self._gateway)
