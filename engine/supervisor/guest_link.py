"""Follows one member on another machine: stores what it reports, runs its verbs, and notices when it is gone."""

import os
import queue
import threading
import time
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from rostra.engine.config import layers
from rostra.engine.context import Context, environment, fault_log
from rostra.engine.declaration.verb import Outcome
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.errors import NotFound, RostraError
from rostra.engine.fleet import member_folders, members, observed_changes, record_files, state_rules
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.fleet.state_rules import Changes
from rostra.engine.hosts import leases, messages, remote
from rostra.engine.hosts.leases import LEASES, Lease
from rostra.engine.hosts.messages import MemberCall, Order, Report
from rostra.engine.hosts.remote import Call, Reply
from rostra.engine.mail import sending
from rostra.engine.system import checkout
from rostra.engine.system.files import write_private
from rostra.engine.system.remote_shell import ConnectionLost, Session
from rostra.engine.system.text import escape_controls
from rostra.engine.system.timestamp_files import touch
from rostra.engine.workspace.remote import mirroring

LONGEST_PAUSE_SECONDS = 10


class _Ended(Exception):
    """The lease is over."""


class GuestLink(threading.Thread):
    """Runs until its lease has ended, and connects again whenever the connection is lost."""

    def __init__(self, home: Context, lease: Lease) -> None:
        super().__init__(name=f"guest {lease.id}", daemon=True)
        self._home, self._lease = home, lease
        self._session: Session | None = None
        self._is_told_to_stop = False
        self._changes: Changes = {}
        self._failures = 0

    def tell_to_stop(self) -> None:
        if (session := self._session) and not self._is_told_to_stop:
            self._is_told_to_stop = True
            with suppress(ConnectionLost):
                session.send(msgspec.json.encode(Order(stop=True)) + b"\n")

    def _open_context(self, **options: Any) -> Context:
        ctx = Context(**options)
        ctx.config, ctx.store_path = self._home.config, self._home.store_path
        return ctx

    def run(self) -> None:
        with self._open_context(supervisor=True) as ctx, suppress(_Ended):
            ctx.env = environment.read_saved(ctx, self._lease.member_id or "") or ctx.env
            while True:
                try:
                    self._follow(ctx)
                except _Ended:
                    raise
                except Exception as error:
                    self._handle_loss(ctx, error)
                time.sleep(min(LONGEST_PAUSE_SECONDS, self._failures))
                self._failures += 1

    def _read_member(self, ctx: Context) -> Member:
        """Return the member, unless its guest has been given up or replaced."""
        member = MEMBERS.get(ctx.store, self._lease.member_id)
        if not (member and not member.ended and member.launch == self._lease.launch):
            raise _Ended
        if not (lease := LEASES.first(ctx.store, "id = ? AND state = 'running'", self._lease.id)):
            raise _Ended
        self._lease = lease
        return member

    def _handle_loss(self, ctx: Context, error: Exception) -> None:
        """End the member if its pod or its guest is gone. Otherwise its state is unknown until it is heard from."""
        member, lease, ending = self._read_member(ctx), self._lease, None
        cause = str(error) if isinstance(error, ConnectionLost) else fault_log.explain(error, "guest link").message
        if isinstance(error, NotFound):
            ending = f"{lease.place} no longer has it"
        elif lease.pod:
            with suppress(RostraError):
                ending = (why := leases.get_cluster(ctx, lease).find_end(lease.pod)) and f"its pod ended ({why})"
        if ending:
            self._end(ctx, member, state_rules.ended_state("lost", ending[:300], reason_code="server_ended"))
        unknown = state_rules.unknown_state(f"{lease.place} does not answer: {cause}"[:300])
        observed_changes.save(ctx, time.time(), [(member, unknown)], [])

    def _end(self, ctx: Context, member: Member, changes: Changes) -> None:
        if member.stopped and not member.asleep:
            changes = state_rules.ended_state("exited", "stopped", exit_code=changes.get("exit_code"))
        # First, so that no pod is left once a stop has returned. If it fails, it is tried again.
        with suppress(RostraError):
            leases.release(ctx, self._lease)
        observed_changes.save(ctx, time.time(), [(member, changes)], [])
        raise _Ended

    def _follow(self, ctx: Context) -> None:
        member, host = self._read_member(ctx), leases.get_host(ctx, self._lease)
        known, sizes = mirroring.list_known(ctx, member, self._lease), record_files.measure_files(member.home)
        asked = messages.Watch(self._lease.id, self._lease.snapshot or "", known, sizes)
        replies, heard = queue.SimpleQueue[Reply | Exception](), leases.locate_sign_of_life(ctx, member)
        self._changes, self._is_told_to_stop = {}, False
        with remote.open_relay(ctx, host, exact=True, share=False, seconds=messages.SILENT_SECONDS) as session:
            session.send(msgspec.json.encode(Call("", guest=asked)) + b"\n")
            (reader := threading.Thread(target=_read_replies, args=(session, replies, heard), daemon=True)).start()
            self._session = session
            try:
                while not isinstance(reply := replies.get(), Exception):
                    if reply.receipt is not None:
                        remote.read_answer(host, Outcome(reply.receipt, reply.exit_code), dict)
                    elif reply.report:
                        self._take_report(ctx, session, reply.report)
                    else:
                        self._save_changes(ctx)
                raise reply
            finally:
                self._session = None
                session.end()
                reader.join()

    def _take_report(self, ctx: Context, session: Session, report: Report) -> None:
        """Store a report. The state comes last, so that whoever sees a turn's end finds its files and its calls."""
        member, lease = self._read_member(ctx), self._lease
        if words := mirroring.take_snapshot(ctx, member, lease, report):
            sending.send(ctx, None, words, sender_id=None, run_id=member.run_id)
        facts = {name: getattr(report, name) for name in ("left_out", "ignored", "unfinished", "waits_for_command")}
        leases.update(ctx, lease, **facts)
        # A settings file there could run commands here, should anyone open that conversation.
        record_files.write_parts(member.home, (each for each in report.records if each.name.endswith(".jsonl")))
        own = ctx.backend(member.backend).status_files
        record_files.write_parts(
            member_folders.folder(ctx, member), (each for each in report.status if each.name in own)
        )
        if report.screen is not None:
            write_private(leases.locate_screen(ctx, member), report.screen)
        if item := ITEMS.first(
            ctx.store, "id = ? AND member_id = ? AND stage = 'sent'", report.rejected_item, member.id
        ):
            prompt_queue.finish(ctx, item, "hook_rejected")
        if report.calls:
            answers = {call.id: self._run_call(ctx, call) for call in report.calls}
            order = Order(update=mirroring.build_update(ctx, member, lease.id), answers=answers)
            session.send(msgspec.json.encode(order) + b"\n")
        # The quota is that of a login which this machine does not have.
        usage = report.seen.usage and replace(report.seen.usage, quota=None)
        blocker = report.seen.blocker if report.seen.blocker in (None, *prompt_queue.HELD) else "state_unknown"
        self._changes, self._failures = asdict(report.seen) | {"usage": usage, "blocker": blocker}, 0
        self._changes["branch"] = checkout.read_branch(member.cwd)
        self._save_changes(ctx, **{"progress_at": time.time()} if report.records else {})

    def _save_changes(self, ctx: Context, **more: Any) -> None:
        member, changes = self._read_member(ctx), self._changes | more
        if changes.get("state") in members.ENDED:
            if self._lease.pod and layers.workspace_settings(ctx.store, member.project)[0].teardown:
                # `setup` may have made something outside the pod.
                with suppress(RostraError):
                    leases.ask(ctx, self._lease, messages.Release(self._lease.id), dict)
            self._end(ctx, member, changes)
        observed_changes.save(ctx, time.time(), [(member, changes)], [])

    def _run_call(self, ctx: Context, call: MemberCall) -> tuple[dict[str, Any], int]:
        """Run a guest's verb as its member, with no more rights than that has."""
        member = self._read_member(ctx)
        with self._open_context(cwd=member.cwd if os.path.isdir(member.cwd) else member.project) as own:
            own.caller, own.page_bytes = member, min(call.page_bytes, own.page_bytes)
            receipt, code = invoke(own, call.verb, call.arguments, execute=call.execute, operation_id=call.operation_id)
        here, there = (msgspec.json.encode(path)[1:-1] for path in (member.cwd, member.remote_cwd or member.cwd))
        receipt = msgspec.json.decode(msgspec.json.encode(receipt).replace(here, there))
        if code and not call.is_awaited:
            said = "\n".join(filter(None, (receipt["message"], receipt.get("output"))))
            notice = escape_controls(f"Your stored call of `{call.verb}` has now run, and was refused: {said}")
            with suppress(RostraError):
                prompt_queue.enqueue(ctx, member, notice, kind="notice", key=f"rostra:{call.id}")
        return receipt, code


def _read_replies(session: Session, replies: "queue.SimpleQueue[Reply | Exception]", heard: str) -> None:
    """Answer each line with a sign of life, also while a guest's verb takes long."""
    try:
        while True:
            replies.put(msgspec.json.decode(session.line(), type=Reply))
            touch(heard)
            session.send(b"{}\n")
    except Exception as error:
        replies.put(error)
