"""The `rostra` program. It has the warm process run the command, or else runs the same code itself."""

import os
import sys


def _run(words: list[str]) -> int:
    if outside := os.environ.get("ROSTRA_OUTSIDE"):
        from rostra.engine.system import outside_calls

        return outside_calls.forward(outside, words)
    from rostra.engine.system.warm import client

    if (code := client.call(words, [sys.executable, "-P", "-m", "rostra.cli.warm"])) is not None:
        # Nothing here needs flushing or freeing, which would be a tenth of the time.
        os._exit(code)
    import gc

    # Imports make much and free little, so the collector would search them in vain, and again as we end.
    gc.set_threshold(50_000)
    from rostra.cli import command_line

    code = command_line.run(words)
    gc.freeze()
    return code


def main() -> None:
    try:
        sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
