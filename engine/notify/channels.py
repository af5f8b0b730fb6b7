"""The ways to reach a person. One that fails stops no other, and leaves an event and a line in the log."""

import os
import sys
import time
from collections.abc import Callable

from rostra.engine.context import Context
from rostra.engine.errors import RostraError, Unavailable
from rostra.engine.notify.causes import Cause
from rostra.engine.store import events
from rostra.engine.system import desktop, shell
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import visible

TEXT_CHARS = 400


def tell(ctx: Context, causes: list[Cause]) -> None:
    """Causes that come together share one bell and one message, since each message would hide the last."""
    settings, text = ctx.config.notify, _line("; ".join(cause.text for cause in causes))
    if settings.bell or settings.tmux:
        for socket in {cause.member.socket if cause.member else ctx.socket for cause in causes}:
            _through(ctx, "tmux", _clients, socket, text)
    if settings.desktop:
        _through(ctx, "desktop", lambda ctx: desktop.notify(text, ctx.env, settings.timeout_seconds))
    if settings.command:
        for cause in causes:
            _through(ctx, "command", _command, settings.command, cause)


def _line(text: str) -> str:
    line = " ".join(redact(visible(text)).split())
    return line if len(line) <= TEXT_CHARS else line[: TEXT_CHARS - 1] + "…"


def _through(ctx: Context, channel: str, send: Callable[..., None], *arguments: object) -> None:
    try:
        send(ctx, *arguments)
    except (RostraError, OSError) as error:
        events.record(ctx.store, "notify.failed", channel=channel, why=str(error))
        print(time.strftime("%F %T"), "notify", error, file=sys.stderr, flush=True)


def _clients(ctx: Context, socket: str, text: str) -> None:
    settings, tmux = ctx.config.notify, ctx.tmux(socket)
    for terminal in tmux.terminals():
        if settings.bell:
            desktop.ring(terminal)
        if settings.tmux:
            tmux.say(terminal, f"rostra: {text}")


def _command(ctx: Context, command: str, cause: Cause) -> None:
    facts = {
        "ROSTRA_NOTIFY_KIND": cause.kind,
        "ROSTRA_NOTIFY_TEXT": _line(cause.text),
        "ROSTRA_NOTIFY_MEMBER": cause.member.name if cause.member else "",
        "ROSTRA_NOTIFY_PROJECT": cause.project,
    }
    ran = shell.run(command, os.path.expanduser("~"), ctx.env | facts, ctx.config.notify.timeout_seconds)
    if ran.exit_code != 0:
        raise Unavailable("notify_failed", f"The [notify] command {ran.ending}. {ran.output[-200:]}".strip())
