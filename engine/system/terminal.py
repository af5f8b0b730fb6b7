"""Our own terminal: lending it to another program, and its width as a sidebar."""

import os
from collections.abc import Mapping, Sequence

from rostra.engine.system.warm import caller

SIDEBAR_COLUMNS = 40


def run_interactive(argv: Sequence[str], env: Mapping[str, str], cwd: str | None = None) -> int:
    """Run a program on our terminal, and return its exit code. `env` is added to our environment."""
    return caller.run_program(argv, {**os.environ, **env}, cwd)
