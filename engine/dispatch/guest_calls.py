"""Passes a guest's verbs to its home, as files that the `Watch` for that guest takes and answers."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome, Verb
from rostra.engine.errors import Unavailable
from rostra.engine.hosts import messages
from rostra.engine.hosts.messages import MemberCall
from rostra.engine.system.files import write_private
from rostra.engine.system.ids import new_id
from rostra.engine.system.timestamp_files import seconds_since_touch

_AWAY = "The operator's machine does not answer just now, perhaps because it sleeps."
_STORED = (
    "This call is stored, and runs once that is back. Go on as if it had worked, and do not repeat it. "
    "If it is refused then, you get a prompt."
)


def locate(ctx: Context, member_id: str, *name: str) -> str:
    return ctx.path("members", member_id, "calls", *name)


def note_home_heard(ctx: Context, member_id: str) -> None:
    write_private(locate(ctx, member_id, "heard"), "")


def _save(ctx: Context, member_id: str, call: MemberCall) -> None:
    write_private(locate(ctx, member_id, f"{call.id}.call"), msgspec.json.encode(call).decode())


def call_home(
    ctx: Context, member_id: str, verb: Verb, arguments: Mapping[str, Any], execute: bool, operation_id: str | None
) -> Outcome:
    """Have a guest's home run a verb. While that is away, a change is stored for later and a read is refused."""
    execute = execute and verb.mutates
    operation_id = operation_id or (new_id("op") if execute else None)
    call = MemberCall(f"{time.time_ns():020}", verb.name, dict(arguments), execute, operation_id, ctx.page_bytes)
    _save(ctx, member_id, call)
    answer = Path(locate(ctx, member_id, f"{call.id}.answer"))
    while not answer.exists():
        if seconds_since_touch(locate(ctx, member_id, "heard")) > messages.SILENT_SECONDS:
            if not execute:
                Path(locate(ctx, member_id, f"{call.id}.call")).unlink(missing_ok=True)
                raise Unavailable("operator_away", _AWAY, remedy="Go on without this.", next_action="none")
            _save(ctx, member_id, msgspec.structs.replace(call, is_awaited=False))
            stored = {"status": "warning", "reason_code": "call_stored", "next_action": "none"}
            return Outcome({"schema": verb.schema, **stored, "message": f"{_AWAY} {_STORED}"})
        time.sleep(0.05)
    receipt, exit_code = msgspec.json.decode(answer.read_bytes())
    answer.unlink()
    return Outcome(receipt, exit_code)


def list_calls(ctx: Context, member_id: str, known: set[str]) -> list[MemberCall]:
    """Return the calls that have no answer and are not `known`, oldest first."""
    found = []
    for name in sorted(os.listdir(locate(ctx, member_id))):
        if name.endswith(".call") and name.removesuffix(".call") not in known:
            with suppress(FileNotFoundError):
                found.append(msgspec.json.decode(Path(locate(ctx, member_id, name)).read_bytes(), type=MemberCall))
    return found


def answer_call(ctx: Context, member_id: str, call_id: str, outcome: tuple[dict[str, Any], int]) -> None:
    write_private(locate(ctx, member_id, f"{call_id}.answer"), msgspec.json.encode(outcome).decode())
    Path(locate(ctx, member_id, f"{call_id}.call")).unlink(missing_ok=True)
