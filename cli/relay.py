"""Serve the remote end of `--host` and `--on`. `engine.hosts.remote` describes the protocol."""

import os
import queue
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

import click
import msgspec

from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.dispatch.receipts import of_error
from rostra.engine.guests import requests, watching
from rostra.engine.hosts import messages
from rostra.engine.hosts.remote import READY, Call, Reply


@click.command("relay", hidden=True)
@click.pass_obj
def command(shared: dict[str, str | None]) -> int:
    """Run one verb for another machine's Rostra."""
    # A mutation goes on to its stored receipt even if the connection is lost.
    signal.signal(signal.SIGHUP, lambda *_: None)
    os.write(1, f"version {VERSION} ".encode() + READY + b"\n")
    try:
        call = msgspec.json.decode(sys.stdin.buffer.readline(), type=Call)
    except msgspec.DecodeError as error:
        raise click.UsageError(f"This command is for `rostra --host` alone: {error}") from None
    replies = queue.SimpleQueue[Reply]()
    is_watch = isinstance(call.guest, messages.Watch)

    def answer(ctx: Context) -> tuple[dict[str, Any], int]:
        if call.guest is None:
            return invoke(ctx, call.verb, call.arguments, execute=call.execute, operation_id=call.operation_id)
        ctx.require(OPERATOR)
        if isinstance(call.guest, messages.Watch):
            watching.watch(ctx, call.guest, sys.stdin.buffer, lambda report: replies.put(Reply(report=report)))
            return {}, 0
        return msgspec.to_builtins(requests.answer(ctx, call.guest, sys.stdin.buffer)), 0

    def run() -> None:
        try:
            cwd = call.dir and os.path.abspath(os.path.expanduser(call.dir))
            with Context(cwd=cwd, token=shared["token"], progress=lambda words: replies.put(Reply(words))) as ctx:
                receipt, code = answer(ctx)
        except Exception as error:
            # Without a receipt, the other machine would wait for ever.
            receipt, code = of_error("rostra.error.v1", error)
        replies.put(Reply(receipt=receipt, exit_code=code))

    threading.Thread(target=run, daemon=not (call.execute or call.guest)).start()
    reply = Reply()
    while reply.receipt is None:
        reply = Reply()
        with suppress(queue.Empty):
            reply = replies.get(timeout=messages.BEAT_SECONDS if is_watch else 0.5)
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()
    return 0
