"""Observe members and store their state.

A pass lists and captures each tmux server once, and scans processes at most once.
"""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rostra.engine import backends
from rostra.engine.backends.base import Sight
from rostra.engine.context import Context
from rostra.engine.errors import Unavailable
from rostra.engine.fleet import background_sessions, discover, freshness, member_folders, members, state_rules
from rostra.engine.fleet import observed_changes as saving
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.fleet.state_rules import Changes
from rostra.engine.system import processes
from rostra.engine.system.processes import Process, Tree
from rostra.engine.system.tmux import Pane, Tmux

RECHECK_SECONDS = 60
"""How often a pane with no output is still looked at."""
UNSTEADY_SECONDS = 2
"""How often a pane with no output is looked at in a state that can end without any."""
SCAN_SECONDS = 1.5
BACKGROUND_SCAN_SECONDS = 3
LOAD_SECONDS = 5
"""The time between two readings of CPU and memory while any member is busy."""
RECORD_SECONDS = 3
_BACKGROUND = "background"


class Observation(NamedTuple):
    """What was just seen of one member. `pane` and `sight` are None unless its agent was seen in its pane."""

    member: Member
    pane: Pane | None = None
    sight: Sight | None = None


class Observer:
    """Observes the fleet pass by pass. The first pass looks at everything; later ones only at what has changed."""

    def __init__(self, ctx: Context, *, follows_supervisor: bool = False) -> None:
        """With `follows_supervisor`, a pass that the supervisor has just made counts as the first."""
        self.ctx, self._follows_supervisor = ctx, follows_supervisor
        self._tree: Tree | None = None
        self._scanned: dict[str, float] = {}
        self._looked: dict[str, tuple[float, str | None]] = {}
        """When each member was last looked at, and its pane's title then, if that is known."""
        self._read: dict[str, float] = {}
        self._processes: dict[str, Process] = {}
        self._running: dict[str, bool] = {}
        self._clock_offset = 0.0
        self.panes: dict[str, dict[str, Pane]] = {}
        """By socket, the panes that the last pass over the fleet saw."""

    def fleet(self) -> list[Observation]:
        """Observe the operator's server, and any other that has a member."""
        self._forget_times_if_clock_went_back()
        live = MEMBERS.select(self.ctx.store, LIVE)
        self._tree, self._running, self.panes, looks = None, {}, {}, []
        looks += self._background([member for member in live if member.background_id], whole=True)
        looks += self._elsewhere([member for member in live if member.place])
        in_panes = [member for member in live if not (member.background_id or member.place)]
        for socket in {self.ctx.socket, *(member.socket for member in in_panes)}:
            known = [member for member in in_panes if member.socket == socket]
            if self._follows_supervisor and freshness.is_fresh(self.ctx, socket):
                # That pass ended within this time, and may have taken as long again.
                self._scanned[socket] = at = time.time() - 2 * freshness.FRESH_SECONDS
                self._looked |= {member.id: (at, None) for member in known}
            looks += self._server(socket, known, whole=True)
        alive = {look.member.id for look in looks if not look.member.ended}
        for cache in (self._looked, self._read, self._processes):
            for gone in cache.keys() - alive:
                del cache[gone]
        return looks

    def one(self, member: Member) -> Observation:
        if member.ended:
            return Observation(member)
        if member.place:
            return self._elsewhere([member])[0]
        if member.background_id:
            return self._background([member], whole=False)[0]
        self._tree, self._running = None, {}
        return self._server(member.socket, [member], whole=False)[0]

    def _background(self, known: list[Member], *, whole: bool) -> list[Observation]:
        began, new = time.time(), []
        if whole and began - self._scanned.get(_BACKGROUND, 0) >= BACKGROUND_SCAN_SECONDS:
            self._scanned[_BACKGROUND], new = began, background_sessions.find_new(self.ctx, known)
        seen = background_sessions.read_changes(self.ctx, [*known, *new])
        return [Observation(member) for member in saving.save(self.ctx, began, seen, new)]

    def _elsewhere(self, known: list[Member]) -> list[Observation]:
        """Members on other machines are observed there, and the supervisor stores what it is told of them."""
        began, seen = time.time(), [(member, state_rules.changes_without_word(self.ctx, member)) for member in known]
        return [Observation(member) for member in saving.save(self.ctx, began, seen, [])]

    def _forget_times_if_clock_went_back(self) -> None:
        before, self._clock_offset = self._clock_offset, time.time() - time.monotonic()
        if self._clock_offset < before - 1:
            for times in (self._scanned, self._looked, self._read):
                times.clear()

    def _scan(self) -> Tree:
        self._tree = self._tree or Tree()
        return self._tree

    def _list_and_scan(self, tmux: Tmux) -> dict[str, Pane]:
        """List the panes and scan the processes at the same time, since a first pass always needs both."""
        (scanning := threading.Thread(target=self._scan, daemon=True)).start()
        try:
            return tmux.panes()
        finally:
            scanning.join()

    def _server(self, socket: str, known: list[Member], *, whole: bool) -> list[Observation]:
        began, tmux = time.time(), self.ctx.tmux(socket)
        try:
            first = whole and socket not in self._scanned
            panes = self._list_and_scan(tmux) if first else tmux.panes(near=None if whole else known[0].pane_id)
        except Unavailable as error:
            doubts = [(member, state_rules.unknown_state(error.message)) for member in known]
            return [Observation(member) for member in saving.save(self.ctx, began, doubts, [])]

        placed = [self._place(member, panes) for member in known]
        new = self._discover(socket, panes, placed, began) if whole else []
        placed += [(member, {}) for member in new]
        due = {member.id: pane for member, more in placed if (pane := self._due(replace(member, **more), panes, whole))}
        screens = {}
        with suppress(Unavailable):
            screens = tmux.screens(pane.id for pane in due.values())

        seen: list[tuple[Pane | None, Sight | None]] = []
        for member, more in placed:
            current = replace(member, **more)
            pane, process, sight = state_rules.own_pane(current, panes), self._process(current), None
            if pane is None or pane.dead or process is None:
                more |= state_rules.changes_without_agent(self.ctx, current, panes)
                seen.append((None, None))
                continue
            if member.id in due:
                if screen := screens.get(pane.id):
                    sight = Sight(screen, process, member_folders.conversation(self.ctx, current))
                more |= self._look(current, pane, sight, began, whole)
            if whole and self._tree and (not member.load or abs(began - member.load.at) >= LOAD_SECONDS):
                more |= state_rules.measure_load(current, process, self._tree)
            more |= state_rules.changes_from_pane(
                more.get("state", member.state), more.get("editor", member.editor), pane
            )
            seen.append((pane, sight))
        saved = saving.save(self.ctx, began, placed, new)
        if whole:
            self.panes[socket] = panes
            freshness.mark_observed(self.ctx, socket)
        return [Observation(member, *rest) for member, rest in zip(saved, seen, strict=True)]

    def _process(self, member: Member) -> Process | None:
        """Return the member's process if it still runs. The system is asked only once in a pass."""
        process = self._processes.get(member.id)
        if process is None or (process.pid, process.started) != (member.pid, member.started):
            if (process := processes.find(member.pid, member.started)) is None:
                return None
            process.noted_start = member.started_at
            self._processes[member.id], self._running[member.id] = process, True
        if member.id not in self._running:
            self._running[member.id] = process.running()
        return process if self._running[member.id] else None

    def _place(self, member: Member, panes: dict[str, Pane]) -> tuple[Member, Changes]:
        """Find the pane and the process of a member that our launcher is starting."""
        more: Changes = {}
        pane = state_rules.own_pane(member, panes)
        if member.pane_id is None:
            order = member_folders.launch_file_path(self.ctx, member)
            if pane := next(
                (each for each in panes.values() if discover.launch_file_in(self.ctx, each) == order), None
            ):
                more |= {"server": pane.server, "pane_id": pane.id, "pane_pid": pane.pid}
        starting = member.pid is None and pane and not pane.dead and self._is_known(member)
        if starting and pane and (agent := discover.agent_in(self.ctx, self._scan(), pane, member.backend)):
            more |= {"pid": agent[1].pid, "started": agent[1].started, "started_at": agent[1].created_at}
        return member, more

    def _is_known(self, member: Member) -> bool:
        return member.backend in backends.names(self.ctx.config.backends)

    def _discover(
        self, socket: str, panes: dict[str, Pane], placed: Iterable[tuple[Member, Changes]], now: float
    ) -> list[Member]:
        last = self._scanned.get(socket, 0)
        if now - last < SCAN_SECONDS:
            return []
        current = [replace(member, **more) for member, more in placed]
        # An agent draws something when it starts, so a pane without output has no new one.
        stirred = {pane.id: pane for pane in panes.values() if not pane.dead and pane.activity >= last - 3}
        for member in current:
            process = self._process(member) if state_rules.own_pane(member, stirred) else None
            if process and member.pane_id and not process.suspended():
                del stirred[member.pane_id]
        busy = any(member.state == "busy" for member in current)
        if not stirred and now - last < (LOAD_SECONDS if busy else RECHECK_SECONDS):
            return []
        self._scanned[socket] = now
        tree, pids, new = self._scan(), {member.pid for member in current}, []
        for pane in stirred.values():
            agent = discover.agent_in(self.ctx, tree, pane)
            if agent and agent[1].pid not in pids and not discover.has_member(self.ctx, pane):
                new.append(discover.new_found_member(self.ctx, socket, pane, *agent))
        return new

    def _due(self, member: Member, panes: dict[str, Pane], whole: bool) -> Pane | None:
        pane = state_rules.own_pane(member, panes)
        if pane is None or pane.dead or member.pid is None:
            return None
        at, title = self._looked.get(member.id, (0, ""))
        # A record may follow the screen by a moment, so we look on for a little after the last output.
        steady = RECHECK_SECONDS if member.state in ("idle", "waiting") else UNSTEADY_SECONDS
        quiet = pane.activity < at - 3 and title in (None, pane.title) and time.time() - at < steady
        return None if whole and quiet and member.looked_at <= at and member.state != "starting" else pane

    def _look(self, member: Member, pane: Pane, sight: Sight | None, now: float, whole: bool) -> Changes:
        if sight is None:
            return state_rules.unknown_state("tmux could not capture its pane")
        if not self._is_known(member):
            return state_rules.unknown_state(f"[backends.{member.backend}] is no longer in the config")
        self._looked[member.id] = (now, pane.title)
        more = state_rules.changes_from_snapshot(self.ctx, member, sight)
        moved = more["state"] != member.state or now - self._read.get(member.id, 0) > RECORD_SECONDS
        session_id = more.get("session_id", member.session_id)
        if (whole and moved) or session_id != member.session_id:
            self._read[member.id] = now
            more |= state_rules.changes_from_record(self.ctx, member, session_id)
        return more


def fleet(ctx: Context, *, in_full: bool = False) -> None:
    """Observe the fleet now. Unless `in_full`, a pane with no output since the supervisor's look is not captured."""
    Observer(ctx, follows_supervisor=not in_full).fleet()


def look_at_member(ctx: Context, member_id: str) -> Observation:
    """Observe one member now. Once it has started, this needs no process scan."""
    return Observer(ctx).one(members.get(ctx.store, member_id))
