"""Sends notifications by bell, tmux, desktop and the user's command.

A channel that fails does not stop the others. It leaves an event and a line in the log.
"""

import os
import re
import sys
import time
from collections.abc import Callable

from rostra.engine.context import Context
from rostra.engine.errors import RostraError, Unavailable
from rostra.engine.notify.causes import Cause
from rostra.engine.store import events
from rostra.engine.system import desktop, shell
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import escape_controls

TEXT_CHARS = 400


def send_notifications(ctx: Context, causes: list[Cause]) -> None:
    """Notify the user on every enabled channel.

    Causes that come together share one bell and one message, since each message would hide the one before.
    """
    settings, text = ctx.config.notify, _one_safe_line("; ".join(cause.text for cause in causes))
    if settings.bell or settings.tmux:
        for socket in {cause.member.socket if cause.member else ctx.socket for cause in causes}:
            _try_channel(ctx, "tmux", _notify_tmux_clients, socket, text)
    if settings.desktop:
        _try_channel(ctx, "desktop", lambda ctx: desktop.notify(text, ctx.env, settings.timeout_seconds))
    if settings.command:
        for cause in causes:
            _try_channel(ctx, "command", _run_notify_command, settings.command, cause)


def _one_safe_line(text: str) -> str:
    line = " ".join(redact(escape_controls(text)).split())
    return line if len(line) <= TEXT_CHARS else line[: TEXT_CHARS - 1] + "…"


def _try_channel(ctx: Context, channel: str, send: Callable[..., None], *arguments: object) -> None:
    try:
        send(ctx, *arguments)
    except (RostraError, OSError) as error:
        events.record(ctx.store, "notify.failed", channel=channel, why=str(error))
        print(time.strftime("%F %T"), "notify", error, file=sys.stderr, flush=True)


def _notify_tmux_clients(ctx: Context, socket: str, text: str) -> None:
    settings, tmux = ctx.config.notify, ctx.tmux(socket)
    terminals = tmux.terminals()
    for terminal in terminals if settings.bell else ():
        desktop.ring_bell(terminal)
    if settings.tmux:
        tmux.say(terminals, f"rostra: {text}")


def _list_prompt_names(ctx: Context, project: str) -> dict[str, str]:
    """Return an id for each name of a member or a worktree that may be made of a prompt's words."""
    sql = """SELECT name, id FROM present_worktrees AS tree WHERE project = ?1 AND task_id IS NULL AND NOT made_by_hand
            AND NOT EXISTS (SELECT 1 FROM members WHERE members.name = tree.name AND NOT named_after_prompt)
        UNION ALL SELECT name, id FROM members WHERE project = ?1 AND named_after_prompt"""
    return dict(map(tuple, ctx.store.rows(sql, project)))


def _run_notify_command(ctx: Context, command: str, cause: Cause) -> None:
    private = {} if ctx.config.notify.prompt_words else _list_prompt_names(ctx, cause.project)
    words = "|".join(map(re.escape, sorted(private, key=len, reverse=True))) or "(?!)"
    text = re.sub(rf"(?<![\w-])({words})(?![\w-])", lambda found: private[found[0]], cause.text)
    facts = {
        "ROSTRA_NOTIFY_KIND": cause.kind,
        "ROSTRA_NOTIFY_TEXT": _one_safe_line(text),
        "ROSTRA_NOTIFY_MEMBER": private.get(cause.member.name, cause.member.name) if cause.member else "",
        "ROSTRA_NOTIFY_PROJECT": cause.project,
    }
    ran = shell.run(command, os.path.expanduser("~"), ctx.env | facts, ctx.config.notify.timeout_seconds)
    if ran.exit_code != 0:
        raise Unavailable("notify_failed", f"The [notify] command {ran.ending}. {ran.output[-200:]}".strip())
