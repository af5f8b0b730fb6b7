"""Opening the TUI from the command line."""

import gc
import os
import select
import signal
import sys
import threading
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR
from rostra.engine.errors import RostraError
from rostra.engine.system.text import escape_controls

HANG_UP_SECONDS = 2


def _watch_terminal(ended: threading.Event) -> None:
    """End the app once its terminal has closed. The signal for that can be lost, and Textual would then spin."""
    (watch := select.poll()).register(0, 0)
    if watch.poll()[0][1] & select.POLLHUP:
        while not ended.wait(HANG_UP_SECONDS):
            os.kill(os.getpid(), signal.SIGHUP)


def run(pane: str, token: str | None = None, *, popup: bool = False, sidebar: bool = False) -> int:
    """Run the TUI until the user quits, and return the exit code."""
    try:
        with Context(token=token) as ctx:
            config, drafts_file = ctx.config, ctx.path("drafts.json")
            project = ctx.project
            if token is not None:
                ctx.require(OPERATOR)
    except RostraError as error:
        print(escape_controls(error.message), file=sys.stderr)
        return error.exit_code

    # It reads `sys.stdout.encoding` as it is imported, which Textual's replacement for that stream lacks.
    import libtmux  # noqa: F401

    from rostra.tui import drafts, styled_text
    from rostra.tui.app import Placement, Shell
    from rostra.tui.gateway import Gateway

    # A popup is inside tmux, but in none of its panes.
    popup = popup or bool(os.environ.get("TMUX") and not os.environ.get("TMUX_PANE"))
    placement: Placement = "sidebar" if sidebar else "popup" if popup else None
    few_colors = styled_text.console().color_system == "256"
    shell = Shell(Gateway(token), config, pane, project=project, few_colors=few_colors, placement=placement)
    shell.draft_file = drafts.DraftFile(drafts_file)
    shell.drafts |= shell.draft_file.saved
    # A terminal that closes must not take the drafts, or a prompt that is being typed, with it.
    for number in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(1))
    # A full collection would go through all that was imported, and hold up a key.
    gc.freeze()
    # A key passes through three threads, and each would wait 5 ms for a thread that reads.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=_watch_terminal, args=[ended := threading.Event()], daemon=True).start()
    try:
        shell.run(mouse=config.ui.mouse)
    finally:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        ended.set()
        shell.stop_input()
        with suppress(OSError):
            shell.draft_file.save(shell.drafts)
    if shell.crash:
        print(escape_controls(shell.crash), file=sys.stderr)
    if running := list(shell.gateway.running.values()):
        print(f"Waiting for the end of: {escape_controls(', '.join(running))}", file=sys.stderr)
    return shell.return_code or 0
