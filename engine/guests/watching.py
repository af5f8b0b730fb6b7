"""Tells a guest's home of every change to the guest, its files and its record, and carries out what that answers."""

import math
import os
import queue
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterable

import msgspec

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.dispatch import guest_calls
from rostra.engine.fleet import freshness, member_folders, members, observe, preview, record_files
from rostra.engine.guests.guest_checkout import GuestCheckout, Reading
from rostra.engine.hosts import messages
from rostra.engine.hosts.messages import Order, Report, Seen
from rostra.engine.system import processes
from rostra.engine.work.assignment import idle_workers
from rostra.engine.workspace.remote import states

LOOK_SECONDS = 0.1
FILES_SECONDS = 10
"""How often the worktree and the record are read while nothing else says that they have changed."""
PROOF_SECONDS = 0.3
"""How often they are read while a prompt is unproven, or its turn may have been too short to be seen."""


class _Watcher:
    def __init__(self, ctx: Context, asked: messages.Watch, folder: str) -> None:
        self._ctx, self._id, self._snapshot, self._sizes = ctx, asked.id, asked.snapshot, dict(asked.sizes)
        self._member = members.get(ctx.store, asked.id)
        self._checkout = GuestCheckout(ctx, self._member, folder)
        self._known = list(self._checkout.git.find_object_kinds(asked.known))
        self._side_branches: dict[str, str] = {}
        self._facts: object = None
        self._sent: Report | None = None
        self._calls: set[str] = set()
        self._status: list[messages.File] = []
        self._read_at, self._must_stop = -math.inf, False

    def obey(self, order: Order) -> None:
        ctx = self._ctx
        guest_calls.note_home_heard(ctx, self._id)
        supervisor_control.ensure(ctx)
        if order.update:
            self._checkout.apply(order.update)
            self._read_at, self._sent = -math.inf, None
        for call_id, outcome in order.answers.items():
            guest_calls.answer_call(ctx, self._id, call_id, outcome)
        if order.stop and not self._member.ended:
            members.mark_stopped(ctx.store, self._member)
            self._must_stop = True

    def pass_stop_on(self) -> None:
        """Tell the agent to end, once it has started."""
        if self._must_stop and (process := processes.find(self._member.pid, self._member.started)):
            self._must_stop = False
            process.send(signal.SIGTERM)
            process.send(signal.SIGCONT)

    def build_report(self) -> Report | None:
        """Return what has changed, if anything. The files are read last, so they hold all that the rest tells of."""
        ctx, member = self._ctx, members.get(self._ctx.store, self._id)
        if member.state == "starting" or member.stopped or not freshness.is_fresh(ctx, member.socket):
            member = observe.look_at_member(ctx, member.id).member
        self._member, item = member, ITEMS.first(ctx.store, "member_id = ? ORDER BY rowid DESC", member.id)
        seen = Seen(**{name: getattr(member, name) for name in Seen.__struct_fields__})
        facts = seen, item and (item.id, item.stage, item.outcome)
        calls = guest_calls.list_calls(ctx, member.id, self._calls)
        is_awaited = item and item.stage == "sent" and (member.state == "idle" or (item.mark and not item.outcome))
        pause = PROOF_SECONDS if is_awaited else FILES_SECONDS
        if facts == self._facts and not calls and time.monotonic() - self._read_at < pause:
            return None
        self._facts, self._read_at = facts, time.monotonic()
        self._calls.update(call.id for call in calls)
        screen = preview.capture(ctx, member) if member.ended or member.editor == "draft" else None
        records, status, found = self._read_records(), self._read_status(), self._checkout.read()
        standing = Report(
            seen=seen,
            left_out=found.left_out,
            ignored=self._checkout.list_ignored(),
            unfinished=found.unfinished,
            rejected_item=item.id if item and item.outcome == "hook_rejected" else None,
            waits_for_command=member.state == "idle" and idle_workers.waits_for_background(ctx, member),
            screen="\n".join(screen.lines) if screen else None,
        )
        report = msgspec.structs.replace(standing, calls=calls, records=records, status=status)
        if (found.snapshot, found.side_branches) != (self._snapshot, self._side_branches) or self._sent is None:
            self._add_snapshot(report, found)
        before, self._sent = self._sent, standing
        return None if report == before else report

    def _read_records(self) -> list[messages.File]:
        member, records = self._member, self._ctx.backend(self._member.backend).records
        history = records.history() if records else None
        sources = history.sources_of(member_folders.conversation(self._ctx, member)) if history else ()
        names = (os.path.relpath(each.key, member.home) for each in sources)
        parts = list(record_files.read_new_parts(member.home, names, self._sizes))
        self._sizes |= {each.name: each.offset + len(each.data) for each in parts}
        return parts

    def _read_status(self) -> list[messages.File]:
        names = self._ctx.backend(self._member.backend).status_files
        folder = member_folders.folder(self._ctx, self._member)
        before, self._status = self._status, list(record_files.read_new_parts(folder, names, {}))
        return [] if self._status == before else self._status

    def _add_snapshot(self, report: Report, found: Reading) -> None:
        wanted = [
            each for each in (found.snapshot, self._snapshot, found.applied, *found.side_branches.values()) if each
        ]
        report.pack = states.pack_objects(self._checkout.git, [*wanted, *(f"^{each}" for each in self._known)])
        report.snapshot, report.applied, report.side_branches = found.snapshot, found.applied, found.side_branches
        self._snapshot, self._side_branches, self._known = found.snapshot, found.side_branches, wanted


def watch(ctx: Context, asked: messages.Watch, lines: Iterable[bytes], send: Callable[[Report], None]) -> None:
    """Send reports and obey the `lines` of orders, until the home has gone."""
    orders = queue.SimpleQueue[bytes]()

    def read() -> None:
        for line in lines:
            orders.put(line)
        orders.put(b"")

    ctx.begin_executing()
    threading.Thread(target=read, daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
        watcher = _Watcher(ctx, asked, folder)
        line: bytes | None = b"{}"
        heard_at = time.monotonic()
        while line != b"" and time.monotonic() - heard_at < messages.SILENT_SECONDS:
            if line:
                watcher.obey(msgspec.json.decode(line, type=Order))
                heard_at = time.monotonic()
            watcher.pass_stop_on()
            if report := watcher.build_report():
                send(report)
            try:
                line = orders.get(timeout=LOOK_SECONDS)
            except queue.Empty:
                line = None
