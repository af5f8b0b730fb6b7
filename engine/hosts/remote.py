"""Run a verb on a host, or send it a request about a guest.

The host's shell sees only `rostra relay`, so it never parses a user's text. The relay prints its version and
`READY`, and we send one `Call` on stdin. It answers with one `Reply` per line: progress, signs of life, and finally the
receipt.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, TypeVar

import msgspec

from rostra.engine import VERSION, errors
from rostra.engine.context import Context
from rostra.engine.declaration.verb import Outcome, Verb
from rostra.engine.errors import OutcomeUnknown, Unavailable
from rostra.engine.hosts import messages
from rostra.engine.hosts.saved_hosts import Host
from rostra.engine.system import remote_shell, ssh
from rostra.engine.system.ids import new_id
from rostra.engine.system.remote_shell import ConnectionLost, Session
from rostra.engine.system.versions import parse_version

T = TypeVar("T")
READY = b"rostra.relay.v1"


class Call(msgspec.Struct, omit_defaults=True):
    verb: str
    arguments: dict[str, Any] = {}
    execute: bool = False
    operation_id: str | None = None
    dir: str | None = None
    guest: messages.Request | None = None
    """A request in place of the verb. Its answer comes in place of the receipt."""


class Reply(msgspec.Struct, omit_defaults=True):
    progress: str | None = None
    receipt: dict[str, Any] | None = None
    exit_code: int = 0
    report: messages.Report | None = None


def _config_file(ctx: Context) -> str | None:
    return ctx.config.hosts.ssh_config and os.path.abspath(os.path.expanduser(ctx.config.hosts.ssh_config))


def build_argv(ctx: Context, host: Host, line: str, *ssh_options: str) -> list[str]:
    """Return the command that runs a line of shell on the host."""
    if host.via:
        return [*host.via, "sh", "-c", line]
    return ssh.build_argv(host.ssh_target, line, _config_file(ctx), *ssh_options)


def build_terminal_argv(ctx: Context, host: Host, words: list[str], env: Mapping[str, str]) -> list[str]:
    """Return the command that runs a program on the host with our terminal. A `-i` in `via` becomes `-it`."""
    # A container starts without these.
    usual = {name: os.environ[name] for name in ("TERM", "LANG") if host.via and name in os.environ}
    line = shlex.join(["env", *(f"{name}={value}" for name, value in {**usual, **env}.items()), *words])
    return build_argv(ctx, msgspec.structs.replace(host, via=["-it" if w == "-i" else w for w in host.via]), line, "-t")


def _require_version(host: Host, greeting: bytes, *, exact: bool) -> None:
    """Refuse a host whose release is older than ours, since it may lack a verb or an argument."""
    found = re.search(rb"version (\S+) \S+$", greeting)
    version = found[1].decode(errors="replace") if found else "an older release"
    if exact and version != VERSION:
        cause = f"{host.name} has Rostra {version}, and can run members only with the same as here, {VERSION}."
        raise Unavailable("version_differs", cause, remedy="Install that there.", next_action="install_program")
    if not found or parse_version(version)[:2] < parse_version(VERSION)[:2]:
        cause = f"{host.name} has an older release of Rostra than {VERSION}. Nothing was done."
        raise Unavailable("host_too_old", cause, remedy="Upgrade Rostra there.", host=host.name)


@contextmanager
def open_relay(ctx: Context, host: Host, *, exact: bool, share: bool, seconds: float = 0) -> Iterator[Session]:
    """Start the relay on a host, and check its version. With `share`, ssh's connection serves other calls too."""
    seconds = max(seconds, ctx.config.hosts.timeout_seconds)
    share = share and not host.via and os.path.isdir(ctx.path())
    options = ssh.list_quiet_options(host.ssh_target, _config_file(ctx), seconds, share=share)
    argv = build_argv(ctx, host, f"{host.command} relay", *options)
    with remote_shell.open_session(argv, seconds, ctx.path() if share else os.sep, ctx.env) as session:
        # A shell's start-up files may print something first.
        while not (greeting := session.line()).endswith(READY):
            pass
        _require_version(host, greeting, exact=exact)
        yield session


def send_call(ctx: Context, host: Host, call: Call, *, share: bool = True, pack: IO[bytes] | None = None) -> Outcome:
    """Send one call to a host and return its receipt."""
    sent, patience = False, messages.SILENT_SECONDS if call.guest else 0
    try:
        with open_relay(ctx, host, exact=call.guest is not None, share=share, seconds=patience) as session:
            sent = True
            session.send(msgspec.json.encode(call) + b"\n")
            while piece := pack and pack.read(1 << 20):
                session.send(piece)
            session.close_input()
            while (reply := msgspec.json.decode(session.line(), type=Reply)).receipt is None:
                if reply.progress:
                    ctx.progress(reply.progress)
            return Outcome(reply.receipt | {"host": host.name}, reply.exit_code)
    except (ConnectionLost, msgspec.DecodeError) as error:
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
        if call.guest:
            cause = f"{host.name} did not answer: {error}."
            raise Unavailable("connection_lost" if sent else "host_unreachable", cause, host=host.name) from None
        version = f"{host.command} --version"
        try_it = shlex.join(build_argv(ctx, host, version) if host.via else ["ssh", host.ssh_target, version])
        message = (
            f"{host.name} did not answer: {error}. Nothing was done. Check that `{try_it}` works with no question."
        )
        raise Unavailable("host_unreachable", message, host=host.name) from None


def read_answer(host: Host, outcome: Outcome, kind: type[T]) -> T:
    """Return what a host has answered, or raise the failure that it reports."""
    receipt, code = outcome
    if not code:
        return msgspec.convert(receipt, kind)
    failure = next((each for each in errors.RostraError.__subclasses__() if each.exit_code == code), Unavailable)
    shown = {name: receipt[name] for name in ("output", "dialog_id") if name in receipt}
    cause = f"On {host.name}: {receipt['message']}"
    raise failure(receipt["reason_code"], cause, next_action=receipt["next_action"], **shown)


def ask(ctx: Context, host: Host, request: messages.Request, kind: type[T], pack: IO[bytes] | None = None) -> T:
    """Send a request about a guest, and return its answer."""
    return read_answer(host, send_call(ctx, host, Call("", guest=request), pack=pack), kind)


def invoke(
    ctx: Context, host: Host, verb: Verb, arguments: Mapping[str, Any], *, execute: bool, operation_id: str | None
) -> Outcome:
    """Run a verb on a host, and adapt its receipt to this machine. A terminal command in it then runs from here."""
    execute = execute and verb.mutates
    outcome = send_call(
        ctx,
        host,
        Call(verb.name, dict(arguments), execute, operation_id or (new_id("op") if execute else None), host.dir),
    )
    receipt = outcome.receipt
    if words := receipt.get("terminal_argv"):
        argv = build_terminal_argv(ctx, host, words, receipt.get("terminal_env", {}))
        receipt |= {"terminal_argv": argv, "terminal_env": {}}
    for member in receipt.get("members") or []:
        if isinstance(member, dict) and "host" in member:
            member["host"] = host.name
    return outcome
