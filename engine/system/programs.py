"""Asking another program a question and reading its answer."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.errors import Unavailable


class Answer(NamedTuple):
    exit_code: int
    output: str
    errors: str


def ask_program(argv: Sequence[str], env: Mapping[str, str], cwd: str, seconds: float) -> Answer:
    """Run a program with no input and return what it printed. All that it started in its process group ends with it."""
    # Files, because some programs exit before a pipe has taken all their output.
    with tempfile.TemporaryFile("w+", errors="replace") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        try:
            child = subprocess.Popen(
                argv, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
            )
        except OSError as error:
            raise Unavailable("program_missing", f"`{argv[0]}` could not be run: {error.strerror}.") from error
        try:
            code = child.wait(seconds)
        except subprocess.TimeoutExpired:
            raise Unavailable("no_answer", f"`{' '.join(argv)}` did not answer within {seconds:g} s.") from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        out.seek(0)
        err.seek(0)
        return Answer(code, out.read(), err.read())
