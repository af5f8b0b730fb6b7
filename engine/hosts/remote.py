"""Run a verb on a host.

The host's shell sees only `rostra relay`, so it never parses a user's text. The relay prints its version and
`READY`, and we send one `Call` on stdin. It answers with one `Reply` per line: progress, signs of life, and finally the
receipt.
"""

import os
import re
import shlex
from collections.abc import Mapping
from typing import Any

import msgspec

from rostra.engine import VERSION
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome, Verb
from rostra.engine.errors import OutcomeUnknown, Unavailable
from rostra.engine.hosts.saved_hosts import Host
from rostra.engine.system import ssh
from rostra.engine.system.ids import new_id
from rostra.engine.system.versions import parse_version

READY = b"rostra.relay.v1"


class Call(msgspec.Struct):
    verb: str
    arguments: dict[str, Any] = {}
    execute: bool = False
    operation_id: str | None = None
    dir: str | None = None


class Reply(msgspec.Struct, omit_defaults=True):
    progress: str | None = None
    receipt: dict[str, Any] | None = None
    exit_code: int = 0


def _config_file(ctx: Context) -> str | None:
    return ctx.config.hosts.ssh_config and os.path.abspath(os.path.expanduser(ctx.config.hosts.ssh_config))


def _require_version(host: Host, greeting: bytes) -> None:
    """Refuse a host whose release is older than ours, since it may lack a verb or an argument."""
    found = re.search(rb"version (\S+) \S+$", greeting)
    if not found or parse_version(found[1].decode(errors="replace"))[:2] < parse_version(VERSION)[:2]:
        cause = f"{host.name} has an older release of Rostra than {VERSION}. Nothing was done."
        raise Unavailable("host_too_old", cause, remedy="Upgrade Rostra there.", host=host.name)


def send_call(ctx: Context, host: Host, call: Call, *, share: bool = True) -> Outcome:
    """Send one call to a host and return its receipt. With `share`, the ssh connection is shared with other calls."""
    sent = False
    try:
        with ssh.open_session(
            host.ssh_target,
            f"{host.command} relay",
            config_file=_config_file(ctx),
            seconds=ctx.config.hosts.timeout_seconds,
            folder=ctx.path() if share else None,
            env=ctx.env,
        ) as session:
            # A shell's start-up files may print something first.
            while not (greeting := session.line()).endswith(READY):
                pass
            _require_version(host, greeting)
            sent = True
            session.send(msgspec.json.encode(call))
            while (reply := msgspec.json.decode(session.line(), type=Reply)).receipt is None:
                if reply.progress:
                    ctx.progress(reply.progress)
            return Outcome(reply.receipt | {"host": host.name}, reply.exit_code)
    except (ssh.ConnectionLost, msgspec.DecodeError) as error:
        if sent and call.execute:
            raise OutcomeUnknown(
                "connection_lost",
                f"The connection to {host.name} was lost ({error}), so this may or may not have been done. "
                f"Run the same command with `--operation-id {call.operation_id}`: "
                "that settles it, and nothing is done twice.",
                next_action="retry_same_operation_id",
                operation_id=call.operation_id,
                host=host.name,
            ) from None
        try_it = shlex.join(["ssh", host.ssh_target, f"{host.command} --version"])
        message = (
            f"{host.name} did not answer: {error}. Nothing was done. Check that `{try_it}` works with no question."
        )
        raise Unavailable("host_unreachable", message, host=host.name) from None


def invoke(
    ctx: Context, host: Host, verb: Verb, arguments: Mapping[str, Any], *, execute: bool, operation_id: str | None
) -> Outcome:
    """Run a verb on a host, and adapt its receipt to this machine. A terminal command in it is wrapped in ssh."""
    execute = execute and verb.mutates
    outcome = send_call(
        ctx,
        host,
        Call(verb.name, dict(arguments), execute, operation_id or (new_id("op") if execute else None), host.dir),
    )
    receipt = outcome.receipt
    if words := receipt.get("terminal_argv"):
        settings = [f"{name}={value}" for name, value in receipt.get("terminal_env", {}).items()]
        line = shlex.join(["env", *settings, *words])
        receipt |= {"terminal_argv": ssh.build_argv(host.ssh_target, line, _config_file(ctx), "-t"), "terminal_env": {}}
    for member in receipt.get("members") or []:
        if isinstance(member, dict) and "host" in member:
            member["host"] = host.name
    return outcome
