"""Opening the TUI from the command line."""

import sys

from rostra.engine.core.context import Context
from rostra.engine.core.text import visible
from rostra.engine.core.verb import OPERATOR
from rostra.engine.errors import RostraError


def run(pane: str, token: str | None = None) -> int:
    """Returns the exit code."""
    try:
        with Context(token=token) as ctx:
            config = ctx.config
            if token is not None:
                ctx.require(OPERATOR)
    except RostraError as error:
        print(visible(error.message), file=sys.stderr)
        return error.exit_code

    from rostra.tui.app import Shell
    from rostra.tui.gateway import Gateway

    shell = Shell(Gateway(token), config, pane)
    shell.run(mouse=config.ui.mouse)
    if running := list(shell.gateway.running.values()):
        print(f"Waiting for the end of: {visible(', '.join(running))}", file=sys.stderr)
    return shell.return_code or 0
